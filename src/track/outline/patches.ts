// The road and all that is laid beside and on it, as four-sided patches that may overlap freely.
import { GRID_OFFSET_METRES, gridSlotMetres } from '../../engine/grid.ts';
import { gameLimits } from '../../engine/limits.ts';
import { PointSet } from '../../geometry/noding.ts';
import { type PathPoint, blend, planDistance } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { type Vec2, type Vec3, between, moved } from '../../geometry/vector.ts';
import { type Course, SIDES, beside } from './course.ts';
import { type Rail, type Rails, chooseStations } from './rails.ts';

/** Where patches overlap, the earliest of these shows. */
export const LAYERS = ['startLine', 'paint', 'road', 'kerb', 'gravel', 'runOff'] as const;
export type Layer = (typeof LAYERS)[number];

export interface Patch {
  layer: Layer;
  /** In order round the patch. Neighbours may coincide. */
  corners: Vec3[];
  /** One for each corner. Without them the texture is laid square to the map. */
  uvs?: Vec2[];
}

/** How much of the road's length one repeat of each texture covers. */
const REPEAT_METRES = { road: 16, kerb: 3, runOff: 16, startLine: 1.6 };
const SMOOTH_GRADE_CHANGE = 0.007;
const MOST_LANES = 5;
/** A longer lap would be over budget however coarse it was, so it stays fairly fine. */
const HOPELESS_LAP_METRES = 13_000;
/** From the middle of a car to the bar in front of it, to each side of its box, and the width of the paint. */
const GRID_MARK = { ahead: 3, halfWidth: 1.15, paint: 0.25, sideLength: 1.6 };

/** A twisted patch rides like a washboard, its two triangles having different grades. Narrower lanes differ less. */
function inLanes(patch: Patch, looseness: number): Patch[] {
  const { corners, uvs = [] } = patch;
  const twist = Math.abs(corners[2][1] - corners[1][1] - corners[3][1] + corners[0][1]);
  const length = Math.max(planDistance(corners[0], corners[3]), planDistance(corners[1], corners[2]));
  const lanes = Math.min(MOST_LANES, Math.ceil(twist / length / (looseness * SMOOTH_GRADE_CHANGE)));
  if (lanes <= 1) return [patch];
  return Array.from({ length: lanes }, (_, lane) => {
    const [left, right] = [lane / lanes, (lane + 1) / lanes];
    const part = <P extends PathPoint>([a, b, c, d]: P[]) => [
      blend(a, b, left),
      blend(a, b, right),
      blend(d, c, right),
      blend(d, c, left),
    ];
    return { layer: 'road', corners: part(corners), uvs: part(uvs) };
  });
}

function stripPatches(course: Course, rails: Rails, stations: readonly number[], looseness: number): Patch[] {
  const count = course.points.length;
  const lap = count * course.spacing;
  return stations.flatMap((from, k) => {
    const to = stations[k + 1] ?? count;
    const patch = (
      layer: Layer,
      inner: Rail,
      outer: Rail,
      uOf?: (rail: Rail, i: number) => number,
    ): Patch[] => {
      const places = [
        [inner, from],
        [outer, from],
        [outer, to],
        [inner, to],
      ] as const;
      const corners = places.map(([rail, i]) => rail[i % count]);
      if (planDistance(corners[0], corners[1]) + planDistance(corners[2], corners[3]) === 0) return [];
      if (!uOf) return [{ layer, corners }];
      // A whole number of repeats, so that the lap has no seam.
      const repeats = Math.round(lap / REPEAT_METRES[layer as keyof typeof REPEAT_METRES]);
      return [
        { layer, corners, uvs: places.map(([rail, i]) => [uOf(rail, i % count), (-i * repeats) / count]) },
      ];
    };
    return [
      ...patch('road', rails[-1].edge, rails[1].edge, (rail) => Number(rail === rails[1].edge)).flatMap(
        (road) => inLanes(road, looseness),
      ),
      ...SIDES.flatMap((side) => {
        const { edge, kerb, gravel, runOff } = rails[side];
        return [
          ...patch('kerb', edge, kerb, (rail) => Number(rail === kerb)),
          ...patch('gravel', kerb, gravel),
          ...patch(
            'runOff',
            gravel,
            runOff,
            (rail, i) => planDistance(edge[i], rail[i]) / REPEAT_METRES.runOff,
          ),
        ];
      }),
    ];
  });
}

