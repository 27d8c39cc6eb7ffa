// Where the sea and the lakes are, and how high.
import { maxBy } from '../../base/collections.ts';
import { memoise } from '../../base/memoise.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { loopArea, planDirection, resampledPath } from '../../geometry/polyline.ts';
import { smallest } from '../../geometry/series.ts';
import { type Vec3, distanceToSegment } from '../../geometry/vector.ts';
import { metresRight } from '../centreline/drawing.ts';
import { areaFinder } from './area-index.ts';
import type { Features, MapArea } from './features.ts';

/** Long stretches of coast are cut up, so that the nearest is found by its end. */
const COAST_STEP_METRES = 40;
/** A map's coast stops at the map's edge, so further from it than this, high ground is land on either side. */
const TRUSTED_METRES = 150;
const SMALLEST_LAKE_SQUARE_METRES = 400;

export interface Water {
  shores: Vec3[][];
  /** The height of the water at a place, or nothing on land. */
  levelAt(x: number, z: number): number | undefined;
}

function seaFinder(
  { coast }: Features,
  isLow: (x: number, z: number) => boolean,
): (x: number, z: number) => boolean {
  const segments = coast.flatMap(({ points }) =>
    points.slice(1).flatMap((end, i) => {
      const steps = resampledPath([points[i], end], COAST_STEP_METRES);
      return steps.slice(1).map((to, k) => ({ from: steps[k], to }));
    }),
  );
  if (segments.length === 0) return () => false;
  const index = indexPoints(segments.map(({ from }) => from));
  return (x, z) => {
    const place: Vec3 = [x, 0, z];
    const nearest = segments[index.nearest(place) ?? 0];
    const reach = distanceToSegment(place, nearest.from, nearest.to) + 1.5 * COAST_STEP_METRES;
    const sides = index.around(place, reach).map((at) => {
      const { from, to } = segments[at];
      return {
        distance: distanceToSegment(place, from, to),
        toRight: metresRight(from, planDirection(from, to), place),
      };
    });
    // Off a corner two stretches are as near, and the one that faces the place is right about it.
    const { distance, toRight } = maxBy(sides, (side) => 1e-4 * Math.abs(side.toRight) - side.distance);
    return toRight > 0 && (distance < TRUSTED_METRES || isLow(x, z));
  };
}

export function waterOf(
  features: Features,
  seaLevel: number,
  landAt: (x: number, z: number) => number,
): Water {
  const lakes = features.lakes.filter(({ rings }) =>
    rings.some((ring) => Math.abs(loopArea(ring)) > SMALLEST_LAKE_SQUARE_METRES),
  );
  const lakeAt = areaFinder(lakes);
  const lowestShore = memoise(
    ({ rings }: MapArea) => smallest(rings.flat().map(([x, , z]) => landAt(x, z))) - 0.5,
  );
  const isSea = seaFinder(features, (x, z) => landAt(x, z) < seaLevel + 25);
  return {
    shores: [
      ...features.coast.map(({ points }) => points),
      ...lakes.flatMap(({ rings }) => rings.map((ring) => [...ring, ring[0]])),
    ],
    levelAt(x, z) {
      if (isSea(x, z)) return seaLevel;
      const lake = lakeAt(x, z);
      // A river falls along its length, so it is never far below its own banks.
      return lake && Math.max(lowestShore(lake), landAt(x, z) - 8);
    },
  };
}
