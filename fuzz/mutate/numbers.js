// prettier-ignore
const INTEGERS = [0, 1, 2, 3, -1, -2, 127, 255, 256, 4096, 0x7fff, 0x8000, 0xffff, 1e6, 2 ** 31 - 1, -(2 ** 31)];
// prettier-ignore
const FLOATS = [0, -0, 0.5, -1, 1e-30, 1e-6, 1e3, 1e4, 1e5, 1e6, 1e7, -1e9, 1e20, 3e38, -3e38, NaN, Infinity, -Infinity];

/** A count or an offset that is a little off, or at the edge of its type. */
export function otherInteger(value, dice) {
  const near = [value + 1, value - 1, value + 4, 2 * value, value >> 1, -value];
  return dice.pick(dice.chance(0.4) ? near : INTEGERS);
}

export function otherFloat(value, dice) {
  return dice.pick(dice.chance(0.3) ? [-value, value + 1, 30 * value, 1000 * value, value / 1000] : FLOATS);
}

export function otherNumber(value, dice) {
  return (Number.isInteger(value) && dice.chance(0.6) ? otherInteger : otherFloat)(value, dice);
}

/** How often to repeat something of `size` bytes. The most is more than a function can take as arguments. */
export function timesFor(size, dice) {
  const times = dice.chance(0.1) ? 150_000 : dice.pick([0, 2, 2, 50, 2000]);
  return Math.min(times, Math.ceil(4e6 / size));
}
