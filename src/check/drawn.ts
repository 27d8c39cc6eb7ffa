// What a track draws, as bare triangles: nine numbers for each, in the world.
import { sumBy } from '../base/collections.ts';
import { WOBBLE_AXES, reachedMeshes } from '../engine/draw-walk.ts';
import { type Graphics, type MeshNode, PlacedMode } from '../formats/viper/graphics.ts';
import { AXES, transformedPoints } from '../mesh/transform.ts';
import { faceCountOf } from './meshes.ts';

/** The upward part of a normal below which a face is a wall, not a floor: about 45 degrees. */
export const STEEP = 0.7;

function worldPositions(node: MeshNode): Float32Array {
  const { positions } = node.vertices;
  if (node.kind === 'mesh') return positions;
  const axes = node.mode === PlacedMode.wobble ? WOBBLE_AXES : AXES;
  return transformedPoints(positions, { position: node.position, axes });
}

function copyCorners(mesh: MeshNode, corners: Float32Array, start: number): void {
  const positions = worldPositions(mesh);
  const { indices } = mesh.faces;
  for (let corner = 0, at = start; corner < indices.length; corner++, at += 3) {
    const vertex = 3 * indices[corner];
    // A stray index or a NaN has a rule of its own, and must not upset the search here.
    corners[at] = positions[vertex] || 0;
    corners[at + 1] = positions[vertex + 1] || 0;
    corners[at + 2] = positions[vertex + 2] || 0;
  }
}

/** Whether a distance band shows its children from any distance. The game squares both bounds. */
export const isEverShown = ({ near, far }: { near: number; far: number }): boolean =>
  near !== -1 && Math.abs(near) < Math.abs(far);

/** All that is drawn from some distance, so every level of detail. Billboards stand as they are stored. */
export function drawnTriangles({ nodes }: Graphics): Float32Array {
  const meshes = reachedMeshes({
    nodes: nodes.map((node) => (node.kind === 'band' ? { ...node, near: isEverShown(node) ? 0 : -1 } : node)),
  });
  const corners = new Float32Array(9 * sumBy(meshes, faceCountOf));
  let start = 0;
  for (const mesh of meshes) {
    copyCorners(mesh, corners, start);
    start += 9 * faceCountOf(mesh);
  }
  return corners;
}

/** The upward part of a triangle's unit normal; NaN if it has no area. */
function upwardOf(corners: Float32Array, triangle: number): number {
  const at = 9 * triangle;
  const x1 = corners[at + 3] - corners[at];
  const y1 = corners[at + 4] - corners[at + 1];
  const z1 = corners[at + 5] - corners[at + 2];
  const x2 = corners[at + 6] - corners[at];
  const y2 = corners[at + 7] - corners[at + 1];
  const z2 = corners[at + 8] - corners[at + 2];
  const east = y1 * z2 - z1 * y2;
  const up = z1 * x2 - x1 * z2;
  const north = x1 * y2 - y1 * x2;
  return up / Math.sqrt(east * east + up * up + north * north);
}

export const isSteep = (corners: Float32Array, triangle: number): boolean =>
  Math.abs(upwardOf(corners, triangle)) < STEEP;

/** Whether a triangle shows its face to the sky. The game does not draw the other side. */
export const facesUp = (corners: Float32Array, triangle: number): boolean => upwardOf(corners, triangle) > 0;

/** The first triangle from `first` on that is not of this kind. */
function endOfRun(corners: Float32Array, first: number, isWall: boolean): number {
  let end = first;
  while (9 * end < corners.length && isSteep(corners, end) === isWall) end++;
  return end;
}

/** Splits triangles into walls and floors, with nine numbers for each triangle. */
export function bySlope(corners: Float32Array): { steep: Float32Array; level: Float32Array } {
  const sorted = new Float32Array(corners.length);
  let front = 0;
  let back = corners.length;
  // Triangles come in runs of one kind, and a run is copied at once.
  for (let first = 0, end; 9 * first < corners.length; first = end) {
    const isWall = isSteep(corners, first);
    end = endOfRun(corners, first + 1, isWall);
    const run = corners.subarray(9 * first, 9 * end);
    if (isWall) front += run.length;
    else back -= run.length;
    sorted.set(run, isWall ? front - run.length : back);
  }
  return { steep: sorted.subarray(0, front), level: sorted.subarray(front) };
}
