// The road of a stage, from a project's points, an outline or a map, before a return road closes it.
import { advice, option } from '../../base/advice.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { pathLength } from '../../geometry/polyline.ts';
import { noScale } from '../centreline/clean.ts';
import { type Points, outlinePoint, resized, withoutRepeats } from '../centreline/drawing.ts';
import type { OutlineLap } from '../centreline/outline-lap.ts';
import { trueToScale } from '../centreline/projection.ts';
import { readDrawing } from '../centreline/read-drawing.ts';
import { styles } from '../outline/styles.ts';
import { titleAmong } from '../place/map-tags.ts';
import { readMap } from '../place/read-map.ts';
import { isSurelyMap } from '../place/recognise.ts';
import { withLoneHeightAsPass } from '../project/lone-height.ts';
import type { LoopOptions, ProjectPoint } from '../project/schema.ts';
import { roadInMap } from './mapped-road.ts';
import { chooseRoad, curveAlong, partOf, thereAndBack, withValuesFilled } from './open-road.ts';

const SHORTEST_METRES = 100;

export interface OpenStage {
  /** The part that is raced, resized by `factor`. */
  points: Points;
  factor: number;
  /** Of the whole road, after resizing. */
  wholeMetres: number;
  isDesigned: boolean;
  /** The same there and back at its real size, for finding its place on Earth. */
  lap: OutlineLap;
}

function designedRoad(points: readonly ProjectPoint[], width = NaN): OutlineLap {
  const heights = withLoneHeightAsPass(points);
  const controls = withoutRepeats(
    points.map(({ x, z, width: own = width, bank = 0 }, i) => outlinePoint(x, z, heights[i], own, bank)),
  );
  return { points: controls.length > 1 ? curveAlong(withValuesFilled(controls)) : controls, scale: 'metres' };
}

async function tracedRoad(file: NamedFile, options: LoopOptions, reporter: Reporter): Promise<OutlineLap> {
  const map = isSurelyMap(file) ? await readMap(file) : undefined;
  const drawing = map ? roadInMap(map, options, reporter) : await readDrawing(file, reporter);
  const road = trueToScale({ points: chooseRoad(drawing, map ? {} : options, reporter) }, drawing.origin);
  const title = map && titleAmong([drawing.strokes[0].name]);
  return { ...road, points: withValuesFilled(road.points), scale: drawing.scale, map, title };
}

/** `length` is that of the whole road, of which `part` then takes a piece. */
function stageOn(road: OutlineLap, isDesigned: boolean, { length, part, origin }: LoopOptions): OpenStage {
  if (road.scale === 'none' && !length) throw noScale();
  const factor = length ? length / pathLength(road.points) : 1;
  const points = road.points.length > 1 ? partOf(resized(road.points, factor), part) : road.points;
  const metres = pathLength(points);
  if (metres < SHORTEST_METRES - 1)
    throw new PaddockError(
      `The stage is only ${formatNumber(metres)} m long, and needs ${SHORTEST_METRES} m.`,
      {
        code: 'stage/too-short',
        remedy: advice`If the road is not in metres, give its length, as in ${option('length', 3000)}.`,
      },
    );
  const lap: OutlineLap = {
    ...road,
    points: resized(thereAndBack(points), 1 / factor),
    origin: road.origin ?? (origin && [origin[1], origin[0]]),
  };
  return { points, factor, wholeMetres: factor * pathLength(road.points), isDesigned, lap };
}

/** The stage that a source shows or, without one, the stage through the points. */
export async function readStage(
  source: NamedFile | undefined,
  options: LoopOptions,
  reporter: Reporter,
): Promise<OpenStage> {
  const { points = [], width, style = 'circuit' } = options;
  if (source)
    return within({ file: source.name }, async () =>
      stageOn(await tracedRoad(source, options, reporter), false, options),
    );
  const hasWidths = points.some((point) => point.width !== undefined);
  return stageOn(designedRoad(points, width ?? (hasWidths ? styles[style].widthMetres : NaN)), true, options);
}
