// What the car commands share: finding the source, and showing the result.
import { join } from 'node:path';
import { formatNumber } from '../base/words.ts';
import type { LevelSummary } from '../car/body/levels.ts';
import { checkedCarOptions } from '../car/project.ts';
import { CAR_PROJECT_FILE, type CarSource, readCarSource } from '../car/source.ts';
import { kindOf, readInput } from '../node/files.ts';
import type { Result } from './command.ts';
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
    ['Vertices', ...levels.map(({ vertices }) => formatNumber(vertices))],
    ['Triangles', ...levels.map(({ triangles }) => formatNumber(triangles))],
    ['Skin', ...levels.map(({ isBaked }) => (isBaked ? 'baked' : 'own'))],
    ['Unlike the model', ...levels.map(({ difference }) => `${Math.round(100 * difference)}%`)],
  ];
  return aligned(rows, '  ');
}

/** Where a picture of a car goes: `NAME-kind.png`, since `NAME.png` may well be its model's texture. */
export const pictureBeside = (car: string, kind: string): string => car.replace(/(\.car)?$/i, `-${kind}.png`);

export const levelsResult = ({ path: car, levels }: { path: string; levels: LevelSummary[] }): Result => ({
  json: { car, levels },
  text: [levelsText(levels), `Wrote ${car}.`],
});
