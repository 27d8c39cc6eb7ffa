// A file that a command or the studio saves into a game folder is a change like any other.
import { action, advice } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { baseName } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { misnaming } from '../check/car.ts';
import { applyPlan } from './apply.ts';
import type { Game } from './game.ts';
import { historyOf } from './history.ts';
import { journalledPath } from './journal/targets.ts';
import { slotAt } from './mods/slots.ts';
import { aiLineSteps, hasStockCourse } from './mods/track-ai.ts';
import { type Plan, type Preview, type Step, noRemarks } from './plan.ts';

/** The game loads every car in its data folder, though none from a subfolder, and quits at one that is misnamed. */
function expectOwnName(path: string, bytes: Uint8Array): void {
  const own = path === baseName(path) ? misnaming({ name: path, bytes }) : undefined;
  if (own === undefined) return;
  throw new PaddockError(
    `This is a copy of ${own}.car, and under another name it would make the game quit.`,
    {
      code: 'car/misnamed',
      file: path,
      remedy: advice`Write it outside the game folder, or make a car of its own with ${action('car rename')}.`,
    },
  );
}

/** The plan for a save: an edit of the file that is there, or a new build. */
export async function planSave(game: Game, path: string, bytes: Uint8Array, isEdit: boolean): Promise<Plan> {
  const name = baseName(path);
  if (isEdit)
    return { title: `Edit ${name}`, name, kind: 'edit', steps: [{ action: 'rewrite', path, bytes }] };

  const inGame = await journalledPath(game, path);
  expectOwnName(inGame, bytes);
  const { changes, isChangedSince } = await historyOf(game, path);
  const latest = changes.at(-1);
  // A build replaces the one before it, or `--watch` would fill the store.
  const undoes = latest?.kind === 'build' && !isChangedSince ? [latest.id] : [];
  const steps: Step[] = [{ action: 'write', path, bytes }];
  const remarks = noRemarks();
  const slot = slotAt(inGame);
  if (slot && !(await hasStockCourse(game, slot, bytes)))
    steps.push(...(await aiLineSteps(game, slot, remarks)));
  return { title: `Save ${name}`, name, kind: 'build', steps, undoes, ...remarks };
}

/** Saves at a game path, tells `reporter` what that changes, and gives whether it changed anything. */
export async function applySave(
  game: Game,
  path: string,
  bytes: Uint8Array,
  reporter: Reporter,
  isEdit: boolean,
): Promise<boolean> {
  const approve = ({ effects, conflicts, warnings }: Preview) => {
    for (const { text, ...details } of [...conflicts, ...warnings]) reporter.warn(text, details);
    for (const effect of effects)
      reporter.note(`In the game folder: ${effect.action} ${effect.path}.`, { code: 'game/saved' });
    return true;
  };
  return (await applyPlan(game, () => planSave(game, path, bytes, isEdit), { reporter, approve })).applied;
}
