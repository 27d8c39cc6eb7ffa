// What the car commands share: finding the source, and showing the result.
import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { figure } from '../base/words.ts';
import type { LevelSummary } from '../car/body/levels.ts';
import { checkedCarOptions } from '../car/project.ts';
import { CAR_PROJECT_FILE, type CarSource, readCarSource } from '../car/source.ts';
import { kindOf, readInput } from '../node/files.ts';
import { aligned } from './terminal.ts';

/** A model, a project or a project's folder, with the command's options laid over it. */
export async function sourceFrom(path: string, flags: object): Promise<CarSource> {
  return readCarSource(await readInput(await projectOrModel(path)), checkedCarOptions(flags));
}

export const projectOrModel = async (path: string): Promise<string> =>
  (await kindOf(path)) === 'folder' ? join(path, CAR_PROJECT_FILE) : path;

export function levelsText(levels: readonly LevelSummary[]): string {
  const rows = [
    ['Level of detail', ...levels.map((_, lod) => String(lod))],
    ['Vertices', ...levels.map(({ vertices }) => figure(vertices))],
    ['Triangles', ...levels.map(({ triangles }) => figure(triangles))],
    ['Skin', ...levels.map(({ isBaked }) => (isBaked ? 'baked' : 'own'))],
    ['Unlike the model', ...levels.map(({ difference }) => `${Math.round(100 * difference)}%`)],
  ];
  return aligned(rows, '  ');
}

export function pngPath(path: string): string {
  if (/\.png$/i.test(path)) return path;
  throw new InvalidArgumentError('Give a name that ends in .png.');
}
