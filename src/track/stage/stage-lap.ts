// From an open road to the loop that a track is built on.
import { advice, option } from '../../base/advice.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { column, loopCurvatures, nearestIndex, pathLength } from '../../geometry/polyline.ts';
import { mix, smoothStep } from '../../geometry/scalar.ts';
import { blurred, dilated, rangeOf } from '../../geometry/series.ts';
import { cleanLoop } from '../centreline/clean.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { Column, type Points, mapWidths, widenedTo, withHeights } from '../centreline/drawing.ts';
import { narrowedInHairpins } from '../outline/assumed-width.ts';
import { type StyleName, styles } from '../outline/styles.ts';
import type { ProjectLoop } from '../project/project-loop.ts';
import type { LoopOptions } from '../project/schema.ts';
import { slicePath } from './open-road.ts';
import type { OpenStage } from './read-stage.ts';
import { returnRoad } from './return-road.ts';

const HAIRPIN_WIDTH_METRES = 11;
const RETURN_WIDTH_METRES = 8;
/** A road that climbs this many metres, and this share of its length, is a mountain road. */
const MOUNTAIN = { metres: 60, grade: 0.04 };

function styleFor(stage: Points, reporter: Reporter): StyleName | undefined {
  const climb = rangeOf(column(stage, Column.height));
  if (!(climb >= Math.max(MOUNTAIN.metres, MOUNTAIN.grade * pathLength(stage)))) return undefined;
  reporter.note('The stage is on a steep hill, so it has the mountain style.', {
    code: 'stage/mountain-style',
    remedy: advice`${option('style')} chooses another.`,
  });
  return 'mountain';
}

/** Cars need more road in a hairpin, as on a real pass. */
function withWideHairpins(loop: Points): Points {
  const tightness = loopCurvatures(loop).map((bend) => smoothStep(1 / 35, 1 / 15, Math.abs(bend)));
  return widenedTo(loop, HAIRPIN_WIDTH_METRES, blurred(dilated(tightness, 7), 4));
}

/** `finish` is the last point of the stage. Each end keeps its own width for a while. */
function withNarrowReturn(loop: Points, finish: number) {
  return mapWidths(loop, (width, i) => {
    const share = smoothStep(200, 300, SPACING_METRES * Math.min(i - finish, loop.length - i));
    return mix(width, Math.min(width, RETURN_WIDTH_METRES), share);
  });
}

/** `landAt` gives real heights, by which the return road and the style are chosen in place of the road's own. */
export function stageLoop(
  road: OpenStage,
  options: LoopOptions,
  reporter: Reporter,
  landAt?: (east: number, north: number) => number,
): ProjectLoop & { finish: number } {
  const { factor, isDesigned } = road;
  const whole = landAt ? withHeights(road.points, ([x, , z]) => landAt(x, z)) : road.points;
  const metres = pathLength(whole);
  const { trimmed, back } = returnRoad(whole);
  const stage = slicePath(whole, trimmed[0], metres - trimmed[1]);
  trimmed.forEach((lost, end) => {
    if (lost > 0)
      reporter.note(
        `The ${end ? 'last' : 'first'} ${formatNumber(lost)} m of the road are left out, to make room beyond that end.`,
        { code: 'stage/end-moved' },
      );
  });

  const style = options.style ?? styleFor(stage, reporter);
  const points = [...stage, ...back];
  const scale = road.lap.scale === 'none' ? 'metres' : road.lap.scale;
  const loop = cleanLoop(
    landAt ? withHeights(points, () => 0) : points,
    {
      scale: isDesigned ? 'designed' : scale,
      width: isDesigned ? undefined : options.width,
      usualWidth: styles[style ?? 'circuit'].widthMetres,
      recorded: stage,
      corners: options.corners,
    },
    reporter,
  );
  const finish = nearestIndex(loop.points, stage[stage.length - 1]);
  const [stageMetres, backMetres] = [finish, loop.points.length - finish].map((steps) =>
    formatNumber(steps * SPACING_METRES),
  );
  reporter.note(`The stage is ${stageMetres} m long, and a return road of ${backMetres} m closes the lap.`, {
    code: 'stage/closed',
  });
  return {
    ...loop,
    points: withNarrowReturn(
      loop.isWidthAssumed ? withWideHairpins(narrowedInHairpins(loop.points)) : loop.points,
      finish,
    ),
    factor,
    isUnscaled: road.lap.scale === 'none',
    finish,
    defaults: { style, title: road.lap.title },
  };
}
