// The smooth loop that a track is built on, from a project's points or from an outline file.
import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { planDistance } from '../../geometry/polyline.ts';
import { type CleanLoop, cleanLoop } from '../centreline/clean.ts';
import { DEFAULT_WIDTH_METRES } from '../centreline/dimensions.ts';
import { outlinePoint } from '../centreline/drawing.ts';
import { readLap } from '../centreline/read-lap.ts';
import { narrowedBetweenLegs } from '../outline/narrowing.ts';
import type { ProjectPoint, TrackProject } from './schema.ts';

/** The road through a project's control points. */
export function designedLoop(
  points: readonly ProjectPoint[],
  { length, width = DEFAULT_WIDTH_METRES }: Pick<TrackProject, 'length' | 'width'>,
  reporter: Reporter,
): CleanLoop {
  const all = points.map((point) =>
    outlinePoint(point.x, point.z, point.height, point.width ?? width, point.bank),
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
  { line, join, length, width }: Pick<TrackProject, 'line' | 'join' | 'length' | 'width'>,
  reporter: Reporter,
): Promise<CleanLoop> {
  const { points, scale } = await readLap(file, reporter, { line, join });
  const loop = within({ file: file.name }, () => cleanLoop(points, { scale, length, width }, reporter));
  return loop.isWidthAssumed ? { ...loop, points: narrowedBetweenLegs(loop.points, reporter) } : loop;
}
