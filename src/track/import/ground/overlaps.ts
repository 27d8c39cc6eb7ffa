// The game knows one surface for each point of the plan, so where faces overlap, one must give way.
import {
  FillRule,
  type Path64,
  type PolyPath64,
  ClipType,
  PolyTree64,
  booleanOpWithPolyTree,
} from 'clipper2-ts';
import earcut, { flatten, refine } from 'earcut';
import { Surface } from '../../../engine/surfaces.ts';
import type { Triangle } from '../../../geometry/triangle-soup.ts';
import { type Vec3, between, planLength } from '../../../geometry/vector.ts';
import { type Face, FaceIndex, heightOn, insideEdge, isPaved, planBoxOf, withCorners } from '../faces.ts';

/** Overlaps and leftovers narrower than this are rounding, and the game cannot tell them apart. */
const HAIRLINE = 0.001;
const UNITS_PER_METRE = 10_000;
/** More than any difference in height. */
const ALWAYS = 100_000;

/**
 * What is added to a face's height before the highest wins. Road and kerb beat the terrain at any height,
 * and of two level surfaces the more particular one wins.
 */
function headStart({ surface, normal, isOverhead }: Face): number {
  const rank = isOverhead ? -ALWAYS : isPaved(surface) ? ALWAYS : 0;
  const isCommon = surface === Surface.road || surface === Surface.grass;
  return rank + (isCommon ? 0 : 0.005) - (normal[1] < 0 ? 0.002 : 0);
}

function isOutsideAnEdge(face: Face, { corners: [a, b, c] }: Face): boolean {
  for (let edge = 0; edge < 3; edge++) {
    if (
      insideEdge(face, edge, a[0], a[2]) < HAIRLINE &&
      insideEdge(face, edge, b[0], b[2]) < HAIRLINE &&
      insideEdge(face, edge, c[0], c[2]) < HAIRLINE
    )
      return true;
  }
  return false;
}

export const overlapInPlan = (a: Face, b: Face): boolean => !isOutsideAnEdge(a, b) && !isOutsideAnEdge(b, a);

/** The part of a convex polygon where a linear `measure` is not negative. */
export function partWhere(polygon: readonly Vec3[], measure: (point: Vec3) => number): Vec3[] {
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

/** Whether a convex polygon reaches into a face by more than a hairline. */
export function reachesInto(face: Face, polygon: readonly Vec3[]): boolean {
  const inside = [0, 1, 2].reduce(
    (part, edge) => partWhere(part, ([x, , z]) => insideEdge(face, edge, x, z) - HAIRLINE / 4),
    polygon,
  );
  return inside.length >= 3;
}

/** The part of `rival` that lies above `face`, head starts counted. */
function winningPart(rival: Face, face: Face, winsTies: boolean): readonly Vec3[] {
  const lead = headStart(rival) - headStart(face);
  const advantage = ([x, y, z]: Vec3) => y + lead - heightOn(face, x, z);
  // Measured both ways, so that the two faces agree on whether they tie.
  const isTie =
    rival.corners.every((corner) => Math.abs(advantage(corner)) < HAIRLINE) ||
    face.corners.every(([x, y, z]) => Math.abs(heightOn(rival, x, z) + lead - y) < HAIRLINE);
  if (isTie) return winsTies ? rival.corners : [];
  const part = partWhere(rival.corners, advantage);
  return reachesInto(face, part) ? part : [];
}

function pathOf(polygon: readonly Vec3[]): Path64 {
  const path = polygon.map(([x, , z]) => ({
    x: Math.round(x * UNITS_PER_METRE),
    y: Math.round(z * UNITS_PER_METRE),
  }));
  return doubleArea(path) < 0 ? path.reverse() : path;
}

function doubleArea(path: Path64): number {
  const [{ x, y }] = path;
  let sum = 0;
  for (let i = 2; i < path.length; i++) {
    sum += (path[i - 1].x - x) * (path[i].y - y) - (path[i].x - x) * (path[i - 1].y - y);
  }
  return sum;
}

function isWiderThanHairline(path: Path64): boolean {
  const perimeter = path.reduce((sum, from, i) => {
    const to = path[(i + 1) % path.length];
    return sum + planLength(to.x - from.x, to.y - from.y);
  }, 0);
  return Math.abs(doubleArea(path)) / perimeter > HAIRLINE * UNITS_PER_METRE;
}

const childrenOf = (node: PolyPath64) => Array.from({ length: node.count }, (_, index) => node.child(index));

/** Each outline with its holes. Islands in the holes follow as outlines of their own. */
function polygonsIn(node: PolyPath64): Path64[][] {
  return childrenOf(node).flatMap((outline) => {
    const holes = childrenOf(outline);
    const rings = [outline, ...holes].map(({ poly }) => poly ?? []);
    return [...(isWiderThanHairline(rings[0]) ? [rings] : []), ...holes.flatMap(polygonsIn)];
  });
}

/** What is left of a face, wound as it was, once the convex `cuts` are taken out of it in plan view. */
export function remainderOf(face: Face, cuts: readonly (readonly Vec3[])[]): Triangle[] {
  const tree = new PolyTree64();
  booleanOpWithPolyTree(
    ClipType.Difference,
    [pathOf(face.corners)],
    cuts.map(pathOf),
    tree,
    FillRule.NonZero,
  );
  return polygonsIn(tree).flatMap((rings) => {
    const { vertices, holes } = flatten(rings.map((ring) => ring.map(({ x, y }) => [x, y])));
    const indices = earcut(vertices, holes);
    refine(indices, vertices);
    const cornerAt = (index: number): Vec3 => {
      const [x, z] = [vertices[2 * index] / UNITS_PER_METRE, vertices[2 * index + 1] / UNITS_PER_METRE];
      return [x, heightOn(face, x, z), z];
    };
    return Array.from({ length: indices.length / 3 }, (_, triangle): Triangle => {
      const [a, b, c] = indices.slice(3 * triangle, 3 * triangle + 3).map(cornerAt);
      const isUp = (b[2] - a[2]) * (c[0] - a[0]) > (b[0] - a[0]) * (c[2] - a[2]);
      return isUp === face.normal[1] > 0 ? [a, b, c] : [a, c, b];
    });
  });
}

/** Faces that do not overlap in plan view. `onCut` hears of each face that gave way, and to which. */
export function resolveOverlaps(faces: readonly Face[], onCut?: (loser: Face, winner: Face) => void): Face[] {
  const index = new FaceIndex(faces);
  return faces.flatMap((face, own) => {
    const cuts: (readonly Vec3[])[] = [];
    for (const other of index.indicesIn(planBoxOf(face.corners))) {
      if (other === own || !overlapInPlan(face, faces[other])) continue;
      const cut = winningPart(faces[other], face, other < own);
      if (cut.length === 0) continue;
      if (cuts.length === 0) onCut?.(face, faces[other]);
      cuts.push(cut);
    }
    return cuts.length === 0 ? face : remainderOf(face, cuts).map((corners) => withCorners(face, corners));
  });
}
