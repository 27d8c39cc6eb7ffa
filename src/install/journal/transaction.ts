// Carries an outcome to the disk so that, stopped anywhere, it can be rolled back or finished
// (docs/formats/install-journal.md). The rename of the new journal is the one moment at which it takes effect.
import { dirname } from 'pathe';
import * as z from 'zod';
import { sameBytes } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { decodeText, encodeJson } from '../../base/text.ts';
import { type FileSystem, readIfPresent } from '../file-system.ts';
import type { Game } from '../game.ts';
import {
  FORMAT_VERSION,
  type Swap,
  formatVersion,
  hash,
  hashesIn,
  inJournalFolder,
  journalPath,
  readJournal,
  readRecord,
  swap,
} from './journal.ts';
import type { Outcome } from './outcome.ts';
import { Contents, storeFolder, storePath } from './store.ts';
import {
  absolutePath,
  freeBackupPath,
  isSetting,
  placeOf,
  readTarget,
  upgradedPath,
  writeSetting,
} from './targets.ts';

/** What to delete from the store, and which folders to remove if they are empty. */
const leftovers = z.object({ contents: z.array(hash), folders: z.array(z.string()) });

const transaction = z.object({
  formatVersion,
  /** That of the journal which it leads to. */
  serial: z.int(),
  title: z.string(),
  swaps: z.array(swap),
  ifDone: leftovers,
  ifRolledBack: leftovers,
});
type Transaction = z.infer<typeof transaction>;

const pendingPath = (game: Game) => inJournalFolder(game, 'pending.json');

/** Beside the file, so that the rename stays on one drive, with an ending that the game does not load. */
const STAGED = '.paddock-new';

const staged = (path: string) => path + STAGED;

async function writeAtomically(fs: FileSystem, path: string, bytes: Uint8Array): Promise<void> {
  await fs.write(staged(path), bytes);
  await fs.rename(staged(path), path);
}

async function stage(game: Game, { path, after }: Swap, contents: Contents): Promise<void> {
  if (after === null || isSetting(path)) return;
  await game.fs.write(staged(absolutePath(game, path)), await contents.get(after));
}

async function swapIn(game: Game, { path, after }: Swap, contents: Contents): Promise<void> {
  if (isSetting(path)) return writeSetting(game, path, await contents.get(after));
  const target = absolutePath(game, path);
  return after === null ? game.fs.remove(target) : game.fs.rename(staged(target), target);
}

async function putInStore(game: Game, hash: string, bytes: Uint8Array): Promise<void> {
  const stored = await readIfPresent(game.fs, storePath(game, hash));
  if (!stored || !sameBytes(stored, bytes)) await writeAtomically(game.fs, storePath(game, hash), bytes);
}

async function expectUnchanged(game: Game, { path, before }: Swap, contents: Contents): Promise<void> {
  const [found, expected] = [await readTarget(game, path), await contents.get(before)];
  if (found && expected ? sameBytes(found, expected) : found === expected) return;
  throw new PaddockError('This changed while Paddock was working.', {
    code: 'journal/changed-meanwhile',
    file: path,
    remedy: 'Close the game and any other tool, then try again.',
  });
}

/** Does not clear up after itself, whether it succeeds or fails: `recover` does. */
export async function commit(game: Game, outcome: Outcome): Promise<void> {
  const { fs } = game;
  const { previous, next, swaps, newFolders, contents } = outcome;
  const [stored, needed] = [hashesIn(previous), hashesIn(next)];
  const wanted = new Set([...needed, ...swaps.flatMap(({ before }) => before ?? [])]);
  const foldersNeeded = new Set(next.folders);
  const pending: Transaction = {
    formatVersion: FORMAT_VERSION,
    serial: next.serial,
    title: outcome.preview.title,
    swaps,
    ifDone: {
      contents: [...new Set([...stored, ...wanted])].filter((hash) => !needed.has(hash)),
      folders: previous.folders.filter((folder) => !foldersNeeded.has(folder)),
    },
    ifRolledBack: { contents: [...wanted].filter((hash) => !stored.has(hash)), folders: newFolders },
  };
  await fs.makeFolder(inJournalFolder(game));
  await fs.makeFolder(storeFolder(game));
  await writeAtomically(fs, pendingPath(game), encodeJson(pending));

  // All that takes space comes before the first game file is touched, so a full disk leaves nothing to restore.
  for (const hash of wanted) if (contents.has(hash)) await putInStore(game, hash, await contents.get(hash));
  for (const folder of newFolders) await fs.makeFolder(absolutePath(game, folder));
  for (const swap of swaps) await stage(game, swap, contents);
  await fs.write(staged(journalPath(game)), encodeJson(next));

  for (const swap of swaps) {
    await expectUnchanged(game, swap, contents);
    await swapIn(game, swap, contents);
  }
  await fs.rename(staged(journalPath(game)), journalPath(game));
}

