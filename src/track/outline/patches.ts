// The road and all that is laid beside and on it, as four-sided patches that may overlap freely.
import { GRID_OFFSET_METRES, gridSlotMetres } from '../../engine/grid.ts';
import { gameLimits } from '../../engine/limits.ts';
import { PointSet } from '../../geometry/noding.ts';
import { type PathPoint, blend, planDistance } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { type Vec2, type Vec3, lerp, addScaled } from '../../geometry/vector.ts';
import { type MaterialName, groundMaterials } from './ground-materials.ts';
import { type Roadway, SIDES, beside, bySide } from './roadway.ts';
import { type Rail, type Rails, chooseStations } from './rails.ts';
import type { CrossSection } from './verges.ts';

export interface Patch {
  material: MaterialName;
  /** In order round the patch. Neighbours may coincide. */
  corners: Vec3[];
  /** One for each corner. Without them the texture is laid square to the map. */
  uvs?: Vec2[];
  /** What each corner is lifted by, once the ground round the road has been smoothed. */
  rises?: number[];
  isBehindBarrier?: boolean;
  /** The patch before it in its strip, unless a section begins here. */
  before?: Patch;
  /** The ground's vertex at each corner. */
  vertices: number[];
}

/** Every patch has the same fields, which keeps the code that reads them fast. */
function newPatch(points: PointSet, material: MaterialName, corners: Vec3[], uvs?: Vec2[]): Patch {
  const vertices = corners.map((corner) => points.add(corner[0], corner[2]));
  return { material, corners, uvs, rises: undefined, isBehindBarrier: false, before: undefined, vertices };
}

const SMOOTH_GRADE_CHANGE = 0.007;
const MOST_LANES = 5;
/** From the middle of a car to the bar in front of it, to each side of its box, and the width of the paint. */
const GRID_MARK = { ahead: 3, halfWidth: 1.15, paint: 0.25, sideLength: 1.6 };

/** A twisted patch rides like a washboard, its two triangles having different grades. Narrower lanes differ less. */
function inLanes(points: PointSet, patch: Patch, tolerance: number): Patch[] {
  const { corners, uvs = [] } = patch;
  const twist = Math.abs(corners[2][1] - corners[1][1] - corners[3][1] + corners[0][1]);
  const length = Math.max(planDistance(corners[0], corners[3]), planDistance(corners[1], corners[2]));
  const lanes = Math.min(MOST_LANES, Math.ceil(twist / length / (tolerance * SMOOTH_GRADE_CHANGE)));
  if (lanes <= 1) return [patch];
  return Array.from({ length: lanes }, (_, lane) => {
    const left = lane / lanes;
    const right = (lane + 1) / lanes;
    const part = <P extends PathPoint>(quad: P[]) => [
      blend(quad[0], quad[1], left),
      blend(quad[0], quad[1], right),
      blend(quad[3], quad[2], right),
      blend(quad[3], quad[2], left),
    ];
    return newPatch(points, 'road', part(corners), part(uvs));
  });
}

/** The part of the ground between two rails and two points of the road, unless it has no width there. */
function patchOf(
  points: PointSet,
  road: Roadway,
  material: MaterialName,
  inner: Rail,
  outer: Rail,
  from: number,
  to: number,
): Patch | undefined {
  const end = to % inner.length;
  const nearWidth = planDistance(inner[from], outer[from]);
  const farWidth = planDistance(inner[end], outer[end]);
  if (nearWidth + farWidth < 0.01) return undefined;
  const corners = [inner[from], outer[from], outer[end], inner[end]];
  const { across, metres, cropped = 0 } = groundMaterials[material];
  if (!across) return newPatch(points, material, corners);
  // A whole number of repeats, so that the lap has no seam.
  const repeats = Math.round(road.lengthMetres / metres);
  const near = (-from * repeats) / inner.length;
  const far = (-to * repeats) / inner.length;
  return newPatch(points, material, corners, [
    [cropped, near],
    [across === 'tiled' ? nearWidth / metres : 1, near],
    [across === 'tiled' ? farWidth / metres : 1, far],
    [cropped, far],
  ]);
}

