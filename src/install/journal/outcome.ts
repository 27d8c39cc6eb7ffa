import { dirname } from 'pathe';
import { type Game, locate, withListingsKept } from '../game.ts';
import { migratePatches } from '../patching/migrate.ts';
import type { Effect, Plan, Preview } from '../plan.ts';
import { Draft, type Touched, isOurs } from './draft.ts';
import { ghostSwaps } from './ghost-swaps.ts';
import { expectGameClosed, problemWith } from './preconditions.ts';
import { type Change, type Journal, type Swap, type TrackedFile, readJournal } from './journal.ts';
import { Contents } from './store.ts';
import { absolutePath, isSetting, journalledPath, keyOf, shownPath } from './targets.ts';
import { removedNote } from './removed.ts';
import { bringBack, lostLayers, reachable } from './replaced.ts';
import { followUserFolder } from './user-folder.ts';

/** The result of a plan, computed in memory. */
export interface Outcome {
  preview: Preview;
  previous: Journal;
  next: Journal;
  swaps: Swap[];
  /** Parents first. */
  newFolders: string[];
  contents: Contents;
}

/** Adds each part of the plan to the draft, as a change numbered from `serial`. */
async function addParts(game: Game, draft: Draft, plan: Plan, serial: number): Promise<Change[]> {
  const parts = [plan, ...(plan.parts ?? [])].filter(({ steps }) => steps.length > 0);
  const changes: Change[] = [];
  for (const { name, kind, title, steps } of parts) {
    const id = serial + changes.length;
    const change: Change = {
      id,
      name,
      kind,
      title,
      time: Date.now(),
      plan: { serial, name: plan.name },
      folders: [],
    };
    for (const step of steps) {
      if (step.action === 'folder') change.folders.push(await journalledPath(game, step.path));
      else if (step.action === 'share') await draft.share(step.path, change);
      else await draft.add(step, change);
    }
    changes.push(change);
  }
  return changes;
}

/** Backups come first, so that they are in place before what they save is replaced. */
function swapsOf({ backups, touched }: Draft): Swap[] {
  return [
    ...backups.map(({ path, content, isThere }) => ({
      path,
      before: isThere ? content : null,
      after: content,
    })),
    ...[...touched].map(([{ path, current }, { found }]) => ({ path, before: found, after: current })),
  ].filter(({ before, after }) => before !== after);
}

async function missingFolders(game: Game, wanted: readonly string[]): Promise<string[]> {
  const missing = new Set<string>();
  const visit = async (folder: string): Promise<void> => {
    if (folder === dirname(folder) || (await game.fs.stat(folder))) return;
    await visit(dirname(folder));
    missing.add(await journalledPath(game, folder));
  };
  for (const path of new Set(wanted)) await visit(await locate(game, absolutePath(game, path)));
  return [...missing];
}

/** `a/b/c` gives `a`, `a/b` and itself. */
const leadingPaths = (path: string) =>
  path.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));

/** The journal without the files, changes and folders of which nothing is left. */
function pruned(journal: Journal): Journal {
  const files = journal.files.filter(isOurs);
  const active = new Set(files.flatMap(({ layers }) => layers.map(({ change }) => change)));
  const changes = journal.changes.filter(({ id, folders }) => active.has(id) || folders.length > 0);
  const paths = [...files.map(({ path }) => path), ...changes.flatMap(({ folders }) => folders)];
  const inUse = new Set(paths.map(keyOf).flatMap(leadingPaths));
  const folders = [...new Set(journal.folders)].filter((folder) => inUse.has(keyOf(folder)));
  return { ...journal, changes, files, folders };
}

function actionOn({ original, current, layers }: TrackedFile, { found }: Touched): Effect['action'] {
  if (current === null) return 'remove';
  if (current === original) return 'restore';
  if (found === null) return 'add';
  return layers.at(-1)?.action === 'write' ? 'replace' : 'change';
}

