import { baseName } from '../base/files.ts';
import type { Game } from './game.ts';
import { historyOf } from './history.ts';
import type { Plan } from './plan.ts';

/** The plan for a file that a command saves into a game folder: its edit of that file, or a new build. */
export async function planSave(game: Game, path: string, bytes: Uint8Array, isEdit: boolean): Promise<Plan> {
  const name = baseName(path);
  if (isEdit)
    return { title: `Edit ${name}`, name, kind: 'edit', steps: [{ action: 'rewrite', path, bytes }] };
  const { changes, isChangedSince } = await historyOf(game, path);
  // A build replaces the one before it, or `--watch` would fill the store.
  const undoes = changes
    .slice(-1)
    .flatMap(({ id, kind }) => (kind === 'build' && !isChangedSince ? [id] : []));
  return { title: `Save ${name}`, name, kind: 'build', steps: [{ action: 'write', path, bytes }], undoes };
}
