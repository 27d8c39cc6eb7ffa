// Simplifying takes thin stalks first, and leaves what they held in the air.
import { maxBy, groupBy } from '../base/collections.ts';
import { DisjointSets } from '../geometry/disjoint-sets.ts';
import { TriangleIndex } from '../geometry/triangle-index.ts';
import { type Vec3, add, length, normalised, pointAt, scale, subtract } from '../geometry/vector.ts';
import { faceComponents } from './components.ts';
import { type Mesh, cornersOfFace, faceCount } from './mesh.ts';
import { gathered } from './select.ts';
import { AXES } from './transform.ts';
import { sharedVertices } from './weld.ts';

/** Pieces that are nearer than this touch. */
const TOUCH_METRES = 0.01;
/** A piece that is farther off would be moved to where it does not belong. */
const MOST_MOVE_METRES = 0.2;

const indexOf = (positions: Float32Array, indices: Uint32Array) =>
  new TriangleIndex(gathered(positions, 3, indices));

/** Whether a point along the face's edges passes a test. They lie so close that no surface passes between two. */
function someEdgePoint(mesh: Mesh, face: number, test: (point: Vec3) => boolean): boolean {
  return cornersOfFace(mesh, face).some((from, at, corners) => {
    const edge = subtract(corners[(at + 1) % 3], from);
    const steps = length(edge) / (2 * TOUCH_METRES);
    for (let step = 0; step < steps; step++) if (test(add(from, scale(edge, step / steps)))) return true;
    return false;
  });
}

/** The faces that hang together with the piece that has most, and those of each group that does not. */
function contactGroups(mesh: Mesh): { body: number[]; loose: number[][] } {
  const [largest = [], ...others] = faceComponents(mesh).sort((a, b) => b.length - a.length);
  const groups = new DisjointSets(faceCount(mesh));
  for (const piece of [largest, ...others]) for (const face of piece) groups.join(face, piece[0]);
  const index = indexOf(mesh.positions, mesh.indices);
  const isHeld = (face: number) => groups.rootOf(face) === groups.rootOf(largest[0]);

  for (const face of others.flat()) {
    if (isHeld(face)) continue;
    someEdgePoint(mesh, face, (point) => {
      let touched = face;
      if (
        index.isWithin(
          point,
          TOUCH_METRES,
          (other) => groups.rootOf((touched = other)) !== groups.rootOf(face),
        )
      )
        groups.join(face, touched);
      return isHeld(face);
    });
  }
  const faces = [largest, ...others].flat();
  const [body = [], ...loose] = groupBy(faces, (face) => groups.rootOf(face)).values();
  return { body, loose };
}

/** The shortest move that brings one of the points onto a surface, if that is near. */
function moveOnto(surface: TriangleIndex, points: Vec3[]): Vec3 | undefined {
  const gapAt = (point: Vec3) => surface.distanceUpTo(point, MOST_MOVE_METRES);
  const nearest = maxBy(points, (point) => -gapAt(point));
  const gap = gapAt(nearest);
  if (gap === MOST_MOVE_METRES) return undefined;
  const [x, y, z] = AXES.map((axis) => gap - gapAt(add(nearest, scale(axis, 0.001))));
  return scale(normalised([x, y, z]), gap);
}

/** With each piece that touched the body in `source`, and no longer does, moved back onto it. */
export function reattacherFor(source: Mesh): <M extends Mesh>(simplified: M) => M {
  let held: Float32Array | undefined;
  return (mesh) => {
    const { body, loose } = contactGroups(mesh);
    if (loose.length === 0) return mesh;
    held ??= gathered(source.positions, 3, gathered(source.indices, 3, contactGroups(source).body));
    // A simplified mesh has only corners of its source.
    const wasHeld = sharedVertices(mesh, held);

    const surface = indexOf(mesh.positions, gathered(mesh.indices, 3, body));
    const positions = mesh.positions.slice();
    for (const faces of loose) {
      const vertices = [...new Set(gathered(mesh.indices, 3, faces))];
      const points = vertices.map((vertex) => pointAt(positions, vertex));
      const move = vertices.some((vertex) => wasHeld[vertex]) && moveOnto(surface, points);
      if (move) vertices.forEach((vertex, at) => positions.set(add(points[at], move), 3 * vertex));
    }
    return { ...mesh, positions };
  };
}
