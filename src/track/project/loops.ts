// The smooth loop that a track is built on, from a project's points or from an outline file.
import { advice, option } from '../../base/advice.ts';
import { Cache } from '../../base/cache.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile, ReadBeside } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { planDistance } from '../../geometry/polyline.ts';
import { type CleanLoop, cleanLoop } from '../centreline/clean.ts';
import { outlinePoint, withHeights } from '../centreline/drawing.ts';
import type { OutlineLap } from '../centreline/outline-lap.ts';
import { readLap } from '../centreline/read-lap.ts';
import { narrowedBetweenLegs, widenedInCorners } from '../outline/assumed-width.ts';
import { styles } from '../outline/styles.ts';
import { withLoneHeightAsHill } from './lone-height.ts';
import type { ProjectLoop } from './project-loop.ts';
import type { LoopOptions, ProjectPoint } from './schema.ts';

/** The road through a project's control points. */
export function designedLoop(
  points: readonly ProjectPoint[],
  { length, style = 'circuit', width, corners }: LoopOptions,
  reporter: Reporter,
): CleanLoop {
  const heights = withLoneHeightAsHill(points);
  const all = points.map((point, i) =>
    outlinePoint(point.x, point.z, heights[i], point.width ?? width ?? styles[style].widthMetres, point.bank),
  );
  const lap = all.filter((point, i) => planDistance(point, all[(i + 1) % all.length]) > 0);
  if (lap.length < 3)
    throw new PaddockError('A lap needs at least three different points.', {
      code: 'outline/too-few-points',
      field: 'points',
      remedy: advice`Add one, or race from the first to the last with ${option('stage')}.`,
    });
  const loop = cleanLoop(lap, { scale: 'designed', length, corners }, reporter);
  const isWidthAssumed = width === undefined && points.every((point) => point.width === undefined);
  return isWidthAssumed ? { ...loop, points: widenedInCorners(loop.points) } : loop;
}

export const isStage = ({ stage, part, endAtFinish = false }: Partial<LoopOptions>): boolean =>
  stage ?? (part !== undefined || endAtFinish);

/** The lap as an outline file or a project's points give it, before it is resized. */
export async function roughLap(
  source: NamedFile | undefined,
  options: LoopOptions,
  reporter: Reporter,
): Promise<OutlineLap> {
  const { points = [], origin } = options;
  const lap: OutlineLap = source
    ? await readLap(source, reporter, options)
    : { points: designedLoop(points, {}, silent).points, scale: 'metres' };
  return origin && lap.scale === 'metres' ? { ...lap, origin: [origin[1], origin[0]] } : lap;
}

function tracedLoop(
  file: NamedFile,
  { points, scale }: OutlineLap,
  { length, width, corners, style = 'circuit' }: LoopOptions,
  reporter: Reporter,
): CleanLoop {
  const loop = within({ file: file.name }, () =>
    cleanLoop(points, { scale, length, width, corners, usualWidth: styles[style].widthMetres }, reporter),
  );
  return loop.isWidthAssumed
    ? { ...loop, points: narrowedBetweenLegs(widenedInCorners(loop.points), reporter) }
    : loop;
}

/** The road that a source shows or, without one, the road through the points. Real heights replace a source's own, but not the points'. */
export async function projectLoop(
  source: NamedFile | undefined,
  options: LoopOptions,
  beside: ReadBeside,
  reporter: Reporter,
  cache = new Cache(),
): Promise<ProjectLoop> {
  const { points = [], map, elevation } = options;
  if (isStage(options))
    return (await import('../stage/project-stage.ts')).projectStage(source, options, beside, reporter, cache);
  if (!source && !map && !elevation) return { ...designedLoop(points, options, reporter), defaults: {} };
  const lap = await roughLap(source, options, reporter);
  if (source && !lap.map && !map && !elevation)
    return { ...tracedLoop(source, lap, options, reporter), defaults: {} };

  const [{ readRealPlace }, { withRealHeights }] = await Promise.all([
    import('../place/real-place.ts'),
    import('../place/road-profile.ts'),
  ]);
  const place = await readRealPlace(lap, options, beside, reporter, cache);
  if (place.isStreet && !options.style)
    reporter.note('The lap is on public roads, so it has the street style.', {
      code: 'map/street-style',
      remedy: advice`${option('style')} chooses another.`,
    });
  const style = options.style ?? (place.isStreet ? 'street' : undefined);
  const levelled = place.elevation ? { ...lap, points: withHeights(lap.points, () => 0) } : lap;
  const loop = source
    ? tracedLoop(source, levelled, { ...options, style }, reporter)
    : designedLoop(points, { ...options, style }, reporter);
  if (place.elevation && points.every(({ height }) => height === undefined))
    loop.points = withRealHeights(loop.points, place.elevation, place, reporter);
  return { ...loop, place, defaults: { style, start: lap.start, title: lap.title } };
}
