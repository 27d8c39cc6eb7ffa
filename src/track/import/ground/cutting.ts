// Takes convex shapes out of a face, in plan view.
import { sumOver } from '../../../base/collections.ts';
import { PointSet, type Segment } from '../../../geometry/noding.ts';
import { PlanIndex, planBoxOf } from '../../../geometry/plan-index.ts';
import { triangulate } from '../../../geometry/plan-mesh.ts';
import { type Triangle, centroidOf, heightOn } from '../../../geometry/triangle-soup.ts';
import { type Vec3, between, faceNormal } from '../../../geometry/vector.ts';
import { fanOf } from '../../props/shapes.ts';
import { type Face, type FaceIndex, covers, insideEdge } from '../faces.ts';

/** Convex, and wound either way. */
export type Polygon = readonly Vec3[];

/** Overlaps narrower than this are rounding, and the game cannot tell them apart. */
export const HAIRLINE = 0.001;
/** The triangulator rounds to centimetres, so it is given the face this much larger. */
const MAGNIFICATION = 64;

function isOutsideAnEdge(face: Face, { corners: [a, b, c] }: Face): boolean {
  for (let edge = 0; edge < 3; edge++) {
    if (
      insideEdge(face, edge, a) < HAIRLINE &&
      insideEdge(face, edge, b) < HAIRLINE &&
      insideEdge(face, edge, c) < HAIRLINE
    )
      return true;
  }
  return false;
}

export const overlapInPlan = (a: Face, b: Face): boolean => !isOutsideAnEdge(a, b) && !isOutsideAnEdge(b, a);

/** The faces of an index that overlap `face` in plan view. */
export const overlapping = (index: FaceIndex, face: Face): Face[] =>
  index.around(face.corners).filter((other) => overlapInPlan(face, other));

/** The part of a polygon where a linear `measure` is not negative. */
export function partWhere(polygon: Polygon, measure: (point: Vec3) => number): Polygon {
  const values = polygon.map(measure);
  const kept: Vec3[] = [];
  polygon.forEach((point, index) => {
    const next = (index + 1) % polygon.length;
    if (values[index] >= 0) kept.push(point);
    if (values[index] * values[next] < 0) {
      kept.push(between(point, polygon[next], values[index] / (values[index] - values[next])));
    }
  });
  return kept;
}

export const partInside = (face: Face, polygon: Polygon, inset: number): Polygon =>
  [0, 1, 2].reduce(
    (part, edge) => partWhere(part, (point) => insideEdge(face, edge, point) - inset),
    polygon,
  );

/** Whether a polygon reaches into a face by more than rounding. */
export const reachesInto = (face: Face, polygon: Polygon): boolean =>
  partInside(face, polygon, HAIRLINE / 4).length >= 3;

/** Twice the area in plan view; positive when the polygon runs clockwise, seen from above. */
const windingOf = (polygon: Polygon) => sumOver(fanOf(polygon), (corners) => faceNormal(...corners)[1]);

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
export function remainderOf(face: Face, cuts: readonly Polygon[]): Triangle[] {
  const holes = cuts
    .map((cut) => partInside(face, cut, 0))
    .filter((hole) => Math.abs(windingOf(hole)) > HAIRLINE * HAIRLINE)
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
