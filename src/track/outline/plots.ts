// Finding land to build on.
import { rangeOf, smallest } from '../../geometry/series.ts';
import { type Vec3, lerp, rightOf, scale } from '../../geometry/vector.ts';
import { footprintOf, polygonHolds } from '../scenery/footprints.ts';
import { type Box, type Finish, cornerOf, standingBox } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import { type Side, beside } from './roadway.ts';
import type { Site } from './site.ts';

export const painted = (red: number, green: number, blue: number): Finish => ({
  texture: memberOf('paint'),
  colour: [red, green, blue],
});
export const STEEL = painted(150, 158, 170);
export const CONCRETE = painted(226, 224, 216);

export interface Plot {
  /** It faces the road, and stands on the lowest ground under it. */
  box: Box;
  /** How far the ground under it rises above that. */
  slopeMetres: number;
}

/** The place `setback` metres behind the barrier, at the height of the road's edge. */
export function behindBarrier({ road, verges }: Site, index: number, side: Side, setback: number): Vec3 {
  const point = road.points[index];
  return beside(point, side * (point.halfWidth + verges[side].width[index] + setback));
}

/** The verge that a place is nearest to. `behind` is the metres past its barrier. */
export function vergeNear({ road, verges }: Pick<Site, 'road' | 'verges'>, place: Vec3) {
  const { index, side, clearance } = road.nearest(place);
  const width = verges[side].width[index];
  return { index, clearance, width, behind: clearance - width, roadside: verges[side].roadsides[index] };
}

/** The ground at a place, if it is dry land, not a wall or a cliff, with nothing built within `margin` metres. */
export function freeLandAt({ ground, footprints }: Site, place: Vec3, margin: number): Vec3 | undefined {
  const spot = ground.under(place);
  const isLand = spot && !spot.face.isTrack && spot.face.material !== 'water' && !spot.face.along;
  return isLand && !footprints.covers(place, margin) ? spot.place : undefined;
}

/** Takes a plot of a width along the road, a height and a depth, if the land there is free and level enough. */
export function claimPlot(
  site: Site,
  index: number,
  side: Side,
  setback: number,
  size: Vec3,
  steepestMetres: number,
): Plot | undefined {
  const { forward } = site.road.points[index];
  const front = behindBarrier(site, index, side, setback);
  const back = behindBarrier(site, index, side, setback + size[2]);
  const middle = lerp(front, back, 0.5);
  const facing = scale(rightOf(forward), -side);
  const trial = standingBox(middle, facing, size);

  // Most plots that fail do so here, which spares the walks over the ground.
  if (site.footprints.covers(middle)) return undefined;
  const levels: number[] = [];
  const steps = [size[0], size[2]].map((metres) => 2 / Math.ceil(metres / 7));
  for (let across = -1; across < 1.01; across += steps[0]) {
    for (let depth = -1; depth < 1.01; depth += steps[1]) {
      const spot = site.ground.under(cornerOf(trial, [across, 0, depth]));
      if (!spot || spot.face.isTrack || spot.face.material === 'water') return undefined;
      // Neighbours may touch, and overlap a little round a bend.
      if (site.footprints.covers(cornerOf(trial, [0.75 * across, 0, 0.9 * depth]))) return undefined;
      levels.push(spot.place[1]);
    }
  }
  if (rangeOf(levels) > steepestMetres) return undefined;
  // A board or a sign fits between the places that were tried.
  const outline = footprintOf(trial);
  if (site.ownPlots.some((plot) => plot.some(([x, , z]) => polygonHolds(outline, x, z)))) return undefined;
  const box = standingBox([middle[0], smallest(levels) - 0.1, middle[2]], facing, size);
  site.footprints.add(footprintOf(box));
  return { box, slopeMetres: rangeOf(levels) };
}
