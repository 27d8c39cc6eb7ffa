// From an open road to the loop that a track is built on.
import { advice, option } from '../../base/advice.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { figure } from '../../base/words.ts';
import { column, loopCurvatures, nearestIndex, pathLength, withColumn } from '../../geometry/polyline.ts';
import { mix, smoothStep } from '../../geometry/scalar.ts';
import { blurred, dilated, rangeOf } from '../../geometry/series.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import { type CleanLoop, cleanLoop, noScale, resized } from '../centreline/clean.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { Column, type Drawing, type Points, outlinePoint, withoutRepeats } from '../centreline/drawing.ts';
import { trueToScale } from '../centreline/projection.ts';
import { readDrawing } from '../centreline/read-drawing.ts';
import type { OutlineLap } from '../centreline/read-lap.ts';
import { type StyleName, styles } from '../outline/styles.ts';
import { mapFormatOf } from '../place/recognise.ts';
import { withLoneHeightAsPass } from '../project/lone-height.ts';
import type { ProjectPoint, TrackProject } from '../project/schema.ts';
import { chooseRoad, curveAlong, partOf, piece, withValuesFilled } from './open-road.ts';
import { returnRoad } from './return-road.ts';

const SHORTEST_METRES = 100;
const HAIRPIN_WIDTH_METRES = 11;
const RETURN_WIDTH_METRES = 8;
/** A road that climbs this many metres, and this share of its length, is a mountain road. */
const MOUNTAIN = { metres: 60, grade: 0.04 };

type StageOptions = Pick<
  TrackProject,
  'points' | 'line' | 'join' | 'length' | 'width' | 'style' | 'part' | 'origin'
>;
type Road = Omit<Drawing, 'strokes'> & { points: Points };

export interface StageLoop {
  /** It begins with the stage, and the return road follows. */
  loop: CleanLoop;
  /** The same before it was resized or smoothed. */
  lap: OutlineLap;
  /** The first and the last place of the stage, in the order of its points. */
  ends: [Vec2, Vec2];
  style?: StyleName;
}

function designedRoad(points: readonly ProjectPoint[], width = NaN): Road {
  const heights = withLoneHeightAsPass(points);
  const controls = withoutRepeats(
    points.map(({ x, z, width: own = width, bank = 0 }, i) => outlinePoint(x, z, heights[i], own, bank)),
  );
  return { points: controls.length > 1 ? curveAlong(withValuesFilled(controls)) : controls, scale: 'metres' };
}

async function tracedRoad(file: NamedFile, options: StageOptions, reporter: Reporter): Promise<Road> {
  if (mapFormatOf(file) && !file.name.toLowerCase().endsWith('json'))
    throw new PaddockError('A map does not say where a stage starts and finishes.', {
      code: 'stage/from-map',
      remedy: advice`Build from a GPX or KML line of the road, and give this as ${option('map')}.`,
    });
  const drawing = await readDrawing(file, reporter);
  const road = trueToScale({ points: chooseRoad(drawing, options, reporter) }, drawing.origin);
  return { ...road, points: withValuesFilled(road.points), scale: drawing.scale };
}

function styleFor(stage: Points, reporter: Reporter): StyleName | undefined {
  const climb = rangeOf(column(stage, Column.height));
  if (!(climb >= Math.max(MOUNTAIN.metres, MOUNTAIN.grade * pathLength(stage)))) return undefined;
  reporter.note(`The stage rises or falls ${figure(climb)} m, so it has the mountain style.`, {
    code: 'stage/mountain-style',
    remedy: advice`${option('style')} chooses another.`,
  });
  return 'mountain';
}

/** Cars need more road in a hairpin, as on a real pass. */
function withWideHairpins(loop: Points): Points {
  const tightness = loopCurvatures(loop).map((bend) => smoothStep(1 / 35, 1 / 15, Math.abs(bend)));
  const shares = blurred(dilated(tightness, 7), 4);
  const widths = column(loop, Column.width).map((width, i) =>
    mix(width, Math.max(width, HAIRPIN_WIDTH_METRES), shares[i]),
  );
  return withColumn(loop, Column.width, widths);
}

