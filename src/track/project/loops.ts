// The smooth loop that a track is built on, from a project's points or from an outline file.
import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { loopDistances, planDistance } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { largest } from '../../geometry/series.ts';
import { type CleanLoop, cleanLoop } from '../centreline/clean.ts';
import { outlinePoint } from '../centreline/drawing.ts';
import { readLap } from '../centreline/read-lap.ts';
import { narrowedBetweenLegs } from '../outline/narrowing.ts';
import { styles } from '../outline/styles.ts';
import type { ProjectPoint, TrackProject } from './schema.ts';

const HILL_GRADE = 0.06;

/** One height among points without any would only lift the whole lap, so the road is put at 0 some way to each side of it. */
function withLoneHeightAsHill(points: readonly ProjectPoint[]): (number | undefined)[] {
  const heights = points.map(({ height }) => height);
  const top = heights.findIndex((height) => height !== undefined);
  if (top < 0 || top !== heights.findLastIndex((height) => height !== undefined)) return heights;
  const distances = loopDistances(points.map(({ x, z }) => [x, 0, z]));
  const lap = distances[points.length];
  const away = points.map((_, i) => Math.abs(wrap(distances[i] - distances[top] + lap / 2, lap) - lap / 2));
  const foot = Math.min(largest(away), Math.abs(heights[top] ?? 0) / HILL_GRADE);
  return heights.map((height, i) => height ?? (away[i] >= foot ? 0 : undefined));
}

/** The road through a project's control points. */
export function designedLoop(
  points: readonly ProjectPoint[],
  {
    length,
    style = 'circuit',
    width = styles[style].widthMetres,
  }: Pick<TrackProject, 'length' | 'style' | 'width'>,
  reporter: Reporter,
): CleanLoop {
  const heights = withLoneHeightAsHill(points);
  const all = points.map((point, i) =>
    outlinePoint(point.x, point.z, heights[i], point.width ?? width, point.bank),
  );
  const lap = all.filter((point, i) => planDistance(point, all[(i + 1) % all.length]) > 0);
  if (lap.length < 3)
    throw new PaddockError('A lap needs at least three different points.', {
      code: 'outline/too-few-points',
      field: 'points',
    });
  return cleanLoop(lap, { scale: 'designed', length }, reporter);
}

/** The road that an outline file shows. */
export async function tracedLoop(
  file: NamedFile,
  {
    line,
    join,
    length,
    width,
    style = 'circuit',
  }: Pick<TrackProject, 'line' | 'join' | 'length' | 'width' | 'style'>,
  reporter: Reporter,
): Promise<CleanLoop> {
  const { points, scale } = await readLap(file, reporter, { line, join });
  const loop = within({ file: file.name }, () =>
    cleanLoop(points, { scale, length, width, usualWidth: styles[style].widthMetres }, reporter),
  );
  return loop.isWidthAssumed ? { ...loop, points: narrowedBetweenLegs(loop.points, reporter) } : loop;
}
