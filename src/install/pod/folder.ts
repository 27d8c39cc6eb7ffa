// Where things are in an installed POD (docs/formats/pod.md). Paths start at its `Data` folder.
import { join } from 'pathe';
import { within } from '../../base/error.ts';
import { type Format, type ReadOptions, readNamed } from '../../formats/format.ts';
import { type Game, readGameFile } from '../game.ts';
import { POD_SCRIPTS, isSetAside } from '../../base/file-names.ts';

export const POD_FOLDERS = { circuit: 'Binary/Circuits', car: 'Binary/Voitures', setups: 'Params' } as const;

export const listPath = (name: string): string => `${POD_SCRIPTS}/${name}`;

/** One of the game's lists; nothing if there is no such file. */
export async function readList<T>(
  game: Game,
  name: string,
  format: Format<T>,
  options?: ReadOptions,
): Promise<T | undefined> {
  const bytes = await readGameFile(game, listPath(name));
  return bytes && within({ file: listPath(name) }, () => readNamed(format, { name, bytes }, options));
}

/** Deeper than the game goes. It also ends a loop of links. */
const MOST_LEVELS = 6;

/** The absolute path of every file of the game, Paddock's own aside. */
export async function podFiles({ fs, root }: Game): Promise<string[]> {
  const paths: string[] = [];
  async function visit(folder: string, level: number): Promise<void> {
    for (const name of (await fs.list(folder)).toSorted()) {
      if (isSetAside(name)) continue;
      const path = join(folder, name);
      const info = await fs.stat(path);
      if (info?.kind === 'file') paths.push(path);
      else if (info && level < MOST_LEVELS) await visit(path, level + 1);
    }
  }
  await visit(root, 0);
  return paths;
}
