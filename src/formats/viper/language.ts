import { sameBytes } from '../../base/bytes.ts';
import { enforceLimit } from '../../base/limits.ts';
import {
  type Infer,
  type Kept,
  type Reader,
  Writer,
  array,
  bytes,
  countOf,
  decodeGameText,
  described,
  encodeGameText,
  fixedString,
  i32,
  mapped,
  struct,
  terminatedString,
  u32,
} from '../../binary/index.ts';
import { resourceFormat } from './resource.ts';

const OFFSETS_START = 0x44;
const PARTS = ['key', 'text'] as const;

const pair = struct({
  key: described(u32, 'payload offset of the key'),
  text: described(u32, 'payload offset of its text'),
});
const stored = struct({
  name: described(fixedString(64), 'the language is chosen by it; at most 31 characters'),
  entryCount: countOf('entries', i32),
  entries: described(array(pair), 'sorted by key, with A to Z as lower case'),
  strings: described(bytes(), 'texts, each ended by a NUL, in any order'),
});

export interface LanguageEntry {
  key: string;
  text: string;
}

/** The game's texts. The game finds a key by binary search, so `entries` must stay sorted. */
export interface Language {
  name: string;
  entries: LanguageEntry[];
  /**
   * The strings as they lay in the file, with the offset of each entry's key and text among them.
   * Absent when they simply follow each other. Edited texts are added after these.
   */
  pool?: { strings: Uint8Array; offsets: Uint32Array };
  kept?: Kept;
}

function stringAt(strings: string, offset: number): string | undefined {
  const end = offset >= 0 ? strings.indexOf('\0', offset) : -1;
  return end < 0 ? undefined : strings.slice(offset, end);
}

/** Lays the strings out, leaving in place those that `pool` already has. */
function placeStrings(writer: Writer, { entries, pool }: Pick<Language, 'entries' | 'pool'>) {
  const added = new Writer();
  added.path.push(...writer.path, 'pool');
  if (pool !== undefined) bytes().write(added, pool?.strings);
  added.path.pop();

  const old = decodeGameText(added.bytes.subarray(0, added.offset));
  const oldOffsets = Array.from(pool?.offsets ?? []);
  const oldStrings = oldOffsets.map((offset) => stringAt(old, offset));
  // Adding a key moves later entries down the table, so their strings are looked for by value too.
  const elsewhere = new Map(oldStrings.map((text, slot) => [text, oldOffsets[slot]]));
  const offsets = entries.flatMap((entry, index) =>
    PARTS.map((part, side) => {
      const slot = 2 * index + side;
      const text = entry?.[part];
      const found = oldStrings[slot] === text ? oldOffsets[slot] : elsewhere.get(text);
      if (typeof text === 'string' && found !== undefined) return found;
      const start = added.offset;
      added.writeField(['entries', index, part], terminatedString, text);
      return start;
    }),
  );
  return { strings: added.finish(), offsets: Uint32Array.from(offsets) };
}

type Stored = Infer<typeof stored>;

function languageOf({ entries: pairs, strings, ...fields }: Stored, reader: Reader): Language {
  const base = OFFSETS_START + pair.leastSize * pairs.length;
  const start = reader.offset - strings.length - base;
  const all = decodeGameText(strings);
  let total = 0;
  const entries = pairs.map((offsets, index) => {
    const [key, text] = PARTS.map((part, side) => {
      const at = start + OFFSETS_START + pair.leastSize * index + 4 * side;
      const lost = 'This points to no text that ends inside the file.';
      return stringAt(all, offsets[part] - base) ?? reader.failIn(['entries', index, part], lost, at);
    });
    // Entries may share strings, so a small file could stand for a vast amount of text.
    enforceLimit('textBytes', (total += key.length + text.length));
    return { key, text };
  });

  const offsets = Uint32Array.from(pairs.flatMap(({ key, text }) => [key - base, text - base]));
  const plain = placeStrings(new Writer(), { entries });
  const isPlain =
    sameBytes(plain.strings, strings) && plain.offsets.every((at, slot) => at === offsets[slot]);
  return { ...fields, entries, ...(!isPlain && { pool: { strings, offsets } }) };
}

function storedForm(language: Language, writer: Writer): Stored {
  const { entries } = writer.expectObject(language);
  writer.expectLists({ entries });
  const { strings, offsets } = placeStrings(writer, language);
  const base = OFFSETS_START + pair.leastSize * entries.length;
  const pairs = entries.map((_, i) => ({ key: base + offsets[2 * i], text: base + offsets[2 * i + 1] }));
  return { ...language, entries: pairs, strings };
}

/** The order of the game's search: by bytes, with A to Z as lower case. */
export function compareKeys(a: string, b: string): number {
  const folded = (key: string) =>
    encodeGameText(
      new Writer(0),
      key.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
    );
  const [first, second] = [folded(a), folded(b)];
  const at = first.findIndex((byte, index) => byte !== second[index]);
  return at < 0 ? first.length - second.length : first[at] - (second[at] ?? 0);
}

/** The text of `key`, in any letter case. */
export function getText({ entries }: Language, key: string): string | undefined {
  return entries.find((entry) => compareKeys(entry.key, key) === 0)?.text;
}

/** The same language with `key` giving `text`, of any length. A new key goes in its sorted place. */
export function setText(language: Language, key: string, text: string): Language {
  const { entries } = language;
  const index = entries.findIndex((entry) => compareKeys(entry.key, key) === 0);
  if (index >= 0) return { ...language, entries: entries.with(index, { ...entries[index], text }) };
  const after = entries.findLastIndex((entry) => compareKeys(entry.key, key) < 0);
  return { ...language, entries: entries.toSpliced(after + 1, 0, { key, text }) };
}

/** `.lng`: the game's texts in one language. */
export const languageFormat = resourceFormat({
  id: 'viper/language',
  name: 'Viper Racing language',
  extensions: ['.lng'],
  tag: 'GNAL',
  version: 0,
  layout: mapped(stored, languageOf, storedForm),
  summarise: ({ name, entries }) => ({ language: name, texts: entries.length }),
});
