import { action, advice } from '../../base/advice.ts';
import type { Remark } from '../../base/reporter.ts';
import { sumBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { validated } from '../../base/validation.ts';
import { formatCount, formatNumber, formatList } from '../../base/words.ts';
import { liftBlackTexels } from '../../assets/black-texels.ts';
import type { Game } from '../game.ts';
import { gameArchives } from '../mods/archives.ts';
import { modeIn } from '../../patches/patch.ts';
import { modeName } from '../../patches/resolution.ts';
import type { Plan, Step } from '../plan.ts';
import { type Values, configChange } from './config.ts';
import { configPath, configStep } from './config-file.ts';
import { type DriverRename, expectShortName, renamingSteps } from './drivers.ts';
import { describeRace } from './race.ts';
import { videoMenu } from './report.ts';

/** As far as the game's own controls go. */
const menuLimits = { opponents: 7, drawDistanceMetres: 2000 };

export interface OptionsRequest extends Omit<Values, 'videoMode'> {
  /** An entry of the video menu, by its number or as in `800x600`. */
  videoMode?: number | string;
  drivers?: readonly DriverRename[];
  /** Where to lift black texels: in the game's own archives, or in add-ons too. */
  liftBlack?: 'stock' | 'all';
}

async function menuEntry(game: Game, wanted: number | string): Promise<number> {
  const modes = await videoMenu(game);
  const size = modeIn(String(wanted));
  const text = size ? modeName(size) : String(wanted).trim();
  const index = modes.findIndex((mode, at) => text === mode || text === String(at + 1));
  if (index >= 0) return index + 1;
  const entries = modes.map((mode, at) => `${at + 1} (${mode})`);
  throw new PaddockError(`The game's video menu has no "${wanted}".`, {
    code: 'options/no-such-mode',
    remedy: advice`Choose ${formatList(entries, 'or')}, or add a size with ${action('patch', { options: { keep: true, mode: 'WxH' } })}.`,
  });
}

function describe({ drawDistanceMetres, videoMode, playerName, ...race }: Values): string[] {
  return [
    drawDistanceMetres !== undefined && `draw ${formatNumber(drawDistanceMetres)} m`,
    videoMode !== undefined && `video mode ${videoMode}`,
    ...describeRace(race),
    playerName !== undefined && `player ${playerName}`,
  ].filter((text) => text !== false);
}

function cautions({ drawDistanceMetres = 0, opponents = 0 }: Values): Remark[] {
  return [
    {
      code: 'options/close-game',
      text: 'Change options only while the game is closed: it rewrites options.cfg when it exits.',
    },
    drawDistanceMetres > menuLimits.drawDistanceMetres && {
      code: 'options/distance-resets',
      text: "Touching the game's graphics tab resets the draw distance.",
    },
    opponents > menuLimits.opponents && {
      code: 'options/opponents-reset',
      text: `Touching the game's opponent selector cuts the field to ${menuLimits.opponents}.`,
    },
  ].filter((note) => note !== false);
}

/** Members are views of the file's bytes, so only the texels change and nothing is repacked. */
async function liftingSteps(game: Game, scope: 'stock' | 'all', warnings: Remark[]): Promise<Step[]> {
  const steps: Step[] = [];
  for await (const { name: path, bytes, members, isAddOn, damage } of gameArchives(game)) {
    if (isAddOn && scope === 'stock') continue;
    if (damage)
      warnings.push({
        code: 'file/unreadable',
        text: `${path} cannot be read, and is left alone. ${damage}`,
      });
    const lifted = sumBy(members, liftBlackTexels);
    if (lifted > 0)
      steps.push({ action: 'rewrite', path, bytes, why: `lift ${formatCount(lifted, 'black texel')}` });
  }
  return steps;
}

/** Changes the settings asked for, and no other bytes. */
export async function planOptions(game: Game, request: OptionsRequest): Promise<Plan> {
  const { drivers = [], liftBlack, videoMode, ...given } = request;
  validated(given, configChange);
  if (given.playerName !== undefined) expectShortName(given.playerName);
  const values = {
    ...given,
    videoMode: videoMode === undefined ? undefined : await menuEntry(game, videoMode),
  };
  const settings = describe(values);

  const steps: Step[] = [];
  const warnings: Remark[] = [];
  if (settings.length > 0) steps.push(configStep(await configPath(game), values, settings.join(', ')));
  if (drivers.length > 0) steps.push(...(await renamingSteps(game, drivers, warnings)));
  if (liftBlack) steps.push(...(await liftingSteps(game, liftBlack, warnings)));

  const others = [drivers.length > 0 && 'driver names', liftBlack && 'black texels'].filter(Boolean);
  return {
    title: `Set options: ${[...settings, ...others].join(', ')}`,
    name: 'options',
    kind: 'options',
    steps,
    notes: settings.length > 0 ? cautions(values) : [],
    warnings,
  };
}
