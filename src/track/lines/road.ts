import { groundAt, triangleAt } from '../../engine/ground-query.ts';
import {
  type LinePoint,
  besideLine,
  fieldAt,
  placeAtDistance,
  pointOnLine,
} from '../../engine/line-query.ts';
import { solidsNear, sphereOnSolid } from '../../engine/solid-query.ts';
import { Surface } from '../../engine/surfaces.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import type { Setup } from '../../formats/viper/setup.ts';
import type { Solids } from '../../formats/viper/solids.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Vec2, type Vec3, planLength } from '../../geometry/vector.ts';

/** What a car meets on a track. */
export interface RoadLayout {
  centre: Line;
  ground: Ground;
  solids: Solids;
  /** The built-in one when absent. */
  aiSetup?: Setup;
}

/** A cross-section of the road. Its edges are in metres to the right of the centre line. */
export interface Span extends LinePoint {
  left: number;
  right: number;
}

const PROBE_STEP_METRES = 0.5;
const CAR_HEIGHT_METRES = 0.6;
const SOLID_CLEARANCE_METRES = 0.8;
/** How far to look for the edges where the centre line gives no usable width, as in some old add-ons. */
const UNKNOWN_HALF_WIDTH_METRES = 12;
const LEAST_USABLE_WIDTH_METRES = 3;
const HARMLESS_TILT = 0.15;
const FREE_METRES_PER_TILT = 6;

/** Whether a car can be on the road at a place in a cross-section, and `reach` metres before and after it. */
function clearanceTest({ ground, solids }: RoadLayout, section: LinePoint, halfWidth: number, reach: number) {
  const [x, z] = section.position;
  const height = (groundAt(ground, x, z)?.height ?? 0) + CAR_HEIGHT_METRES;
  const listed = [-halfWidth, 0, halfWidth].flatMap((side) =>
    solidsNear(solids, ...besideLine(section, side)),
  );
  const nearby = [...new Set(listed)]
    .map((index) => solids.solids[index])
    .filter((solid) => solid && sphereOnSolid(solid, [x, height, z], halfWidth + reach));

  const isBlocked = ([atX, atZ]: Vec2) =>
    [-reach, 0, reach].some((along) => {
      const [dx, dz] = section.heading;
      return nearby.some((solid) =>
        sphereOnSolid(solid, [atX + along * dx, height, atZ + along * dz], SOLID_CLEARANCE_METRES),
      );
    });
  return (metresRight: number) => {
    const point = besideLine(section, metresRight);
    const isRoad = ground.triangles.surfaces[triangleAt(ground, point[0], point[1])] === Surface.road;
    return isRoad && !(nearby.length > 0 && isBlocked(point));
  };
}

function widestClearRun(isClear: (metresRight: number) => boolean, halfWidth: number): Vec2 {
  const steps = Math.ceil((2 * halfWidth) / PROBE_STEP_METRES);
  // Just inside the edges, where the road's straight sides may cut the curve.
  const offsetAt = (step: number) => (halfWidth - 0.1) * ((2 * step) / steps - 1);
  let best: Vec2 = [0, 0];
  for (let step = 0, start = 0; step <= steps; step++) {
    if (!isClear(offsetAt(step))) start = step + 1;
    else if (step - start > best[1] - best[0]) best = [start, step];
  }
  return [offsetAt(best[0]), offsetAt(best[1])];
}

/** How steeply ground with this normal falls to the right of a heading. */
export const tiltRight = ([x, y, z]: Readonly<Vec3>, [alongX, alongZ]: Readonly<Vec2>): number =>
  (x * alongZ - z * alongX) / planLength(alongX, alongZ) / y;

/** On a banking the driver runs below its line, and the crease at the low edge throws a car, so that side is left free. */
function aboveLowEdge(span: Span, ground: Ground): Span {
  const { position, heading, left, right } = span;
  const tilt = tiltRight(groundAt(ground, ...position)?.normal ?? [0, 1, 0], heading);
  const free = clamp(FREE_METRES_PER_TILT * (Math.abs(tilt) - HARMLESS_TILT), 0, (right - left) / 4);
  return tilt > 0 ? { ...span, right: right - free } : { ...span, left: left + free };
}

/** The widest stretch of open road inside the corridor, at even steps round the lap. */
export function drivableSpans(layout: RoadLayout, spacing: number): Span[] {
  const { centre } = layout;
  const lap = lapLength(centre);
  const count = Math.max(8, Math.round(lap / spacing));
  return Array.from({ length: count }, (_, step) => {
    const place = placeAtDistance(centre, (step * lap) / count);
    const section = pointOnLine(centre, place);
    const width = fieldAt(centre, place, 'width');
    const isKnown = width > 0 && width < 100;
    const halfWidth = isKnown ? width / 2 : UNKNOWN_HALF_WIDTH_METRES;
    const [left, right] = widestClearRun(clearanceTest(layout, section, halfWidth, spacing / 3), halfWidth);
    if (right - left >= LEAST_USABLE_WIDTH_METRES)
      return aboveLowEdge({ ...section, left, right }, layout.ground);
    // A stretch of dirt or a ford: the corridor is all there is to go by.
    const assumed = isKnown ? halfWidth : LEAST_USABLE_WIDTH_METRES;
    return { ...section, left: -assumed, right: assumed };
  });
}
