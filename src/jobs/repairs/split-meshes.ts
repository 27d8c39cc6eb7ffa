import { PaddockError } from '../../base/error.ts';
import { formatCount } from '../../base/words.ts';
import { vertexCountOf } from '../../check/meshes.ts';
import { gameLimits } from '../../engine/limits.ts';
import {
  type MeshNode,
  PlacedMode,
  graphicsFormat,
  isMeshNode,
  litVertexColumns,
} from '../../formats/viper/graphics.ts';
import { type MeshMaterial, faceColumns } from '../../formats/viper/mesh.ts';
import { repairOf } from './repair.ts';

/** Some faces of one material, with the vertices that they use numbered afresh. */
interface Batch {
  material: MeshMaterial;
  renumbered: Map<number, number>;
  indices: number[];
}

function batchesOf(node: MeshNode): Batch[] {
  const batches: Batch[] = [];
  for (const material of node.materials) {
    let batch: Batch | undefined;
    for (let face = Math.max(0, material.faceStart); face < material.faceEnd; face++) {
      if (!batch || batch.renumbered.size + 3 > gameLimits.meshVertices) {
        batches.push((batch = { material, renumbered: new Map(), indices: [] }));
      }
      for (const vertex of node.faces.indices.subarray(3 * face, 3 * face + 3)) {
        const number = batch.renumbered.get(vertex) ?? batch.renumbered.size;
        batch.renumbered.set(vertex, number);
        batch.indices.push(number);
      }
    }
  }
  return batches;
}

function nodeOf(node: MeshNode, { material, renumbered, indices }: Batch): MeshNode {
  const vertices = litVertexColumns.create(renumbered.size);
  for (const column of Object.keys(vertices) as (keyof typeof vertices)[]) {
    const width = vertices[column].length / renumbered.size;
    for (const [from, to] of renumbered)
      vertices[column].set(node.vertices[column].subarray(width * from, width * (from + 1)), width * to);
  }
  const faces = { ...faceColumns.create(indices.length / 3), indices: Int16Array.from(indices) };
  const ranges = { vertexStart: 0, vertexEnd: renumbered.size, faceStart: 0, faceEnd: indices.length / 3 };
  return { ...node, child: -1, gap: undefined, vertices, faces, materials: [{ ...material, ...ranges }] };
}

/** Cuts each oversized mesh of a track into siblings that every build can draw. No triangle changes. */
export const splitMeshes = repairOf(graphicsFormat, (graphics, { engine }) => {
  const nodes = [...graphics.nodes];
  let count = 0;
  graphics.nodes.forEach((node, index) => {
    if (!isMeshNode(node) || vertexCountOf(node) <= engine.limits.meshVertices) return;
    const pieces = batchesOf(node).map((batch) => nodeOf(node, batch));
    if (pieces.length === 0 || (node.kind === 'placed' && node.mode === PlacedMode.wobble)) return;
    // The first piece takes the node's place, and the rest go at the end, so that no other link moves.
    const places = pieces.map((_, piece) => (piece === 0 ? index : nodes.length + piece - 1));
    pieces.forEach((piece, i) => (nodes[places[i]] = { ...piece, sibling: places[i + 1] ?? node.sibling }));
    count++;
  });
  if (count === 0)
    throw new PaddockError("A wobble's model, or a mesh without faces, cannot be split.", {
      code: 'fix/impossible',
    });
  return [
    { ...graphics, nodes },
    `Split ${formatCount(count, 'mesh', 'meshes')} into smaller ones, with the same triangles.`,
  ];
});
