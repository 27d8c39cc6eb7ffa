import { join } from 'pathe';
import { PaddockError } from '../../base/error.ts';
import { encodeText } from '../../base/text.ts';
import type { Game } from '../game.ts';
import { findLauncher } from '../launch.ts';
import { SETTING, type Step } from '../plan.ts';

/** The setting that gives the desktop's dots per inch. Every other one is a program's compatibility flags. */
export const DESKTOP_DPI = 'desktop-dpi';
const UNSCALED_DPI = 96;

const FLAG = 'HIGHDPIAWARE';

export const DPI_BY_HAND =
  "open the program's Properties, Compatibility, Change high DPI settings, and set Override to Application";

/** The programs that start the game, by their Windows paths, each with its compatibility flags. */
async function flagsOfPrograms(game: Game): Promise<{ name: string; flags: string[] }[]> {
  const launcher = game.layout === 'data' ? await findLauncher(game) : undefined;
  const paths = [game.engine && join(game.data, game.engine), launcher];
  const names = paths.flatMap((path) => (path ? [path.replaceAll('/', '\\')] : []));
  return Promise.all(
    names.map(async (name) => ({ name, flags: (await game.fs.settings?.read(name))?.match(/\S+/g) ?? [] })),
  );
}

const isAware = (flags: readonly string[]) => flags.some((flag) => flag.toUpperCase() === FLAG);

/** Nothing where there is no Windows registry. */
export async function isDpiAware(game: Game): Promise<boolean | undefined> {
  return game.fs.settings && (await flagsOfPrograms(game)).every(({ flags }) => isAware(flags));
}

/** The desktop's scale in percent, if Windows will stretch the game's picture by it. */
export async function harmfulScaling(game: Game): Promise<number | undefined> {
  const dpi = Number((await game.fs.settings?.read(DESKTOP_DPI)) ?? UNSCALED_DPI);
  if (dpi <= UNSCALED_DPI || (await isDpiAware(game))) return undefined;
  return Math.round((100 * dpi) / UNSCALED_DPI);
}

/** Sets or clears the programs' DPI awareness in the registry, keeping their other flags. No program file is touched. */
export async function dpiSteps(game: Game, isWanted: boolean): Promise<Step[]> {
  if (!game.fs.settings) {
    throw new PaddockError('DPI awareness is a Windows setting, which cannot be recorded from here.', {
      code: 'patch/windows-only',
      remedy: `On Windows, run this again or ${DPI_BY_HAND}.`,
    });
  }
  return (await flagsOfPrograms(game))
    .filter(({ flags }) => isAware(flags) !== isWanted)
    .map(({ name, flags }): Step => {
      const others = flags.filter((flag) => flag !== '~' && !isAware([flag]));
      const next = isWanted ? [...others, FLAG] : others;
      const [path, why] = [SETTING + name, isWanted ? 'record it as DPI-aware' : 'let Windows scale it'];
      if (next.length === 0) return { action: 'remove', path, why };
      return { action: 'write', path, bytes: encodeText(['~', ...next].join(' ')), why };
    });
}