function effectsOf({ touched, backups }: Draft, folders: readonly string[]): Effect[] {
  const changed = [...touched].filter(([file, { found }]) => file.current !== found);
  return [
    ...changed.map(([file, how]) => ({
      path: file.path,
      action: actionOn(file, how),
      why: [...new Set(how.reasons)].join('; '),
    })),
    ...folders.map((path) => ({ path, action: 'folder' as const, why: '' })),
    ...backups.map(({ path, why }) => ({ path, action: 'keep' as const, why })),
  ];
}

/** Works a plan out against the folder as it is now. Nothing is written. */
export async function workOut(given: Game, plan: Plan): Promise<Outcome> {
  const game = withListingsKept(given);
  const undoes = new Set(plan.undoes);
  const { title, conflicts = [], notes = [], warnings = [] } = plan;
  const previous = await readJournal(game);
  const migrated = await migratePatches(previous, new Contents(game));
  const draft = new Draft(game, migrated);
  const replaces = plan.kind === 'league' && undoes.size > 0;
  await draft.takeBack(undoes, plan.kind === 'undo' || replaces);
  const lost = replaces ? lostLayers(migrated.files, [...draft.files.values()]) : [];
  const returning = previous.replaced?.filter(({ by }) => plan.bringsBack && undoes.has(by)) ?? [];
  for (const each of returning) await bringBack(game, draft, each, previous.changes);
  const returned = returning.flatMap(({ changes }) => changes);
  const added = await addParts(game, draft, plan, previous.serial + 1);
  await followUserFolder(game, draft);
  const own = swapsOf(draft);
  const ghosts = await ghostSwaps(game, plan, own, draft.contents);
  const swaps = [...own, ...ghosts.swaps];

  await expectGameClosed(game, swaps);
  const problem = await problemWith(game, swaps);
  // Going back to how things were must always be possible.
  if (problem && plan.kind !== 'undo') throw problem;
  if (problem) draft.warnings.push({ code: problem.code, text: problem.problem, remedy: problem.advice });

  const asked = added.flatMap(({ folders }) => folders);
  const parents = swaps.flatMap(({ path, after }) =>
    after && !isSetting(path) ? [dirname(absolutePath(game, path))] : [],
  );
  const newFolders = await missingFolders(game, [...parents, ...asked]);
  const next = pruned({
    ...previous,
    serial: previous.serial + Math.max(added.length, 1),
    changes: [...previous.changes.filter(({ id }) => !undoes.has(id)), ...returned, ...added].sort(
      (a, b) => a.id - b.id,
    ),
    files: [...draft.files.values()],
    folders: [...previous.folders, ...newFolders],
  });
  const ended = previous.changes.filter((change) => !next.changes.includes(change));
  const replacement = replaces ? [{ by: previous.serial + 1, changes: ended, files: lost }] : [];
  next.replaced = reachable([...(previous.replaced ?? []), ...replacement], next.changes);
  const shownFolders = newFolders.filter((folder) => asked.includes(folder));
  const effects = [...effectsOf(draft, shownFolders), ...ghosts.effects];
  const preview = {
    title,
    effects: effects.map((effect) => ({ ...effect, path: shownPath(game, effect.path) })),
    undone: ended.map((change) => change.title),
    conflicts: [...conflicts, ...draft.conflicts],
    notes: [
      ...notes,
      ...returned.map(({ title }) => ({ code: 'undo/returns', text: `"${title}" is in force again.` })),
      ...removedNote(game, draft.backups),
    ],
    warnings: [...new Map([...warnings, ...draft.warnings].map((each) => [each.text, each])).values()],
  };
  // A league that only takes its own place changes nothing.
  const isRepeat =
    replaces &&
    ended.every((change) => change.title === title) &&
    [...draft.touched].every(([{ current }, { found }]) => current === found);
  if (isRepeat) Object.assign(preview, { effects: [], undone: [], notes });
  return { preview, previous, next, swaps, newFolders, contents: draft.contents };
}
