import { join } from 'pathe';
import { PaddockError } from '../../base/error.ts';
import { encodeText } from '../../base/text.ts';
import { type Game, locate } from '../game.ts';
import { SETTING, type Step } from '../plan.ts';

/** The setting that gives the desktop's dots per inch. Every other one is a program's compatibility flags. */
export const DESKTOP_DPI = 'desktop-dpi';
const UNSCALED_DPI = 96;

const FLAG = 'HIGHDPIAWARE';
const LAUNCHER = 'Viper Racing.exe';

export const DPI_BY_HAND =
  "open the program's Properties, Compatibility, Change high DPI settings, and set Override to Application";

export async function findLauncher(game: Game): Promise<string | undefined> {
  // On the 1.1 disc it sits inside Data.
  for (const folder of [game.root, game.data]) {
    const path = await locate(game, join(folder, LAUNCHER));
    if (await game.fs.stat(path)) return path;
  }
  return undefined;
}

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

/** The desktop's scale in percent, if Windows will stretch the game's picture by it. */
export async function harmfulScaling(game: Game): Promise<number | undefined> {
  const dpi = Number((await game.fs.settings?.read(DESKTOP_DPI)) ?? UNSCALED_DPI);
  if (dpi <= UNSCALED_DPI || (await flagsOfPrograms(game)).every(({ flags }) => isAware(flags)))
    return undefined;
  return Math.round((100 * dpi) / UNSCALED_DPI);
}

/** Marks the programs as DPI-aware in the registry, keeping their other flags. No program file is touched. */
export async function dpiSteps(game: Game): Promise<Step[]> {
  if (!game.fs.settings) {
    throw new PaddockError('DPI awareness is a Windows setting, which cannot be recorded from here.', {
      code: 'patch/windows-only',
      remedy: `On Windows, run this again or ${DPI_BY_HAND}.`,
    });
  }
  return (await flagsOfPrograms(game))
    .filter(({ flags }) => !isAware(flags))
    .map(({ name, flags }) => ({
      action: 'write',
      path: SETTING + name,
      bytes: encodeText([...(flags.length > 0 ? flags : ['~']), FLAG].join(' ')),
      why: 'record it as DPI-aware',
    }));
}
