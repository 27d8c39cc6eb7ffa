// CDAREF.TXT, MIDIREF.TXT and SCRIPT*.TXT (docs/formats/pod.md).
import { hasMarker } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { type Lines, readLines, writeLines } from '../common/lines.ts';
import type { WritableFormat } from '../format.ts';
import { misfit } from './fields.ts';

export const MOST_CD_TRACKS = 20;
export const LONGEST_MUSIC_LINE = 80;

type Value = number | string | boolean;
type Key = readonly [name: string, read: (word: string) => Value | undefined];

interface Grammar {
  /** The keys before the entries. */
  header: Record<string, Key>;
  /** The keys of an entry; the first of them begins one. The empty key is a bare index, as in `0:`. */
  entry: Record<string, Key>;
}

/** What the game makes of a table. */
export interface MusicTable {
  header: Record<string, Value>;
  /** How many entries the header promises. */
  count: number;
  entries: Record<string, Value>[];
  /** Lines that the game does not skip and cannot use, and entries that lack a key. */
  faults: { line: number; problem: string }[];
}

function short(word: string): number | undefined {
  const value = parseInt(word, 10);
  return value >= -32768 && value <= 32767 ? value : undefined;
}
const yesOrNo = (word: string) => word === 'OUI';

/** The game passes over comments, empty lines and lines that start with a space. */
const isSkipped = (line: string): boolean => /^([; ]|\p{Cc}*$)/u.test(line);

/** The `KEY:value` pairs of a line, up to any comment. */
function pairsIn(line: string): (readonly [key: string, word: string])[] {
  const matches = line.replace(/;.*/s, '').matchAll(/(?<!\S)(?:(-?\d+):|([A-Z_]+):[ \t]*(\S*))/g);
  return [...matches].map(([, index, key, word]) => (index ? ['', index] : [key, word]));
}

function tableOf({ header, entry }: Grammar, { lines }: Lines): MusicTable {
  const table: MusicTable = { header: {}, count: 0, entries: [], faults: [] };
  const starts: number[] = [];
  const fault = (line: number, problem: string) => table.faults.push({ line, problem });
  for (const [index, text] of lines.entries()) {
    if (isSkipped(text)) continue;
    const [line, pairs] = [index + 1, pairsIn(text)];
    if (pairs.length === 0) fault(line, 'This line is neither a comment nor a key in capitals with a colon.');
    for (const [key, word] of pairs) {
      if (key === Object.keys(entry)[0]) {
        table.entries.push({});
        starts.push(line);
      }
      const [name, read] = header[key] ?? entry[key] ?? [];
      const [holder, value] = [key in header ? table.header : table.entries.at(-1), read?.(word)];
      if (!name || !holder) fault(line, `The game does not expect "${key || word}:" here.`);
      else if (value === undefined) fault(line, `"${word}" is not a number from -32768 to 32767.`);
      else holder[name] = value;
    }
  }
  for (const [index, values] of table.entries.entries()) {
    for (const [key, [name]] of Object.entries(entry))
      if (!(name in values)) fault(starts[index], `This entry has no ${key || name}.`);
  }
  return { ...table, count: Number(table.header.count ?? 0) };
}

export type MusicFormat = WritableFormat<Lines> & { table(text: Lines): MusicTable };

const LARGEST_LIKELY_TABLE = 65536;

function musicFormat(id: string, name: string, fileName: RegExp, grammar: Grammar): MusicFormat {
  const headerKeys = Object.keys(grammar.header);
  const opensRightly = ({ lines }: Lines) =>
    headerKeys.includes(pairsIn(lines.find((line) => !isSkipped(line)) ?? '')[0]?.[0]);

  function read(data: Uint8Array): Lines {
    const { lines } = readLines(data);
    if (opensRightly({ lines })) return { lines };
    if (hasMarker(data, '\xef\xbb\xbf') || hasMarker(data, '\xff\xfe')) {
      const remedy = 'Save it again with the encoding ANSI.';
      throw new PaddockError('This starts with a Unicode mark, which the game takes for text.', {
        code: 'pod/unicode-mark',
        line: 1,
        remedy,
      });
    }
    const line = lines.findIndex((each) => !isSkipped(each)) + 1 || Math.max(1, lines.length);
    throw misfit(`The first line that the game reads must start with "${headerKeys[0]}:".`, { line });
  }

  function write(text: Lines): Uint8Array {
    const data = writeLines(text);
    if (opensRightly(readLines(data))) return data;
    throw new PaddockError(`The first line that is not a comment must start with "${headerKeys[0]}:".`, {
      code: 'pod/bad-first-line',
    });
  }

  return {
    id,
    name,
    extensions: ['.txt'],
    fileName,
    detect: (data) => data.length < LARGEST_LIKELY_TABLE && opensRightly(readLines(data)),
    read,
    write,
    table: (text) => tableOf(grammar, text),
    summarise(text) {
      const { header, entries, faults } = tableOf(grammar, text);
      return { ...header, entries, ...(faults.length > 0 && { faults }) };
    },
  };
}

export const cdTracksFormat = musicFormat('pod/cd-tracks', 'POD CD track table', /^cdaref\.txt$/i, {
  header: { NB_CD_TRACKS: ['count', short] },
  entry: { '': ['index', short], TRACK: ['track', short], START: ['start', short], TIME: ['time', short] },
});

const midiTracksFormat = musicFormat('pod/midi-tracks', 'POD MIDI track table', /^midiref\.txt$/i, {
  header: { NB_MIDI_TRACKS: ['count', short] },
  entry: { '': ['index', short], MIDIFILE: ['file', String], TIME: ['time', short] },
});

const musicScriptFormat = musicFormat('pod/music-script', 'POD music script', /^script\d+\.txt$/i, {
  header: { NB_LOOPS: ['loops', short], NB_ELEMENTS: ['count', short] },
  entry: {
    TYPE: ['type', (word) => (word === 'CD' ? 'CD' : 'MIDI')],
    ID: ['id', short],
    VOLUME: ['volume', short],
    FADEIN: ['fadeIn', yesOrNo],
    FADEOUT: ['fadeOut', yesOrNo],
    CROSSFADE: ['crossFade', yesOrNo],
  },
});

export const musicFormats = [cdTracksFormat, midiTracksFormat, musicScriptFormat];
