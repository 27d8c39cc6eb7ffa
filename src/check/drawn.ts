// What a track draws, as bare triangles: nine numbers for each, in the world.
import { type Graphics, type MeshNode, PlacedMode, isMeshNode } from '../formats/viper/graphics.ts';
import { faceCountOf } from './meshes.ts';

/** The upward part of a normal below which a face is a wall, not a floor: about 45 degrees. */
export const STEEP = 0.7;

function worldPositions(node: MeshNode): Float32Array {
  const { positions } = node.vertices;
  if (node.kind === 'mesh') return positions;
  const isWobble = node.mode === PlacedMode.wobble;
  return positions.map((value, at) => {
    const axis = at % 3;
    // A wobble's model is stored in the frame of its tube, whose z points down.
    const turned = axis === 1 ? -positions[at + 1] : axis === 2 ? positions[at - 1] : value;
    return node.position[axis] + (isWobble ? turned : value);
  });
}

/** Every level of detail is included, and billboards stand as they are stored. */
export function drawnTriangles({ nodes }: Graphics): Float32Array {
  const meshes = nodes.filter(isMeshNode);
  const corners = new Float32Array(9 * meshes.reduce((sum, mesh) => sum + faceCountOf(mesh), 0));
  let at = 0;
  for (const mesh of meshes) {
    const positions = worldPositions(mesh);
    const { indices } = mesh.faces;
    for (let corner = 0; corner < indices.length; corner++) {
      const vertex = 3 * indices[corner];
      // A stray index or a NaN has a rule of its own, and must not upset the search here.
      corners[at++] = positions[vertex] || 0;
      corners[at++] = positions[vertex + 1] || 0;
      corners[at++] = positions[vertex + 2] || 0;
    }
  }
  return corners;
}

export function isSteep(corners: Float32Array, triangle: number): boolean {
  const at = 9 * triangle;
  const edge = (corner: number, axis: number) => corners[at + 3 * corner + axis] - corners[at + axis];
  const east = edge(1, 1) * edge(2, 2) - edge(1, 2) * edge(2, 1);
  const up = edge(1, 2) * edge(2, 0) - edge(1, 0) * edge(2, 2);
  const north = edge(1, 0) * edge(2, 1) - edge(1, 1) * edge(2, 0);
  return up * up < STEEP * STEEP * (east * east + up * up + north * north);
}

/** The triangles that `accept` takes, in the same form. */
export function trianglesWhere(corners: Float32Array, accept: (triangle: number) => boolean): Float32Array {
  const kept = new Float32Array(corners.length);
  let length = 0;
  for (let at = 0; at < corners.length; at += 9) {
    if (accept(at / 9)) for (let i = 0; i < 9; i++) kept[length++] = corners[at + i];
  }
  return kept.subarray(0, length);
}
