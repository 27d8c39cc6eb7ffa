// A project's stage, in its real place if it has one.
import type { Cache } from '../../base/cache.ts';
import { within } from '../../base/error.ts';
import type { NamedFile, ReadBeside } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { column, loopLength, nearestIndex, withColumn } from '../../geometry/polyline.ts';
import { mix } from '../../geometry/scalar.ts';
import { Column } from '../centreline/drawing.ts';
import type { Elevation } from '../place/elevation.ts';
import { type RealPlace, readRealPlace } from '../place/real-place.ts';
import { withRealHeights } from '../place/road-profile.ts';
import type { TrackProject } from '../project/schema.ts';
import { thereAndBack } from './open-road.ts';
import { type StageOptions, readStage } from './read-stage.ts';
import { type StageLoop, stageLoop } from './stage-lap.ts';

/** The stage's heights are found on their own, so that whatever the return road crosses cannot change them. */
function onTheLand({ loop, ends }: StageLoop, elevation: Elevation, place: RealPlace, reporter: Reporter) {
  const { points } = loop;
  const finish = nearestIndex(points, [ends[1][0], 0, ends[1][1]]);
  const [stage, lap] = [
    withRealHeights(thereAndBack(points.slice(0, finish + 1)), elevation, place, reporter),
    withRealHeights(points, elevation, place, silent),
  ].map((each) => column(each, Column.height));
  const [atFinish, atStart] = [finish, 0].map((i) => stage[i] - lap[i]);
  const heights = lap.map((height, i) =>
    i <= finish ? stage[i] : height + mix(atFinish, atStart, (i - finish) / (points.length - finish)),
  );
  return withColumn(points, Column.height, heights);
}

export async function projectStage(
  source: NamedFile | undefined,
  options: StageOptions & Pick<TrackProject, 'map' | 'elevation'>,
  beside: ReadBeside,
  reporter: Reporter,
  cache: Cache,
) {
  const road = await readStage(source, options, reporter);
  const length = road.factor * loopLength(road.lap.points);
  const place =
    (road.lap.map ?? options.map ?? options.elevation)
      ? await readRealPlace(road.lap, { ...options, length }, beside, reporter, cache)
      : undefined;
  const elevation = options.points?.some(({ height }) => height !== undefined) ? undefined : place?.elevation;
  const stage = within({ file: source?.name }, () =>
    stageLoop(road, options, reporter, elevation && ((east, north) => elevation.heightAt(east, north))),
  );
  const { loop, ends, style } = stage;
  const points = place && elevation ? onTheLand(stage, elevation, place, reporter) : loop.points;
  return { ...loop, points, ends, place, defaults: { style, title: road.lap.title } };
}
