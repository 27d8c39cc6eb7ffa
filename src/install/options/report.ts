import { unlessRefused } from '../../base/refusal.ts';
import { getOption } from '../../formats/viper/options.ts';
import type { Game } from '../game.ts';
import { engineIfAny } from '../patching/original.ts';
import { menuModes, modeName, stockModes } from '../../patches/resolution.ts';
import { configPath, readOptionsFile } from './config-file.ts';
import { type Values, hasVersionLine, valuesIn } from './config.ts';
import { type Driver, listDrivers } from './drivers.ts';

export interface OptionsReport {
  /** The `options.cfg` that the game reads. It may not exist yet. */
  file: string;
  values: Values;
  /** It is there, but does not begin with `version 1`, so the game uses none of it. */
  isIgnored: boolean;
  /** From `options.def`. */
  defaults: Values;
  /** The video menu, as in `640x480`. */
  modes: string[];
  drivers: Driver[];
}

/** The engine's own menu. Options can be set without a readable engine, and then the stock one is assumed. */
export async function videoMenu(game: Game): Promise<string[]> {
  const program = await engineIfAny(game);
  return ((program && unlessRefused(() => menuModes(program))) ?? stockModes).map(modeName);
}

export async function readOptions(game: Game): Promise<OptionsReport> {
  const file = await configPath(game);
  const [config, defaults] = await Promise.all(
    [file, 'options.def'].map((path) => readOptionsFile(game, path)),
  );
  const isIgnored = config !== undefined && !hasVersionLine(config);
  return {
    file,
    values: config && !isIgnored ? valuesIn(config) : {},
    isIgnored,
    defaults: defaults ? valuesIn(defaults) : {},
    modes: await videoMenu(game),
    drivers: await listDrivers(game, config && getOption(config, 'GLOBAL', 'language')),
  };
}
