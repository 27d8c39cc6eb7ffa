import { join } from 'pathe';
import { action, advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { safeName, sameName, stemOf } from '../../base/files.ts';
import { driverSteps } from '../drivers/plan.ts';
import { type Game, listGameFiles } from '../game.ts';
import { recordOf } from '../history.ts';
import { modParts } from '../mods/parts.ts';
import type { Planning } from '../mods/planning.ts';
import { readmeSteps } from '../mods/readmes.ts';
import { configPath, configStep } from '../options/config-file.ts';
import { describeRace } from '../options/race.ts';
import type { Plan } from '../plan.ts';
import { foreignViper } from './compare.ts';
import type { League } from './manifest.ts';

/** The game as its car list will be once these changes have ended, so that their cars neither count nor clash. */
async function withoutCarsOf(game: Game, ids: readonly number[]): Promise<Game> {
  const leaving: string[] = [];
  for (const name of await listGameFiles(game, '.car')) {
    const record = await recordOf(game, name);
    if (
      record?.original === null &&
      record.layers.every(({ change }) => change !== null && ids.includes(change))
    )
      leaving.push(join(game.data, name));
  }
  const list = async (folder: string) =>
    (await game.fs.list(folder)).filter((name) => !leaving.includes(join(folder, name)));
  return { ...game, fs: { ...game.fs, list } };
}

function expectNoChoices({ options: { slots = [], name, ai } }: Planning): void {
  if (slots.length === 0 && name === undefined && !ai) return;
  throw new PaddockError("This is a league's pack, which chooses the slots, the names and the AI's car.", {
    code: 'league/has-own-choices',
    remedy: advice`Install it as it is, or take a single mod with ${option('only')}.`,
  });
}

/** The whole league as one change, in place of any league that the game has. */
export async function planLeague(given: Planning, league: League): Promise<Plan> {
  expectNoChoices(given);
  const { history, pack, remarks } = given;
  const { title, tracks, cars, aiCar } = league;
  const earlier = history.changes.filter(({ kind }) => kind === 'league');
  const undoes = earlier.map(({ id }) => id);
  const game = earlier.length > 0 ? await withoutCarsOf(given.game, undoes) : given.game;

  const parts = await modParts({ ...given, game }, { others: cars, tracks, aiCar });
  const steps = parts.flatMap((part) => part.steps);
  const race = describeRace(league.race).join(', ');
  steps.push(
    ...(await driverSteps(game, league.drivers, remarks.warnings, { undoes, earlier: steps })),
    ...(race ? [configStep(await configPath(game), league.race, race)] : []),
    ...readmeSteps(safeName(title), league.readmes),
  );

  // Its remedy is for a car that was installed alone.
  for (const note of remarks.notes) if (note.code === 'install/viper-replaced') delete note.remedy;
  for (const { name } of earlier.filter((change) => !sameName(change.name, title))) {
    remarks.notes.push({
      code: 'league/replaces',
      text: `This takes the place of ${name}.`,
      remedy: advice`${action('undo')} brings that back.`,
    });
  }
  remarks.warnings.push(...(await foreignViper(league, history, undoes)));
  const own = { title: `Install the league ${title}`, name: title, kind: 'league', steps };
  return { ...own, name: stemOf(pack.name), steps: [], parts: [own], undoes, ...remarks };
}
