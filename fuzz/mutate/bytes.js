import { viewOf } from '../../src/base/bytes.ts';
import { otherFloat, otherInteger } from './numbers.js';

const HEADER_BYTES = 96;

export const joined = (...parts) => new Uint8Array(Buffer.concat(parts));

/** Changes, in place, the number of `size` bytes that starts at `at`. */
export function changeNumber(bytes, at, size, dice, isLittleEndian = true) {
  if (at + size > bytes.length) return;
  const float = size === 4 && Math.abs(viewOf(bytes).getFloat32(at, isLittleEndian));
  const isFloat = float > 1e-6 && float < 1e9;
  const type = isFloat || (float === 0 && dice.chance(0.3)) ? 'Float32' : `Int${8 * size}`;
  const other = type === 'Float32' ? otherFloat : otherInteger;
  const view = viewOf(bytes);
  view[`set${type}`](at, other(view[`get${type}`](at, isLittleEndian), dice), isLittleEndian);
}

/** For bytes of unknown structure: a number changes, most often in the header, or a stretch goes or doubles. */
export function mutateBytes(bytes, dice, isLittleEndian = true) {
  const at = dice.below(dice.chance(0.5) ? Math.min(bytes.length, HEADER_BYTES) : bytes.length);
  if (dice.chance(0.8)) {
    const [copy, size] = [joined(bytes), dice.pick([1, 2, 4, 4])];
    changeNumber(copy, at - (at % Math.min(size, dice.pick([2, 4]))), size, dice, isLittleEndian);
    return copy;
  }
  const length = dice.pick([1, 4, 32, 1000]);
  const resumeAt = dice.pick([bytes.length, at + length, Math.max(0, at - length)]);
  return joined(bytes.subarray(0, at), bytes.subarray(resumeAt));
}
