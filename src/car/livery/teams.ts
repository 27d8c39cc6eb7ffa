// Liveries of our own, for the drivers that a project does not describe. The sponsors are invented.
import { type Livery, liveriesSchema } from './schema.ts';

const over = (colour: string, at: number, width: number, slant = 0) => ({ colour, at, width, slant });
const side = (...stripe: Parameters<typeof over>) => ({ ...over(...stripe), runs: 'side' });
const across = (...stripe: Parameters<typeof over>) => ({ ...over(...stripe), runs: 'across' });

const team = (number: number, colour: string, text: string, ink: string, stripes: object[]) => ({
  colour,
  number,
  stripes,
  decals: [{ text, colour: ink, width: 0.75 }],
});

// prettier-ignore
export const teamLiveries = (): Livery[] => liveriesSchema.parse([
  team(1, 'red', 'VELOX', 'white', [over('white', 15, 20), side('white', 8, 16)]),
  team(22, 'skyblue', 'MARLIN', 'navy', [over('navy', 0, 62), over('orange', 0, 46), side('orange', 8, 22)]),
  team(3, 'yellow', 'HORNET', 'black', [across('black', 100, 34, 40), across('black', 78, 4, 40), over('black', 0, 30)]),
  team(14, 'green', 'ALDER', 'yellow', [across('yellow', 0, 16), over('yellow', 0, 22), side('white', 12, 5)]),
  team(5, 'white', 'NORDA', 'navy', [over('navy', 0, 64), over('skyblue', 0, 48), over('red', 0, 24), side('navy', 6, 18), side('red', 18, 6)]),
  team(68, 'black', 'ONYX', 'gold', [over('gold', 32, 8), side('gold', 14, 6), across('gold', 0, 8)]),
  team(9, 'purple', 'ZEPHYR', 'white', [across('lime', 0, 36, 35), across('white', 21, 4, 35), across('lime', 100, 16, 35)]),
]);
