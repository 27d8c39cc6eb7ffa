import { extensionOf } from '../../base/files.ts';
import { carLimits } from '../../engine/car-members.ts';
import { type Game, listGameFiles } from '../game.ts';
import type { Swap } from './outcome.ts';

export const MOST_LANGUAGES = 8;

/** The game opens every one of these in its data folder, into a table of fixed size. */
const counted = [
  { extension: '.car', most: carLimits.carFiles, remedy: 'Make room with `paddock car disable NAME`.' },
  { extension: '.lng', most: MOST_LANGUAGES, remedy: 'Move one into a subfolder.' },
];

/** The limit, if any, that these swaps would take the data folder past. */
export async function countExceeded(game: Game, swaps: readonly Swap[]) {
  for (const { extension, most, remedy } of counted) {
    const added = swaps
      .filter(({ path }) => !path.includes('/') && extensionOf(path) === extension)
      .reduce((sum, { before, after }) => sum + Number(before === null) - Number(after === null), 0);
    const total = added + (await listGameFiles(game, extension)).length;
    if (added <= 0 || total <= most) continue;
    return {
      problem: `This makes ${total} ${extension} files, and the game crashes with more than ${most}.`,
      remedy,
    };
  }
  return undefined;
}
