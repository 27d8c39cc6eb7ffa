import { basename, extname } from 'pathe';
import { sameName } from '../../base/files.ts';
import type { Game } from '../game.ts';
import { BACKUP_FOLDER } from '../names.ts';
import { absolutePath } from './targets.ts';

/** A game path for a copy of `path` that replaces no earlier copy, nor any of those `taken`. */
export async function freeBackupPath(
  game: Game,
  path: string,
  taken: readonly string[] = [],
): Promise<string> {
  const extension = extname(path);
  for (let number = 1; ; number++) {
    const backup = `${BACKUP_FOLDER}/${basename(path, extension)}.${number}${extension}`;
    const isTaken = taken.some((other) => sameName(other, backup));
    if (!isTaken && !(await game.fs.stat(absolutePath(game, backup)))) return backup;
  }
}
