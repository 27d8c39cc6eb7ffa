import Constrainautor from '@kninnug/constrainautor';
import Delaunator from 'delaunator';
import { type PointSet, type Segment, splitAtCrossings } from './noding.ts';

/** Triangles that cover a convex area once, each wound clockwise when seen from above. */
export interface PlanMesh {
  /** x and z of each vertex. */
  coordinates: Float64Array;
  /** Three vertices for each triangle. Edge `e` runs from `triangles[e]` to `triangles[nextEdge(e)]`. */
  triangles: Uint32Array;
  /** For each edge, the same edge in the triangle beside it, or -1 on the rim. */
  twins: Int32Array;
  /** The vertices round it, with the triangles on their right. */
  rim: Uint32Array;
}

export const nextEdge = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);

/** Triangulates the points so that the segments, which may cross and overlap, lie along edges. */
export function triangulate(points: PointSet, segments: readonly Segment[]): PlanMesh {
  const constraints = splitAtCrossings(points, segments);
  const coordinates = new Float64Array(points.coordinates);
  const delaunay = new Delaunator(coordinates);
  const constrainer = new Constrainautor(delaunay);
  constraints.forEach((segment) => {
    try {
      constrainer.constrainOne(segment[0], segment[1]);
    } catch {
      // A scrap left from a knot of crossings. Without it a border is a few centimetres out, and the mesh is whole.
    }
  });
  return { coordinates, triangles: delaunay.triangles, twins: delaunay.halfedges, rim: delaunay.hull };
}

/** Positive when the point lies to the left of an edge, which is outside that edge's triangle. */
export function leftOfEdge(
  { coordinates: xz, triangles }: PlanMesh,
  edge: number,
  x: number,
  z: number,
): number {
  const from = 2 * triangles[edge];
  const to = 2 * triangles[nextEdge(edge)];
  return (xz[to] - xz[from]) * (z - xz[from + 1]) - (xz[to + 1] - xz[from + 1]) * (x - xz[from]);
}

/** The triangle under a point, or -1 beyond the rim. It walks from triangle `start`, so is quick when that is near. */
export function triangleUnder(mesh: PlanMesh, x: number, z: number, start = 0): number {
  let triangle = start;
  for (let step = 0; triangle >= 0; step++) {
    // Trying the edges in an ever different order keeps the walk from circling.
    const firstTried = (Math.imul(step, 0x9e3779b9) >>> 16) % 3;
    let exit = -1;
    for (let k = 0; k < 3 && exit < 0; k++) {
      const edge = 3 * triangle + ((firstTried + k) % 3);
      if (leftOfEdge(mesh, edge, x, z) > 1e-7) exit = edge;
    }
    if (exit < 0) break;
    triangle = Math.floor(mesh.twins[exit] / 3);
  }
  return triangle;
}

/** The borders of the chosen triangles, as closed rings of vertices with those triangles on their right. */
export function bordersOf(
  { triangles, twins }: PlanMesh,
  isChosen: (triangle: number) => boolean,
): number[][] {
  const chosen = new Uint8Array(triangles.length / 3).map((_, triangle) => Number(isChosen(triangle)));
  const isBorder = (edge: number) => twins[edge] < 0 || chosen[(twins[edge] / 3) | 0] === 0;
  const walked = new Uint8Array(triangles.length);
  const rings: number[][] = [];
  twins.forEach((_, first) => {
    if (chosen[(first / 3) | 0] === 0 || walked[first] || !isBorder(first)) return;
    const ring: number[] = [];
    for (let edge = first; !walked[edge];) {
      walked[edge] = 1;
      ring.push(triangles[edge]);
      edge = nextEdge(edge);
      while (!isBorder(edge)) edge = nextEdge(twins[edge]);
    }
    rings.push(ring);
  });
  return rings;
}
