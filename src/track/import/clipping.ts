// Boolean operations on faces in plan view. The game knows one surface for each point, so where faces overlap, one gives way.
import { sumBy } from '../../base/collections.ts';
import { Surface } from '../../engine/surfaces.ts';
import { PointSet, type Segment } from '../../geometry/noding.ts';
import { PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { triangulate } from '../../geometry/plan-mesh.ts';
import { type Triangle, centroidOf, fanOf, heightOn } from '../../geometry/triangle-soup.ts';
import { type Vec3, lerp, faceNormal } from '../../geometry/vector.ts';
import {
  APRON,
  type Face,
  FaceIndex,
  HEADROOM,
  covers,
  heightAt,
  insideEdge,
  isPaved,
  isRoad,
  isSliver,
  withCorners,
} from '../faces.ts';

/** Convex, and wound either way. */
export type Polygon = readonly Vec3[];

/** Overlaps narrower than this are rounding, and the game cannot tell them apart. */
const EPSILON_METRES = 0.001;
/** The triangulator rounds to centimetres, so it is given the face this much larger. */
const MAGNIFICATION = 64;

function isOutsideAnEdge(face: Face, { corners: [a, b, c] }: Face): boolean {
  for (let edge = 0; edge < 3; edge++) {
    if (
      insideEdge(face, edge, a) < EPSILON_METRES &&
      insideEdge(face, edge, b) < EPSILON_METRES &&
      insideEdge(face, edge, c) < EPSILON_METRES
    )
      return true;
  }
  return false;
}

const overlapInPlan = (a: Face, b: Face): boolean => !isOutsideAnEdge(a, b) && !isOutsideAnEdge(b, a);

/** The faces of an index that overlap `face` in plan view. */
export const overlapping = (index: FaceIndex, face: Face): Face[] =>
  index.around(face.corners).filter((other) => overlapInPlan(face, other));

/** The part of a polygon where a linear `measure` is not negative. */
export function clipPolygon(polygon: Polygon, measure: (point: Vec3) => number): Polygon {
  const values = polygon.map(measure);
  const kept: Vec3[] = [];
  polygon.forEach((point, index) => {
    const next = (index + 1) % polygon.length;
    if (values[index] >= 0) kept.push(point);
    if (values[index] * values[next] < 0) {
      kept.push(lerp(point, polygon[next], values[index] / (values[index] - values[next])));
    }
  });
  return kept;
}

export const clipToFace = (face: Face, polygon: Polygon, inset: number): Polygon =>
  [0, 1, 2].reduce(
    (part, edge) => clipPolygon(part, (point) => insideEdge(face, edge, point) - inset),
    polygon,
  );

/** Whether a polygon reaches into a face by more than rounding. */
export const reachesInto = (face: Face, polygon: Polygon): boolean =>
  clipToFace(face, polygon, EPSILON_METRES / 4).length >= 3;

/** What keeps this near the edge of the road, or its surface, is in nobody's way. */
const CLEARANCE_METRES = 0.1;

/** Whether a triangle reaches over the road among `ground`, lower than `headroom`. */
export function standsOnRoad(ground: FaceIndex, corners: Triangle, headroom = HEADROOM): boolean {
  const isInTheWayOn = (face: Face) => (point: Vec3) => {
    const heights = corners.map(([, y]) => y - heightAt(face, point));
    return Math.max(...heights) > CLEARANCE_METRES && Math.min(...heights) < headroom;
  };
  return ground
    .around(corners)
    .some((face) => isRoad(face) && clipToFace(face, corners, CLEARANCE_METRES).some(isInTheWayOn(face)));
}

/** Twice the area in plan view; positive when the polygon runs clockwise, seen from above. */
const windingOf = (polygon: Polygon) => sumBy(fanOf(polygon), (corners) => faceNormal(...corners)[1]);

/** Whether a clockwise polygon holds a point, also on its border. */
function holds(polygon: Polygon, point: Vec3): boolean {
  return polygon.every((from, i) => faceNormal(from, polygon[(i + 1) % polygon.length], point)[1] >= -1e-9);
}

/** The edges of rings of point numbers, but for those with a ring on both sides. */
function bordersOf(rings: readonly number[][]): Segment[] {
  const edges = rings.flatMap((ring) => ring.map((from, i): Segment => [from, ring[(i + 1) % ring.length]]));
  const keyOf = (from: number, to: number) => from * 2 ** 26 + to;
  const all = new Set(edges.map(([from, to]) => keyOf(from, to)));
  return edges.filter(([from, to]) => !all.has(keyOf(to, from)));
}

/** What is left of a face, wound as it was, once `cuts` are taken out of it. */
export function subtractPolygons(face: Face, cuts: readonly Polygon[]): Triangle[] {
  const holes = cuts
    .map((cut) => clipToFace(face, cut, 0))
    .filter((hole) => Math.abs(windingOf(hole)) > EPSILON_METRES * EPSILON_METRES)
    .map((hole) => (windingOf(hole) > 0 ? hole : hole.toReversed()));
  const [west, south, east, north] = planBoxOf(face.corners, 1);
  const points = new PointSet();
  const numbered = (ring: Polygon) =>
    ring.map(([x, , z]) => points.add(MAGNIFICATION * (x - west), MAGNIFICATION * (z - south)));
  const segments = bordersOf([numbered(face.corners)]).concat(bordersOf(holes.map(numbered)));
  // A frame keeps the many points along the face's edges off the rim, where they would make flat triangles.
  numbered([
    [west, 0, south],
    [east, 0, south],
    [east, 0, north],
    [west, 0, north],
  ]);
  const { coordinates, triangles } = triangulate(points, segments);

  const cornerAt = (at: number): Vec3 => {
    const x = west + coordinates[2 * triangles[at]] / MAGNIFICATION;
    const z = south + coordinates[2 * triangles[at] + 1] / MAGNIFICATION;
    return [x, heightOn(face, x, z), z];
  };
  const index = new PlanIndex(holes, (hole) => planBoxOf(hole));
  const pieces: Triangle[] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [cornerAt(at), cornerAt(at + 1), cornerAt(at + 2)];
    const middle = centroidOf([a, b, c]);
    const isCut = index.near(middle[0], middle[2], 0).some((hole) => holds(hole, middle));
    if (isCut || !covers(face, middle)) continue;
    pieces.push(face.normal[1] > 0 ? [a, b, c] : [a, c, b]);
  }
  return pieces;
}

