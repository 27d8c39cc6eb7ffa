import { extensionOf } from '../../base/files.ts';
import type { Game } from '../game.ts';
import { ghostRenames } from '../ghosts.ts';
import type { Effect, Plan } from '../plan.ts';
import type { Content, Swap } from './journal.ts';
import type { Contents } from './store.ts';
import { journalledPath, keyOf, readTarget } from './targets.ts';

/**
 * Sets aside or brings back the ghosts and records of the tracks and cars that `planned` changes. They follow
 * from the folder's contents and have no layers, so they come out the same whatever the order of undoing.
 */
export async function ghostSwaps(game: Game, plan: Plan, planned: readonly Swap[], contents: Contents) {
  const newFiles = new Map<string, Uint8Array | undefined>();
  for (const { path, after } of planned) {
    if (!path.includes('/') && ['.trk', '.car'].includes(extensionOf(path)))
      newFiles.set(keyOf(path), await contents.get(after));
  }
  const swaps = new Map<string, Swap>();
  const effects: Effect[] = [];
  async function put(path: string, after: Content) {
    swaps.set(keyOf(path), { path, before: contents.add(await readTarget(game, path)), after });
  }
  for (const rename of newFiles.size > 0 || plan.kind === 'fix' ? await ghostRenames(game, newFiles) : []) {
    const [from, to] = [await journalledPath(game, rename.from), await journalledPath(game, rename.to)];
    if (planned.some(({ path }) => [keyOf(from), keyOf(to)].includes(keyOf(path)))) continue;
    await put(to, contents.add(rename.bytes));
    await put(from, null);
    const { isReturning, why } = rename;
    effects.push(isReturning ? { path: to, action: 'restore', why } : { path: from, action: 'keep', why });
  }
  return { swaps: [...swaps.values()].filter(({ before, after }) => before !== after), effects };
}