/** Paint is cut into the road, since a second surface just above it would flicker in a 16-bit depth buffer. */
function gridMarks({ points, spacing }: Course): Patch[] {
  const { ahead, halfWidth, paint, sideLength } = GRID_MARK;
  const slots = Array.from({ length: gameLimits.cars }, (_, car) => car);
  return slots
    .filter((car) => gridSlotMetres(car) < 0.9 * points.length * spacing)
    .flatMap((car) => {
      const place = wrap((ahead - gridSlotMetres(car)) / spacing, points.length);
      const [before, after] = [points[Math.floor(place)], points[Math.ceil(place) % points.length]];
      const middle = (car % 2 === 0 ? 1 : -1) * GRID_OFFSET_METRES;
      const at = (right: number, back: number) =>
        moved(
          between(beside(before, middle + right), beside(after, middle + right), place % 1),
          before.forward,
          -back,
        );
      const stripe = (left: number, right: number, front: number, back: number): Patch => ({
        layer: 'paint',
        corners: [at(left, front), at(right, front), at(right, back), at(left, back)],
      });
      return [
        stripe(-halfWidth, halfWidth, 0, paint),
        stripe(-halfWidth, paint / 2 - halfWidth, paint, sideLength),
        stripe(halfWidth - paint / 2, halfWidth, paint, sideLength),
      ];
    });
}

function startLine(rails: Rails, stations: readonly number[]): Patch {
  const [left, right] = SIDES.map((side) => rails[side].edge);
  const onward = (rail: Rail) =>
    between(
      rail[0],
      rail[stations[1]],
      Math.min(1, REPEAT_METRES.startLine / planDistance(rail[0], rail[stations[1]])),
    );
  const across = Math.round(planDistance(left[0], right[0]) / REPEAT_METRES.startLine);
  return {
    layer: 'startLine',
    corners: [left[0], right[0], onward(right), onward(left)],
    uvs: [
      [0, 1],
      [across, 1],
      [across, 0],
      [0, 0],
    ],
  };
}

/** A triangulation has two triangles for each vertex. */
function trianglesFor(patches: readonly Patch[]): number {
  const vertices = new PointSet();
  for (const { corners } of patches) for (const corner of corners) vertices.add(corner[0], corner[2]);
  return vertices.coordinates.length;
}

/** As fine as `triangles` allows, but never so coarse that the road is seen or felt to have facets. */
export function layPatches(course: Course, rails: Rails, triangles: number): Patch[] {
  const loosest = course.points.length * course.spacing > HOPELESS_LAP_METRES ? 2 : 6;
  for (let looseness = 1; ;) {
    const stations = chooseStations(course, rails, looseness);
    const patches = [
      startLine(rails, stations),
      ...gridMarks(course),
      ...stripPatches(course, rails, stations, looseness),
    ];
    const load = trianglesFor(patches) / Math.max(1, triangles);
    if (load <= 1 || looseness === loosest) return patches;
    // The number of stations falls with the square root of the looseness.
    looseness = Math.min(loosest, 1.15 * looseness * load * load);
  }
}

const twiceArea = (a: Vec3, b: Vec3, x: number, z: number) =>
  (b[0] - a[0]) * (z - a[2]) - (b[2] - a[2]) * (x - a[0]);

export function covers({ corners }: Patch, x: number, z: number): boolean {
  let isInside = false;
  for (let i = 0; i < 4; i++) {
    const from = corners[i];
    const to = corners[(i + 1) % 4];
    if (from[2] > z !== to[2] > z && twiceArea(from, to, x, z) > 0 === to[2] > from[2]) isInside = !isInside;
  }
  return isInside;
}

/** How much each corner counts at a place, within whichever half of the patch holds it better. */
export function cornerWeights({ corners }: Patch, x: number, z: number): number[] {
  let best = [0.25, 0.25, 0.25, 0.25];
  let bestMargin = -Infinity;
  for (let middle = 1; middle <= 3; middle += 2) {
    const area = twiceArea(corners[0], corners[middle], corners[2][0], corners[2][2]);
    if (Math.abs(area) < 1e-4) continue;
    const first = twiceArea(corners[middle], corners[2], x, z) / area;
    const second = twiceArea(corners[2], corners[0], x, z) / area;
    const third = 1 - first - second;
    const margin = Math.min(first, second, third);
    if (margin <= bestMargin) continue;
    bestMargin = margin;
    best = middle === 1 ? [first, second, third, 0] : [first, 0, third, second];
  }
  return best;
}
