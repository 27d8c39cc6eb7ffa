// HABI.BIN, the layout of the race display (docs/formats/pod.md).
import { type Writer, decodeGameText, terminatedString, written } from '../../binary/index.ts';
import type { WritableFormat } from '../format.ts';
import { misfit, xored } from './fields.ts';

const KEY = 0x80;
const LAST_LINE = 'Fin Habillage';
export const MOST_DISPLAY_BYTES = 0x6400;

export interface DisplayElement {
  slot: number;
  kind: string;
  /** Its parent element. */
  parent: number;
  /** The name of a font or a picture. */
  font: string;
  word: number;
  startState: number;
  displayMode: number;
  views: number;
  x: number;
  y: number;
  /** The lines up to the next element. An empty one is an extra zero byte. */
  options: string[];
  /** The line as it was spelt, where that is not with single spaces. It is used until a field changes. */
  kept?: { line: string };
}

export interface Display {
  /** The lines before the first element. */
  opening: string[];
  elements: DisplayElement[];
  /** `Fin Habillage` and whatever follows it. */
  ending: string[];
}

const FIELDS = [
  'slot',
  'kind',
  'parent',
  'font',
  'word',
  'startState',
  'displayMode',
  'views',
  'x',
  'y',
] as const;
type Fields = Pick<DisplayElement, (typeof FIELDS)[number]>;

const isWord = (field: string) => field === 'kind' || field === 'font';
const [SPACE, WORD, NUMBER] = ['[ \\t\\r\\n]', '([^ \\t\\r\\n]+)', '([+-]?\\d{1,10})(?!\\d)'];
const [WHOLE_WORD, WHOLE_NUMBER] = [new RegExp(`^${WORD}$`), new RegExp(`^${NUMBER}$`)];
const ELEMENT = new RegExp(
  `^${SPACE}*${FIELDS.map((each) => (isWord(each) ? WORD : NUMBER)).join(`${SPACE}+`)}`,
);

function fieldsIn(line: string): Fields | undefined {
  const parts = ELEMENT.exec(line)?.slice(1);
  const entries = parts?.map((part, at) => [FIELDS[at], isWord(FIELDS[at]) ? part : Number(part) || 0]);
  return entries && (Object.fromEntries(entries) as Fields);
}

const plainLine = (fields: Fields) => FIELDS.map((field) => fields[field]).join(' ');
const isLast = (line: string) => line.trim().startsWith(LAST_LINE);
const linesOf = (data: Uint8Array) => decodeGameText(xored(data, KEY)).split('\0');

function readDisplay(data: Uint8Array): Display {
  const lines = linesOf(data);
  const end = lines.findIndex(isLast);
  if (end < 0) throw misfit(`The file ends with no line "${LAST_LINE}".`, { offset: data.length });
  const display: Display = { opening: [], elements: [], ending: lines.slice(end) };
  for (const line of lines.slice(0, end)) {
    const fields = fieldsIn(line);
    if (!fields) (display.elements.at(-1)?.options ?? display.opening).push(line);
    else
      display.elements.push({
        ...fields,
        options: [],
        ...(line !== plainLine(fields) && { kept: { line } }),
      });
  }
  return display;
}

function lineOf(writer: Writer, element: DisplayElement): string {
  for (const field of FIELDS) {
    const value = writer.expectObject(element)[field];
    const [type, whole, expected] = isWord(field)
      ? ['string', WHOLE_WORD, 'one word']
      : ['number', WHOLE_NUMBER, 'a whole number'];
    if (typeof value !== type || !whole.test(String(value))) writer.refuseField(field, value, expected);
  }
  const old = String(element.kept?.line ?? '');
  const oldFields = fieldsIn(old);
  if (!oldFields) return plainLine(element);
  return plainLine(oldFields) === plainLine(element) ? old : old.replace(ELEMENT, () => plainLine(element));
}

/** Lines that must not be taken for an element or for the end when they are read again. */
function putOptions(writer: Writer, field: string, lines: string[]): void {
  writer.expectLists({ [field]: lines });
  for (const [index, line] of lines.entries()) {
    writer.inside([field, index], () => {
      terminatedString.write(writer, line);
      if (fieldsIn(line) || isLast(line)) writer.fail('The game would not take this line for an option.');
    });
  }
}

function writeDisplay(value: Display): Uint8Array {
  const plain = written((writer) => {
    const { opening, elements, ending } = writer.expectObject(value);
    writer.expectLists({ elements, ending });
    putOptions(writer, 'opening', opening);
    for (const [index, element] of elements.entries()) {
      writer.inside(['elements', index], () => {
        terminatedString.write(writer, lineOf(writer, element));
        putOptions(writer, 'options', element.options);
      });
    }
    writer.inside('ending', () => {
      for (const line of ending) terminatedString.write(writer, line);
      if (!isLast(ending[0] ?? '')) writer.fail(`This must start with "${LAST_LINE}".`);
    });
    // The lines are separated by zeros, so the last has none after it.
    if (--writer.offset > MOST_DISPLAY_BYTES)
      writer.fail(
        `The game reads ${MOST_DISPLAY_BYTES} bytes, and this takes ${writer.offset}.`,
        'Remove some elements.',
      );
  });
  return xored(plain, KEY);
}

export const displayFormat: WritableFormat<Display> = {
  id: 'pod/display',
  name: 'POD race display',
  extensions: ['.bin'],
  fileName: /^habi\.bin$/i,
  detect: (data) => data.length <= 2 * MOST_DISPLAY_BYTES && linesOf(data).some(isLast),
  read: readDisplay,
  write: writeDisplay,
  summarise: ({ elements }) => ({
    elementCount: elements.length,
    elements: elements.map(({ options, kept, ...fields }) => ({
      ...fields,
      options: options.filter(Boolean).length,
    })),
  }),
};
