// A file that a command or the studio saves into a game folder is a change like any other.
import { action, advice } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { baseName, extensionOf } from '../base/files.ts';
import { formatSome } from '../base/words.ts';
import { checkFile } from '../check/check.ts';
import { isError, problemOf } from '../check/finding.ts';
import { type Output, expectUnedited } from './file-system.ts';
import { type Game, readGameFile } from './game.ts';
import { historyOf } from './history.ts';
import { journalledPath } from './journal/targets.ts';
import { checkOptionsFor } from './mods/check-options.ts';
import { slotAt } from './mods/slots.ts';
import { aiSteps, hasStockCourse } from './mods/track-ai.ts';
import { type Plan, type Step, noRemarks } from './plan.ts';

/** Under any other extension, a file of no known kind is a picture or a text that the game never opens. */
const GAME_EXTENSIONS = /^\.(car|trk|res|lng|csu|tex|b[lv]\d)$/;

/** Refuses a file with a check error. An edit may keep those that the file had, so that it can be mended in steps. */
async function expectNoErrors(game: Game, { path, bytes, was }: Output): Promise<void> {
  // Viper Racing loads nothing from a subfolder of its data folder, but for 1.0's `Config`.
  if (game.layout !== 'pod' && /^(?!\.\.\/|Config\/)[^/:]+\//i.test(path)) return;
  const options = game.layout === 'pod' ? {} : await checkOptionsFor(game);
  const errorsIn = (content: Uint8Array) =>
    checkFile({ name: baseName(path), bytes: content }, options).filter(
      (finding) =>
        isError(finding) && (finding.code !== 'file/unknown' || GAME_EXTENSIONS.test(extensionOf(path))),
    );
  const errors = errorsIn(bytes);
  const old = was && errors.length > 0 ? errorsIn(was) : [];
  const error = errors.find(
    ({ code, member, count }) =>
      !old.some((each) => each.code === code && each.member === member && each.count >= count),
  );
  if (!error) return;
  throw new PaddockError(problemOf(error), {
    code: error.code,
    file: path,
    member: error.member,
    remedy: advice`${error.advice} [${error.code}] The game folder is unchanged. To have the file as it is, write it elsewhere and use ${action('install', { operand: 'FILE', options: { force: true } })}.`,
  });
}

/**
 * All that one command saves, as one change named after the first file. `replaces` is the number of a save
 * that this one supersedes, and whose files are then not kept.
 */
export async function planSave(game: Game, files: readonly Output[], replaces?: number): Promise<Plan> {
  const steps: Step[] = [];
  const remarks = noRemarks();
  for (const { path: given, bytes, was } of files) {
    const path = await journalledPath(game, given);
    if (was) expectUnedited({ path: given, was }, await readGameFile(game, given));
    await expectNoErrors(game, { path, bytes, was });
    steps.push({ action: was ? 'rewrite' : 'write', path, bytes });
    const slot = !was && slotAt(path);
    if (slot && !(await hasStockCourse(game, slot, bytes)))
      steps.push(...(await aiSteps(game, slot, bytes, remarks)));
  }
  const name = baseName(files[0].path);
  const isEdit = files.every(({ was }) => was);
  const title = `${isEdit ? 'Edit' : 'Save'} ${formatSome(files.map(({ path }) => baseName(path)))}`;
  const { changes, isChangedSince } = await historyOf(game, files[0].path);
  const latest = changes.at(-1);
  const undoes = latest?.kind === 'build' && latest.id === replaces && !isChangedSince ? [latest.id] : [];
  return { title, name, kind: isEdit ? 'edit' : 'build', steps, undoes, ...remarks };
}
