import { action, advice } from '../base/advice.ts';
import { PaddockError, within } from '../base/error.ts';
import { sameName, stemOf } from '../base/files.ts';
import { formatList } from '../base/words.ts';
import { type Game, readGameFile, withListingsKept } from './game.ts';
import { type Change, type TrackedFile, byPath, readJournal } from './journal/journal.ts';
import { editsIn, withoutChanges } from './journal/layers.ts';
import { Contents, hashIn } from './journal/store.ts';
import { journalledPath, keyOf, readTarget, shownPath } from './journal/targets.ts';
import type { Plan } from './plan.ts';

/** The changes in force, oldest first. */
export async function listChanges(game: Game): Promise<Change[]> {
  return (await readJournal(game)).changes;
}

/** The journal's record of a file, if Paddock has changed it. */
export async function recordOf(game: Game, path: string): Promise<TrackedFile | undefined> {
  return byPath((await readJournal(game)).files).get(keyOf(await journalledPath(game, path)));
}

/** A file as it was before Paddock first changed it; the present file if Paddock has not. */
export async function readOriginal(game: Game, path: string): Promise<Uint8Array | undefined> {
  const tracked = await recordOf(game, path);
  if (!tracked) return readGameFile(game, path);
  return within({ file: path }, () => new Contents(game).get(tracked.original));
}

/** The edits that a file shows, oldest first, once the changes `without` are taken back. */
export async function editsInForce(game: Game, path: string, without: readonly number[] = []) {
  const layers = (await recordOf(game, path))?.layers ?? [];
  return editsIn(withoutChanges(layers, new Set(without)).left);
}

export interface FileHistory {
  /** Those that touch the file, oldest first. None if Paddock has left it alone. */
  changes: Change[];
  /** The last of them to write the whole file. */
  writtenBy?: Change;
  /** Whether something else has changed the file since Paddock last wrote it. */
  isChangedSince: boolean;
}

/** The journal, read once, for questions about many files. */
export interface History {
  /** In force, oldest first. */
  changes: Change[];
  /** Of all that they touch. */
  paths: string[];
  of(path: string): Promise<FileHistory>;
}

export async function readHistory(given: Game): Promise<History> {
  const game = withListingsKept(given);
  const { files, changes } = await readJournal(game);
  const records = byPath(files);
  const byId = new Map<number | null | undefined, Change>(changes.map((change) => [change.id, change]));
  return {
    changes,
    paths: files.map(({ path }) => shownPath(game, path)),
    async of(gamePath) {
      const path = await journalledPath(game, gamePath);
      const tracked = records.get(keyOf(path));
      if (!tracked) return { changes: [], isChangedSince: false };
      const { layers, current } = tracked;
      const bytes = await readTarget(game, path);
      return {
        changes: [...new Set(layers.flatMap(({ change }) => byId.get(change) ?? []))],
        writtenBy: byId.get(layers.findLast(({ action }) => action === 'write')?.change),
        isChangedSince: (bytes ? hashIn(game, bytes) : null) !== current || layers.at(-1)?.change === null,
      };
    },
  };
}

export async function historyOf(game: Game, path: string): Promise<FileHistory> {
  return (await readHistory(game)).of(path);
}

/** The plan that takes these changes back. */
export function planTakingBack(title: string, changes: readonly Change[]): Plan {
  return { title, name: title, kind: 'undo', steps: [], undoes: changes.map(({ id }) => id) };
}

/** Takes back the change with this id, or all that the latest plan did. */
export async function planUndo(game: Game, id?: number): Promise<Plan> {
  const changes = await listChanges(game);
  const latest = changes.at(-1)?.plan.serial;
  const chosen = changes.filter((change) =>
    id === undefined ? change.plan.serial === latest : change.id === id,
  );
  if (chosen.length > 0) {
    const title = `Undo ${formatList(chosen.map(({ title }) => `"${title}"`))}`;
    return { ...planTakingBack(title, chosen), bringsBack: true };
  }
  if (changes.length === 0)
    throw new PaddockError('There is nothing to undo in this game folder.', { code: 'undo/nothing' });
  throw new PaddockError(`There is no change number ${id}.`, {
    code: 'undo/no-such-change',
    remedy: advice`${action('status')} lists them.`,
  });
}

/** Takes back every change with this name, or else all that came in the pack of this name. */
export async function planUninstall(game: Game, name: string): Promise<Plan> {
  const changes = await listChanges(game);
  const matches = [name, stemOf(name)].flatMap((wanted) => [
    changes.filter((change) => sameName(change.name, wanted)),
    changes.filter((change) => sameName(change.plan.name, wanted)),
  ]);
  const named = matches.find((each) => each.length > 0);
  if (named)
    return planTakingBack(`Uninstall ${formatList([...new Set(named.map((each) => each.name))])}`, named);
  const names = [...new Set(changes.map((change) => `"${change.name}"`))];
  throw new PaddockError(`Paddock has installed nothing called "${name}" here.`, {
    code: 'undo/not-installed',
    remedy: names.length > 0 ? `Choose ${formatList(names, 'or')}.` : undefined,
  });
}

export async function planUninstallAll(game: Game): Promise<Plan> {
  return planTakingBack('Take back every change', await listChanges(game));
}