/** `finish` is the last point of the stage. Each end keeps its own width for a while. */
function withNarrowReturn(loop: Points, finish: number) {
  const widths = column(loop, Column.width).map((width, i) => {
    const share = smoothStep(200, 300, SPACING_METRES * Math.min(i - finish, loop.length - i));
    return mix(width, Math.min(width, RETURN_WIDTH_METRES), share);
  });
  return withColumn(loop, Column.width, widths);
}

/** `length` is that of the whole road, of which `part` then takes a piece. */
function closed(road: Road, isDesigned: boolean, options: StageOptions, reporter: Reporter): StageLoop {
  const { length, part, origin } = options;
  if (road.scale === 'none' && !length) throw noScale();
  const factor = length ? length / pathLength(road.points) : 1;
  const whole = road.points.length > 1 ? partOf(resized(road.points, factor), part) : road.points;
  const metres = pathLength(whole);
  if (metres < SHORTEST_METRES - 1)
    throw new PaddockError(`The stage is only ${figure(metres)} m long, and needs ${SHORTEST_METRES} m.`, {
      code: 'stage/too-short',
      remedy: advice`If the road is not in metres, give its length, as in ${option('length', 3000)}.`,
    });
  const { trimmed, back } = returnRoad(whole);
  const stage = piece(whole, trimmed[0], metres - trimmed[1]);
  trimmed.forEach((lost, end) => {
    if (lost > 0)
      reporter.note(
        `The ${end ? 'last' : 'first'} ${figure(lost)} m of the road are left out, to make room beyond that end.`,
        {
          code: 'stage/end-moved',
        },
      );
  });

  const style = options.style ?? styleFor(stage, reporter);
  const points = [...stage, ...back];
  const scale = road.scale === 'none' ? 'metres' : road.scale;
  const loop = cleanLoop(
    points,
    {
      scale: isDesigned ? 'designed' : scale,
      width: isDesigned ? undefined : options.width,
      usualWidth: styles[style ?? 'circuit'].widthMetres,
      recorded: stage,
    },
    reporter,
  );
  const finish = nearestIndex(loop.points, stage[stage.length - 1]);
  const [stageMetres, backMetres] = [finish, loop.points.length - finish].map((steps) =>
    figure(steps * SPACING_METRES),
  );
  reporter.note(`The stage is ${stageMetres} m long, and a return road of ${backMetres} m closes the lap.`, {
    code: 'stage/closed',
  });
  const placed = origin && scale === 'metres' ? ([origin[1], origin[0]] as Vec2) : road.origin;
  return {
    loop: {
      ...loop,
      points: withNarrowReturn(loop.isWidthAssumed ? withWideHairpins(loop.points) : loop.points, finish),
      factor,
      isUnscaled: road.scale === 'none',
    },
    lap: { points: resized(points, 1 / factor), scale: road.scale, origin: placed, gap: 0, laps: 1 },
    ends: [loop.points[0], loop.points[finish]].map(([x, , z]) => [x, z]) as [Vec2, Vec2],
    style,
  };
}

/** The stage that a source shows or, without one, the stage through the points. */
export async function stageLoop(
  source: NamedFile | undefined,
  options: StageOptions,
  reporter: Reporter,
): Promise<StageLoop> {
  const { points = [], width, style = 'circuit' } = options;
  if (source)
    return within({ file: source.name }, async () =>
      closed(await tracedRoad(source, options, reporter), false, options, reporter),
    );
  const hasWidths = points.some((point) => point.width !== undefined);
  return closed(
    designedRoad(points, width ?? (hasWidths ? styles[style].widthMetres : NaN)),
    true,
    options,
    reporter,
  );
}