async function rollBack(game: Game, swaps: readonly Swap[], reporter: Reporter): Promise<void> {
  const contents = new Contents(game);
  for (const { path, before, after } of swaps.toReversed()) {
    if (!isSetting(path)) await game.fs.remove(staged(absolutePath(game, path)));
    const found = contents.add(await readTarget(game, path));
    // What never reached the store was never replaced.
    if (found === before || (before !== null && !(await game.fs.stat(storePath(game, before))))) continue;
    if (found === after || found === null) {
      const reverse = { path, before: found, after: before };
      await stage(game, reverse, contents);
      await swapIn(game, reverse, contents);
    } else if (before !== null && isSetting(path)) {
      const text = decodeText(await contents.get(before));
      reporter.warn(`Something else has changed ${path}, so it stays. It was "${text}".`, {
        code: 'journal/changed-outside',
      });
    } else if (before !== null) {
      const backup = absolutePath(game, await freeBackupPath(game, path));
      await game.fs.makeFolder(dirname(backup));
      await writeAtomically(game.fs, backup, await contents.get(before));
      reporter.warn(
        `Something else has changed ${path}, so it stays. The earlier version is kept as ${backup}.`,
        { code: 'journal/changed-outside' },
      );
    }
  }
}

async function removeHalfWritten(game: Game): Promise<void> {
  for (const folder of [storeFolder(game), inJournalFolder(game)]) {
    const names = (await game.fs.list(folder)).filter((name) => name.endsWith(STAGED));
    for (const name of names) await game.fs.remove(`${folder}/${name}`);
  }
}

/** Files in the store that no journal names may be somebody's only original, so those keep their folder. */
async function removeJournal(game: Game): Promise<void> {
  await game.fs.remove(journalPath(game));
  await game.fs.removeFolder(storeFolder(game));
  await game.fs.removeFolder(inJournalFolder(game));
}

/** Whether a transaction has begun and not ended, so that the folder may be half changed. */
export async function isPending(game: Game): Promise<boolean> {
  return (await game.fs.stat(pendingPath(game))) !== undefined;
}

/** Whether a run may have been stopped before it had cleared up. */
export async function needsRecovery(game: Game): Promise<boolean> {
  if (!(await game.fs.stat(inJournalFolder(game)))) return false;
  const names = await game.fs.list(inJournalFolder(game));
  if (names.some((name) => name.startsWith('pending'))) return true;
  return (await readJournal(game)).changes.length === 0;
}

/** Finishes the pending transaction if it took effect, and otherwise rolls it back. Safe to stop and repeat. */
export async function recover(
  game: Game,
  reporter: Reporter,
): Promise<{ title: string; isDone: boolean } | undefined> {
  const pending = await readRecord(game, pendingPath(game), transaction);
  const journal = await readJournal(game);
  const isDone = pending?.serial === journal.serial;
  await removeHalfWritten(game);
  if (pending) {
    const current = (path: string) => (pending.formatVersion === 1 ? upgradedPath(game, path) : path);
    const swaps = pending.swaps
      .map((each) => ({ ...each, path: current(each.path) }))
      .filter(({ path }) => placeOf(game, path));
    if (!isDone) await rollBack(game, swaps, reporter);
    const { contents, folders } = isDone ? pending.ifDone : pending.ifRolledBack;
    for (const hash of contents) await game.fs.remove(storePath(game, hash));
    for (const folder of folders.flatMap((path) => placeOf(game, current(path)) ?? []).reverse())
      await game.fs.removeFolder(folder);
    await game.fs.remove(pendingPath(game));
  }
  if (journal.changes.length === 0) await removeJournal(game);
  return pending && { title: pending.title, isDone };
}
