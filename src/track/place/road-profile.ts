// The road's own heights, from data that measures roofs and treetops as well.
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import {
  loopCurvatures,
  loopDistances,
  planDistance,
  resampledPath,
  withColumn,
} from '../../geometry/polyline.ts';
import { runsOf } from '../../geometry/runs.ts';
import { clamp } from '../../geometry/scalar.ts';
import {
  type Series,
  blurred,
  differences,
  dilated,
  faired,
  largest,
  median,
  rangeOf,
  smallest,
  withGapsFilled,
} from '../../geometry/series.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import { Column, type OutlinePoint, type Points } from '../centreline/drawing.ts';
import { levelledHeights, withRisesLimited } from '../outline/levelling.ts';
import { findNeighbours } from '../outline/neighbours.ts';
import type { Elevation } from './elevation.ts';
import type { Features } from './features.ts';
import { roadsUnder } from './lap-roads.ts';
import { isBridge, isTunnel } from './map-tags.ts';
import type { RealPlace } from './real-place.ts';

/** The further apart the samples, the likelier that a steep stretch is only a hillside or a building beside the road. */
const steepestGradeFor = (spacingMetres: number) =>
  spacingMetres < 10 ? 0.25 : spacingMetres < 70 ? 0.15 : 0.105;
/** A road this near the sea is on a quay, and further inland it may climb at this slope. */
const QUAY = { heightMetres: 2.5, widthMetres: 22, slope: 1.2 };
/** What stands this far above the smoothed road is taken for a roof or a tree. */
const CLUTTER_METRES = 1;
const CLUTTER_ROUNDS = 4;
const EVENING_ROUNDS = 12;
const LEAST_SPREAD_METRES = 16;
const HAIRPIN_RADIUS_METRES = 25;

/** Bringing close legs to one level steepens the road to each side of them, so the two are done in turn. */
function evenedOut(loop: Points, smooth: number[], grade: number): number[] {
  const neighbours = findNeighbours(loop);
  const steps = smooth.map(() => grade * SPACING_METRES);
  let heights = smooth;
  for (let round = 0; round < EVENING_ROUNDS; round++) {
    const levelled = levelledHeights(heights, neighbours);
    if (largest(differences(levelled).map(Math.abs)) < 1.1 * grade * SPACING_METRES) break;
    heights = blurred(withRisesLimited(levelled, steps), LEAST_SPREAD_METRES / 2 / SPACING_METRES);
  }
  return heights;
}

/**
 * A hairpin on a hill turns within one sample of the heights, so the hillside shows as a hump or a dip in it.
 * Where the road climbs or falls on the whole, it is made never to do the opposite.
 */
function withHairpinsMonotonic(loop: Points, heights: Series, spacingMetres: number): number[] {
  const isTight = loopCurvatures(loop).map((bend) => Number(Math.abs(bend) > 1 / HAIRPIN_RADIUS_METRES));
  const result = [...heights];
  for (const run of runsOf(dilated(isTight, Math.round(spacingMetres / SPACING_METRES)).map(Boolean))) {
    const downhill = heights[run[0]] > heights[run[run.length - 1]] ? run : run.toReversed();
    const own = downhill.map((i) => heights[i]);
    // Otherwise it is a real summit or valley.
    if (own[0] - own[own.length - 1] < 0.9 * rangeOf(own)) continue;
    let [lowest, highest] = [Infinity, -Infinity];
    for (const i of downhill) result[i] = (lowest = Math.min(lowest, heights[i])) / 2;
    for (const i of downhill.toReversed()) result[i] += (highest = Math.max(highest, heights[i])) / 2;
  }
  return faired(result, LEAST_SPREAD_METRES / 2 / SPACING_METRES);
}

/** `isOffGround` marks the points in tunnels and on bridges, between whose ends the road runs evenly. */
function roadProfile(
  loop: Points,
  measured: Series,
  isOffGround: readonly boolean[],
  spacingMetres: number,
): number[] {
  const distances = loopDistances(loop);
  const spread = clamp(0.6 * spacingMetres, LEAST_SPREAD_METRES, 60) / SPACING_METRES;
  // The samples round a portal or an abutment have the hill or the valley in them too.
  const unknown = dilated(isOffGround.map(Number), Math.round(spacingMetres / 2 / SPACING_METRES));
  const bridged = (heights: Series) => {
    const known = heights.map((height, i) => (unknown[i] ? NaN : height));
    return unknown.includes(0) ? withGapsFilled(known, distances) : heights;
  };

  let ground = bridged(measured);
  for (let round = 0; round < CLUTTER_ROUNDS; round++) {
    const smooth = faired(ground, Math.max(spread, Math.min(2.5 * spacingMetres, 110) / SPACING_METRES));
    ground = bridged(ground.map((height, i) => Math.min(height, smooth[i] + CLUTTER_METRES)));
  }

  const even = evenedOut(loop, blurred(ground, spread), steepestGradeFor(spacingMetres));
  return withHairpinsMonotonic(loop, even, spacingMetres);
}

/** Coarse data blurs a cliff over the quay at its foot, and some has the sea floor in it, which would sink the road. */
function heldToCoast(loop: Points, heights: number[], { coast }: Features, spacingMetres: number): number[] {
  const shore = coast.flatMap(({ points }) => resampledPath(points, 10));
  if (shore.length === 0 || median(heights) <= 0) return heights;
  const index = indexPoints(shore);
  return heights.map((height, i) => {
    const inland = planDistance(loop[i], shore[index.nearest(loop[i]) ?? 0]);
    const most = QUAY.heightMetres + QUAY.slope * Math.max(0, inland - QUAY.widthMetres);
    // What is far higher than blurring explains is a road on top of the cliff.
    return clamp(most, height - 0.2 * spacingMetres, Math.max(height, QUAY.heightMetres));
  });
}

/** A clean loop with the heights of the real road. */
export function withRealHeights(
  loop: Points,
  elevation: Elevation,
  { features, factor }: RealPlace,
  reporter: Reporter,
): OutlinePoint[] {
  const spacing = elevation.spacingMetres * factor;
  const samples = loop.map(([east, , north]) => elevation.heightAt(east, north));
  const roads = features ? roadsUnder(loop, features) : loop.map(() => undefined);
  const isOffGround = roads.map((tags = {}) => isTunnel(tags) || isBridge(tags));
  const measured = features ? heldToCoast(loop, samples, features, spacing) : samples;
  const heights = roadProfile(loop, measured, isOffGround, spacing);
  const [lowest, highest] = [smallest(heights), largest(heights)].map((metres) =>
    formatNumber(metres / factor),
  );
  reporter.note(
    `The road lies ${lowest} to ${highest} m above the sea, by heights about ${formatNumber(Math.max(1, elevation.spacingMetres))} m apart.`,
    { code: 'elevation/applied' },
  );
  return withColumn(loop, Column.height, heights);
}
