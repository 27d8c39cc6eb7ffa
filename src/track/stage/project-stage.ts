// A project's stage, in its real place if it has one.
import type { Cache } from '../../base/cache.ts';
import { within } from '../../base/error.ts';
import type { NamedFile, ReadBeside } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { column, loopLength } from '../../geometry/polyline.ts';
import { mix } from '../../geometry/scalar.ts';
import { Column, type Points, withHeights } from '../centreline/drawing.ts';
import type { Elevation } from '../place/elevation.ts';
import { type RealPlace, readRealPlace } from '../place/real-place.ts';
import { withRealHeights } from '../place/road-profile.ts';
import type { ProjectLoop } from '../project/project-loop.ts';
import type { LoopOptions } from '../project/schema.ts';
import { thereAndBack } from './open-road.ts';
import { readStage } from './read-stage.ts';
import { stageLoop } from './stage-lap.ts';

/** The stage's heights are found on their own, so that whatever the return road crosses cannot change them. */
function withRealStageHeights(
  points: Points,
  finish: number,
  elevation: Elevation,
  place: RealPlace,
  reporter: Reporter,
) {
  const [stage, lap] = [
    withRealHeights(thereAndBack(points.slice(0, finish + 1)), elevation, place, reporter),
    withRealHeights(points, elevation, place, silent),
  ].map((each) => column(each, Column.height));
  const [atFinish, atStart] = [finish, 0].map((i) => stage[i] - lap[i]);
  return withHeights(points, (_, i) =>
    i <= finish ? stage[i] : lap[i] + mix(atFinish, atStart, (i - finish) / (points.length - finish)),
  );
}

export async function projectStage(
  source: NamedFile | undefined,
  options: LoopOptions,
  beside: ReadBeside,
  reporter: Reporter,
  cache: Cache,
): Promise<ProjectLoop> {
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
  if (place && elevation)
    stage.points = withRealStageHeights(stage.points, stage.finish, elevation, place, reporter);
  return { ...stage, place, wholeMetres: road.wholeMetres };
}