/** More than any difference in height. */
const ALWAYS = 100_000;
/** Cutting leaves scraps of the losing surface along the winner's seams. The ground tree closes such gaps. */
const NARROWEST_SCRAP = 0.002;

/**
 * What is added to a face's height before the highest wins. Road and kerb beat an apron, and that the
 * terrain, at any height. Of two level surfaces the more particular one wins.
 */
function priorityOf({ surface, normal, isOverhead }: Face): number {
  const paving = surface === APRON ? ALWAYS / 2 : isPaved(surface) ? ALWAYS : 0;
  // A hill over the lap gives way to the road as any terrain does, but not to the water under it.
  const rank = isOverhead && surface !== Surface.grass ? -ALWAYS : paving;
  const isCommon = surface === Surface.road || surface === Surface.grass;
  return rank + (isCommon ? 0 : 0.005) - (normal[1] < 0 ? 0.002 : 0);
}

/** The part of `rival` that lies above `face`, with `priorityOf` added to both heights. */
function winningPart(rival: Face, face: Face, winsTies: boolean): Polygon {
  const lead = priorityOf(rival) - priorityOf(face);
  const advantage = ([x, y, z]: Vec3) => y + lead - heightOn(face, x, z);
  // Measured both ways, so that the two faces agree on whether they tie.
  const isTie =
    rival.corners.every((corner) => Math.abs(advantage(corner)) < EPSILON_METRES) ||
    face.corners.every(([x, y, z]) => Math.abs(heightOn(rival, x, z) + lead - y) < EPSILON_METRES);
  if (isTie) return winsTies ? rival.corners : [];
  const part = clipPolygon(rival.corners, advantage);
  return reachesInto(face, part) ? part : [];
}

/** Faces that do not overlap in plan view. `onCut` hears of each face that gave way, and to which. */
export function resolveOverlaps(faces: readonly Face[], onCut?: (loser: Face, winner: Face) => void): Face[] {
  const index = new FaceIndex(faces);
  return faces.flatMap((face, own) => {
    const cuts: Polygon[] = [];
    for (const other of index.indicesIn(planBoxOf(face.corners))) {
      if (other === own || !overlapInPlan(face, faces[other])) continue;
      const cut = winningPart(faces[other], face, other < own);
      if (cut.length === 0) continue;
      if (cuts.length === 0) onCut?.(face, faces[other]);
      cuts.push(cut);
    }
    if (cuts.length === 0) return face;
    const pieces = subtractPolygons(face, cuts).map((corners) => withCorners(face, corners));
    return pieces.filter((piece) => !isSliver(piece, NARROWEST_SCRAP));
  });
}
