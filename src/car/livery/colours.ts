import type { Vec3 } from '../../geometry/vector.ts';

// prettier-ignore
const NAMED = new Map(Object.entries({
  white: 'f0f0ec', silver: 'b9bec4', grey: '70757c', gray: '70757c', black: '1c1c20', red: 'cd1c20', maroon: '781424',
  orange: 'f57c14', gold: 'd4aa48', yellow: 'f8cc14', lime: '96d228', green: '0e6e3c', teal: '10969b',
  skyblue: '82c0e6', blue: '1650be', navy: '14245a', purple: '642d96', pink: 'f078aa', brown: '6e4426',
}));

export const COLOUR_ADVICE = `Write a colour as "#rrggbb", or as one of ${[...NAMED.keys()].join(', ')}`;

/** Red, green and blue from 0 to 255, for a name, `#rgb` or `#rrggbb`. */
export function colourNamed(text: string): Vec3 | undefined {
  const plain = text.toLowerCase().replace(/^\s*#|\s/g, '');
  const hex = NAMED.get(plain) ?? (plain.length === 3 ? plain.replace(/./g, '$&$&') : plain);
  if (!/^[\da-f]{6}$/.test(hex)) return undefined;
  const value = parseInt(hex, 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export const [WHITE, BLACK]: Vec3[] = [
  [244, 244, 240],
  [20, 20, 24],
];

/** Black or white, whichever is read more easily on this colour. */
export const inkFor = ([red, green, blue]: Vec3): Vec3 =>
  0.3 * red + 0.6 * green + 0.1 * blue > 140 ? BLACK : WHITE;
