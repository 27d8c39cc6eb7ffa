import type { Ground } from '../formats/viper/ground.ts';
import { GREATER, LESS, type Polygon2, type SplitLine, clipped } from '../geometry/half-plane.ts';
import { clamp } from '../geometry/scalar.ts';
import { planLength } from '../geometry/vector.ts';

/** How far inside a triangle a point is, in plan view; negative outside. */
export function depthInTriangle(
  { triangles: { vertices } }: Ground,
  triangle: number,
  x: number,
  z: number,
): number {
  let least = Infinity;
  let most = -Infinity;
  for (let corner = 0; corner < 3; corner++) {
    const from = 9 * triangle + 3 * corner;
    const to = 9 * triangle + 3 * ((corner + 1) % 3);
    const edgeX = vertices[to] - vertices[from];
    const edgeZ = vertices[to + 2] - vertices[from + 2];
    const side = (edgeX * (z - vertices[from + 2]) - edgeZ * (x - vertices[from])) / planLength(edgeX, edgeZ);
    least = Math.min(least, side);
    most = Math.max(most, side);
  }
  return Math.max(least, -most);
}

/** How far a point is from a triangle, in plan view. Beyond a sharp tip that is far more than from its edges' lines. */
export function distanceToTriangle(ground: Ground, triangle: number, x: number, z: number): number {
  if (depthInTriangle(ground, triangle, x, z) >= 0) return 0;
  const { vertices } = ground.triangles;
  const toEdges = [0, 1, 2].map((corner) => {
    const [from, to] = [9 * triangle + 3 * corner, 9 * triangle + 3 * ((corner + 1) % 3)];
    const [edgeX, edgeZ] = [vertices[to] - vertices[from], vertices[to + 2] - vertices[from + 2]];
    const [awayX, awayZ] = [x - vertices[from], z - vertices[from + 2]];
    const share = clamp((awayX * edgeX + awayZ * edgeZ) / (edgeX * edgeX + edgeZ * edgeZ) || 0, 0, 1);
    return planLength(awayX - share * edgeX, awayZ - share * edgeZ);
  });
  return Math.min(...toEdges);
}

/** The part of a triangle that is over `metres` from its edges, in plan view; nothing if it is too thin for that. */
export function coreOf(
  { triangles: { vertices } }: Ground,
  triangle: number,
  metres: number,
): Polygon2 | undefined {
  const at = 9 * triangle;
  const ax = vertices[at];
  const az = vertices[at + 2];
  const bx = vertices[at + 3] - ax;
  const bz = vertices[at + 5] - az;
  const cx = vertices[at + 6] - ax;
  const cz = vertices[at + 8] - az;
  const toB = planLength(bx, bz);
  const toC = planLength(cx, cz);
  const perimeter = toB + toC + planLength(cx - bx, cz - bz);
  // Scaling about the centre of the inscribed circle moves every edge in by the same distance.
  const share = (metres * perimeter) / Math.abs(bx * cz - bz * cx);
  if (!(share < 1)) return undefined;
  const x = ax + (share * (toC * bx + toB * cx)) / perimeter;
  const z = az + (share * (toC * bz + toB * cz)) / perimeter;
  const rest = 1 - share;
  return [x, z, x + rest * bx, z + rest * bz, x + rest * cx, z + rest * cz];
}

/** The part of a polygon that lies in one leaf of the ground's tree, and the triangle which that names, or -1. */
export interface Piece {
  polygon: Polygon2;
  answer: number;
}

/** A convex polygon, cut up by the leaves of a tree that has sound links. Past `most` pieces, the rest is left out. */
export function piecesByLeaf({ root, nodes }: Ground, whole: Polygon2, most: number): Piece[] {
  const { a, b, c, less, greater, lessTriangle, greaterTriangle } = nodes;
  const pieces: Piece[] = [];
  const pending = [{ node: root, polygon: whole }];
  for (let next = pending.pop(); next && pieces.length < most; next = pending.pop()) {
    for (let { node, polygon } = next; node !== -1;) {
      let over = 0;
      for (let i = 0; i < polygon.length; i += 2)
        if (a[node] * polygon[i] + b[node] * polygon[i + 1] + c[node] > 0) over += 2;
      const isGreater = over === polygon.length && over > 0;
      if (over > 0 && !isGreater) {
        const line: SplitLine = [a[node], b[node], c[node]];
        const beyond = clipped(polygon, line, GREATER);
        if (greater[node] === -1) pieces.push({ polygon: beyond, answer: greaterTriangle[node] });
        else pending.push({ node: greater[node], polygon: beyond });
        polygon = clipped(polygon, line, LESS);
      }
      const child = isGreater ? greater[node] : less[node];
      if (child === -1)
        pieces.push({ polygon, answer: isGreater ? greaterTriangle[node] : lessTriangle[node] });
      node = child;
    }
  }
  return pieces;
}
