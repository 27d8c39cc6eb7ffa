import { otherNumber, timesFor } from './numbers.js';
import { STRAY_SIZES, straysOf } from './strays.js';

const LONG = 60_000;
const WORDS = ['', ...'0 -1 1e999 1,5 . .. ../x C:\\x __proto__ constructor toString'.split(' ')];
const MARKS = [...'"\'\\/,;:=#%&<>()[]{}*-.1ae \t\r\n\0é'];

export function otherWord(word, dice) {
  if (dice.chance(0.6)) return dice.pick(WORDS);
  // Long runs of one character find the patterns that backtrack.
  const marks = dice.pick(MARKS).repeat(dice.pick([1, 1, 20, 300, LONG]));
  return dice.pick([marks, marks + word, `${word}${marks}x`, word.toUpperCase(), word.slice(0, -1)]);
}

function replaceOne(text, pattern, dice, change) {
  const found = [...text.matchAll(pattern)];
  if (found.length === 0) return text;
  const { 0: old, index } = dice.pick(found);
  const other = change(old, dice.pick(found)[0]);
  return text.slice(0, index) + other + text.slice(index + old.length);
}

const NUMBER = /-?\d+(\.\d+)?/g;
const WORD = /[\w.]+|[^\w\s]/g;
const LINE = /[^\n]+\n?/g;

const repeated = (part, dice) => part.repeat(timesFor(part.length, dice));

const CHANGES = [
  (text, dice) => replaceOne(text, NUMBER, dice, (number) => otherNumber(Number(number), dice)),
  (text, dice) => replaceOne(text, NUMBER, dice, (number) => otherNumber(Number(number), dice)),
  (text, dice) => dice.pick(straysOf(text))?.(dice.pick(STRAY_SIZES)) ?? text,
  (text, dice) => replaceOne(text, WORD, dice, (word) => otherWord(word, dice)),
  (text, dice) => replaceOne(text, WORD, dice, (word, other) => dice.pick([other, repeated(word, dice)])),
  (text, dice) => replaceOne(text, LINE, dice, (line, other) => dice.pick([other, repeated(line, dice)])),
  (text, dice) => text.replaceAll(dice.pick(text.match(WORD) ?? ['']), dice.pick(WORDS)),
  (text, dice) => text.slice(0, dice.below(text.length)),
];

const textOf = (bytes) => Buffer.from(bytes).toString('latin1');
const bytesOf = (text) => new Uint8Array(Buffer.from(text, 'latin1'));

/** A number, a word or a line is changed, dropped or repeated. */
export const mutateText = (bytes, dice) => bytesOf(dice.pick(CHANGES)(textOf(bytes), dice));

/** Functions that give the text with each stray of each size. */
export const sweepText = (bytes) =>
  straysOf(textOf(bytes)).flatMap((stray) => STRAY_SIZES.map((size) => () => bytesOf(stray(size))));
