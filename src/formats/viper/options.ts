import { PaddockError } from '../../base/error.ts';
import { baseName, sameName } from '../../base/files.ts';
import { decodeGameText } from '../../binary/index.ts';
import { type Lines, readLines, writeLines } from '../common/lines.ts';
import type { WritableFormat } from '../format.ts';

/** Past these the game overruns a buffer or, for a line, stops reading. */
export const optionLimits = { section: 31, key: 31, value: 63, line: 254, items: 256 } as const;

const FIRST_SECTION = 'GLOBAL';
const VERSION_LINE = /^version \d+\r?(\n|$)/;

/** `options.def`, `options.cfg` or `tune.def`. Each line holds its own ending, which should be CRLF. */
export type Options = Lines;

export interface OptionEntry {
  section: string;
  key: string;
  /** As written, untrimmed. The game drops its last character when the line ends in a bare LF. */
  value: string;
  /** The index into `lines`. */
  line: number;
}

export const newOptions = (): Options => ({ lines: ['version 1\r\n'] });

const withoutEnding = (line: string) => line.replace(/\r?\n$/, '');
const sectionNamed = (line: string) => /^\[([^\]\r\n]*)/.exec(line)?.[1];

/** The same for two entries of which the later overrides the earlier. */
export const optionName = ({ section, key }: OptionEntry) => `[${section}] ${key}`.toLowerCase();

/** Every `key value` line, in file order. */
export function optionEntries({ lines }: Options): OptionEntry[] {
  let section = FIRST_SECTION;
  return lines.flatMap((whole, line) => {
    section = sectionNamed(whole) ?? section;
    const text = withoutEnding(whole);
    const space = text.indexOf(' ');
    if (space < 0 || /^[[;]/.test(text) || (line === 0 && VERSION_LINE.test(whole))) return [];
    return [{ section, key: text.slice(0, space), value: text.slice(space + 1), line }];
  });
}

/** The entry that counts: names match in any letter case, and the last duplicate wins. */
function findEntry(options: Options, section: string, key: string): OptionEntry | undefined {
  return optionEntries(options).findLast((it) => sameName(it.section, section) && sameName(it.key, key));
}

export function getOption(options: Options, section: string, key: string): string | undefined {
  return findEntry(options, section, key)?.value;
}

function expectStorable(section: string, key: string, value: string): void {
  const parts = [
    ['section', section, /^[^\]\r\n\0]+$/],
    ['key', key, /^[^\s[;\0][^\s\0]*$/],
    ['value', value, /^[^\r\n\0]*$/],
  ] as const;
  for (const [part, text, pattern] of parts) {
    if (!pattern.test(text))
      throw new PaddockError(`"${text}" cannot be the ${part} of an option.`, { code: 'options/bad-text' });
    if (text.length <= optionLimits[part]) continue;
    throw new PaddockError(`"${text}" is longer than the ${optionLimits[part]} characters of a ${part}.`, {
      code: 'options/too-long',
    });
  }
}

/**
 * The same options with one value set, and no other line touched. A new key goes at the end of its
 * section. The line is given the CRLF without which the game would misread it.
 */
export function setOption(options: Options, section: string, key: string, value: string): Options {
  expectStorable(section, key, value);
  const { lines } = options.lines.length > 0 ? options : newOptions();
  const entry = findEntry(options, section, key);
  if (entry) return { lines: lines.with(entry.line, `${entry.key} ${value}\r\n`) };

  const last = Math.max(
    optionEntries(options).findLast((it) => sameName(it.section, section))?.line ?? -1,
    lines.findLastIndex((line) => sameName(sectionNamed(line) ?? '', section)),
  );
  const after = last < 0 ? lines.length - 1 : last;
  const ended = lines[after].endsWith('\n') ? lines[after] : `${lines[after].replace(/\r$/, '')}\r\n`;
  const heading = last < 0 ? [`[${section}]\r\n`] : [];
  return { lines: lines.toSpliced(after, 1, ended, ...heading, `${key} ${value}\r\n`) };
}

/** `options.cfg` and `options.def`: the game's settings. */
export const optionsFormat: WritableFormat<Options> = {
  id: 'viper/options',
  name: 'Viper Racing options',
  extensions: ['.cfg', '.def'],
  detect: (data, fileName) =>
    /^version 1\r?\n/.test(decodeGameText(data.subarray(0, 11))) ||
    (/^(options\.(def|cfg)|tune\.def)$/i.test(baseName(fileName)) && !data.includes(0)),
  read: readLines,
  write: writeLines,
  summarise: (options) => ({
    options: optionEntries(options).map(({ section, key, value }) => ({ section, key, value })),
  }),
};
