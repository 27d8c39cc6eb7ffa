import { parseJson } from '../../src/base/jsonc.ts';
import { encodeText } from '../../src/base/text.ts';
import { otherNumber, timesFor } from './numbers.js';
import { otherWord } from './text.js';

// prettier-ignore
const WRONG_TYPES = [undefined, null, true, 'text', -1, 0.5, [], [null], [[]], {}, { $hex: '00' }, { $f32: [1] }];

const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);
const isBranch = (value) => typeof value === 'object' && value !== null;

/** The holder and key of each field. One item stands for its list, or long lists would take every turn. */
function* placesIn(holder, dice) {
  const keys = isList(holder) ? (holder.length > 0 ? [dice.below(holder.length)] : []) : Object.keys(holder);
  for (const key of keys) {
    yield [holder, key];
    if (isBranch(holder[key])) yield* placesIn(holder[key], dice);
  }
}

function otherList(list, dice) {
  const one = dice.pick(list);
  if (dice.chance(0.5)) return list.slice(0, dice.pick([0, 1, 2, -1]));
  if (Array.isArray(list) && dice.chance(0.6))
    return list.concat(Array(timesFor(JSON.stringify([one]).length, dice)).fill(one));
  return dice.chance(0.5) ? list.toReversed() : list.slice().fill(one);
}

function otherOfItsType(value, dice) {
  if (typeof value === 'number') return otherNumber(value, dice);
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'string')
    return value.replace((/\d/.test(value) && dice.chance(0.5) && /[\d.]+/) || /^.*/, (old) =>
      /^[\d.]+$/.test(old) ? otherNumber(Number(old), dice) : otherWord(old, dice),
    );
  return isList(value) && value.length > 0 ? otherList(value, dice) : value;
}

/** Changes one field of `root` in place, and keeps its type. */
export function changeField(root, dice, other = otherOfItsType) {
  const [holder, key] = dice.pick([...placesIn(root, dice)]) ?? [{}, ''];
  holder[key] = other(holder[key], dice);
}

/** Still JSON, with one field of another value or another type. */
export function mutateJson(bytes, dice) {
  const root = { json: parseJson(bytes) };
  changeField(root, dice, dice.chance(0.3) ? () => dice.pick(WRONG_TYPES) : otherOfItsType);
  return encodeText(JSON.stringify(root.json ?? null));
}