function stripPatches(
  points: PointSet,
  road: Roadway,
  verges: CrossSection,
  rails: Rails,
  stations: readonly number[],
  tolerance: number,
): Patch[] {
  const patches: Patch[] = [];
  const latest = bySide((): (Patch | undefined)[] => []);
  stations.forEach((from, station) => {
    const to = stations[station + 1] ?? road.points.length;
    const end = to % road.points.length;
    const surface = patchOf(points, road, 'road', rails[-1][0], rails[1][0], from, to);
    if (surface) patches.push(...inLanes(points, surface, tolerance));
    for (const side of SIDES) {
      const { strips } = verges[side];
      const edges = rails[side];
      strips.forEach(({ material, rise }, k) => {
        const patch =
          edges[k] !== edges[k + 1] &&
          patchOf(points, road, material[(from + to) >> 1], edges[k], edges[k + 1], from, to);
        if (!patch) return;
        const inner = strips[Math.max(0, k - 1)].rise;
        patch.rises = [inner[from], rise[from], rise[end], inner[end]];
        patch.isBehindBarrier = k === strips.length - 1;
        if (!verges.joints.has(from)) patch.before = latest[side][k];
        latest[side][k] = patch;
        patches.push(patch);
      });
    }
  });
  return patches;
}

/** Paint is cut into the road, since a second surface just above it would flicker in a 16-bit depth buffer. */
function gridMarks(vertices: PointSet, { points, spacing }: Roadway): Patch[] {
  const { ahead, halfWidth, paint, sideLength } = GRID_MARK;
  const slots = Array.from({ length: gameLimits.cars }, (_, car) => car);
  return slots
    .filter((car) => gridSlotMetres(car) < 0.9 * points.length * spacing)
    .flatMap((car) => {
      const place = wrap((ahead - gridSlotMetres(car)) / spacing, points.length);
      const [before, after] = [points[Math.floor(place)], points[Math.ceil(place) % points.length]];
      const middle = (car % 2 === 0 ? 1 : -1) * GRID_OFFSET_METRES;
      const at = (right: number, back: number) =>
        addScaled(
          lerp(beside(before, middle + right), beside(after, middle + right), place % 1),
          before.forward,
          -back,
        );
      const stripe = (left: number, right: number, front: number, back: number) =>
        newPatch(vertices, 'paint', [at(left, front), at(right, front), at(right, back), at(left, back)]);
      return [
        stripe(-halfWidth, halfWidth, 0, paint),
        stripe(-halfWidth, paint / 2 - halfWidth, paint, sideLength),
        stripe(halfWidth - paint / 2, halfWidth, paint, sideLength),
      ];
    });
}

/** The chequered line that begins at the station `at`. */
function startLine(points: PointSet, rails: Rails, stations: readonly number[], at: number): Patch {
  const next = stations[stations.indexOf(at) + 1];
  const [left, right] = SIDES.map((side) => rails[side][0]);
  const onward = (rail: Rail) =>
    lerp(
      rail[at],
      rail[next],
      Math.min(1, groundMaterials.startLine.metres / planDistance(rail[at], rail[next])),
    );
  const across = Math.round(planDistance(left[at], right[at]) / groundMaterials.startLine.metres);
  const corners = [left[at], right[at], onward(right), onward(left)];
  return newPatch(points, 'startLine', corners, [
    [0, 1],
    [across, 1],
    [across, 0],
    [0, 0],
  ]);
}

/** The patches, and the vertices that they number. */
export interface LaidPatches {
  patches: Patch[];
  points: PointSet;
}

/** The greatest tolerance of `chooseStations`, and whether to be sparing once it is reached. */
export interface Coarsest {
  tolerance: number;
  isSparing: boolean;
}

/** As fine as `triangles` allows. */
export function layPatches(
  road: Roadway,
  verges: CrossSection,
  rails: Rails,
  triangles: number,
  { tolerance: coarsest, isSparing }: Coarsest,
): LaidPatches {
  for (let tolerance = 1; ;) {
    const stations = chooseStations(
      road,
      rails,
      verges.joints,
      tolerance,
      isSparing && tolerance === coarsest,
    );
    const points = new PointSet();
    const patches = [
      ...(road.finish ? [0, road.finish] : [0]).map((at) => startLine(points, rails, stations, at)),
      ...gridMarks(points, road),
      ...stripPatches(points, road, verges, rails, stations, tolerance),
    ];
    // A triangulation has two triangles for each vertex, as there are two coordinates.
    const load = points.coordinates.length / Math.max(1, triangles);
    if (load <= 1 || tolerance === coarsest) return { patches, points };
    // The number of stations falls with the square root of the tolerance.
    tolerance = Math.min(coarsest, 1.15 * tolerance * load * load);
  }
}
