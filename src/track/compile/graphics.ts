import { groupBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { gameLimits } from '../../engine/limits.ts';
import {
  type Graphics,
  type GraphicsNode,
  PlacedMode,
  litVertexColumns,
} from '../../formats/viper/graphics.ts';
import { type MeshMaterial, faceColumns, plainMaterial, unusedMeshFields } from '../../formats/viper/mesh.ts';
import { type Vec3, boundsOf, centreOfBounds, distance } from '../../geometry/vector.ts';
import { faceCount, triangleCountOf, vertexCount, vertexCountOf } from '../../mesh/mesh.ts';
import type { Billboard, Sign, TrackScene, TrackTexture, Visual } from '../track-scene.ts';
import { type PatchSize, batchesOf, patchesOf } from './batches.ts';

/** From the sizes that are known to have raced, to the largest that every build can draw. */
const PATCH_SIZES: PatchSize[] = [
  { vertices: 500, metres: 250 },
  { vertices: 500, metres: 800 },
  { vertices: gameLimits.meshVertices, metres: Infinity },
];
/** The game drops billboards from this distance on, but only after queueing them. */
const BILLBOARD_RANGE_METRES = 300;
const BILLBOARD_CELL_METRES = 100;

type Drawn = Pick<TrackScene, 'visuals' | 'billboards' | 'signs'> & Partial<Pick<TrackScene, 'textures'>>;

interface Branch {
  node: GraphicsNode;
  children: Branch[];
}

const UNLINKED = { sibling: -1, child: -1 };

function copyIndices(indices: Uint32Array, first: number, into: Uint16Array | Int16Array): void {
  for (let at = 0; at < indices.length; at++) into[at] = first + indices[at];
}

/** The file has blue first, and no alpha. */
function copyColours(colours: Uint8Array, into: Uint8Array): void {
  for (let at = 0; at < colours.length; at += 4)
    for (let k = 0; k < 3; k++) into[at + k] = colours[at + 2 - k];
}

/** The fields that both kinds of mesh node have, with a material for each batch. */
function meshOf(batches: readonly Visual[]) {
  const vertices = litVertexColumns.create(vertexCountOf(batches));
  const faces = faceColumns.create(triangleCountOf(batches));
  vertices.specular.fill(0xff000000);
  vertices.colours.fill(255);

  let [vertexEnd, faceEnd] = [0, 0];
  const materials = batches.map((batch): MeshMaterial => {
    const [vertexStart, faceStart] = [vertexEnd, faceEnd];
    vertexEnd += vertexCount(batch);
    faceEnd += faceCount(batch);
    vertices.positions.set(batch.positions, 3 * vertexStart);
    vertices.uvs.set(batch.uvs ?? [], 2 * vertexStart);
    copyIndices(batch.indices, vertexStart, faces.indices.subarray(3 * faceStart));
    if (batch.colours) copyColours(batch.colours, vertices.colours.subarray(4 * vertexStart));
    return { ...plainMaterial, texture: batch.texture, vertexStart, vertexEnd, faceStart, faceEnd };
  });
  return { ...UNLINKED, ...unusedMeshFields(), modelHandle: -1, vertices, materials, faces };
}

function sphereRound(lists: Iterable<ArrayLike<number>>): { centre: Vec3; radius: number } {
  const { min, max } = boundsOf(lists);
  return { centre: centreOfBounds({ min, max }), radius: distance(min, max) / 2 + 0.1 };
}

/** Old cards limit how often a texture repeats from zero, so a patch far along the road counts from its own start. */
function rebaseUvs({ uvs = new Float32Array() }: Visual, { clampU, clampV }: TrackTexture): void {
  [clampU, clampV].forEach((isClamped, axis) => {
    if (isClamped) return;
    let least = Infinity;
    for (let i = axis; i < uvs.length; i += 2) least = Math.min(least, uvs[i]);
    for (let i = axis; i < uvs.length; i += 2) uvs[i] -= Math.trunc(least);
  });
}

function fixedBranches({ visuals, textures }: Drawn, isSeenFromAfar: boolean): Branch[] {
  const batches = batchesOf(visuals);
  // Spheres cull by depth alone, so from some place every patch is queued at once.
  for (const size of PATCH_SIZES) {
    const patches = batches.flatMap((batch) => patchesOf(batch, size));
    const isLast = size.metres === Infinity;
    if (patches.length > (isLast ? 1 : 0.6) * gameLimits.materialsPerFrame) continue;
    for (const patch of patches) {
      const texture = textures?.get(patch.texture);
      if (texture) rebaseUvs(patch, texture);
    }
    return patches.map((patch) => ({
      node: {
        kind: 'sphere',
        ...UNLINKED,
        culls: Number(!isSeenFromAfar || textures?.get(patch.texture)?.transparency === 'keyed'),
        unread: new Uint8Array(3),
        ...sphereRound([patch.positions]),
      },
      children: [{ node: { kind: 'mesh', ...meshOf([patch]) }, children: [] }],
    }));
  }
  throw new PaddockError(
    `The scenery needs more than the ${gameLimits.materialsPerFrame} meshes that the game can draw at once.`,
    { code: 'track/too-many-meshes', remedy: 'Use fewer triangles.' },
  );
}

function placedBranch(batches: readonly Visual[], mode: number, position: Vec3, id = 0): Branch {
  const vertices = vertexCountOf(batches);
  if (vertices > gameLimits.meshVertices) {
    throw new PaddockError(
      `A sign or billboard has ${vertices} vertices, and the game can draw ${gameLimits.meshVertices}.`,
      { code: 'track/prop-too-detailed', position, remedy: 'Simplify it, or make it scenery.' },
    );
  }
  return { node: { kind: 'placed', ...meshOf(batches), mode, position, id }, children: [] };
}

/** Billboards in groups, each under a distance band, which keeps the game's unchecked queues short. */
function billboardBranches(billboards: readonly Billboard[]): Branch[] {
  const cells = groupBy(billboards, ({ position }) =>
    [0, 2].map((axis) => Math.floor(position[axis] / BILLBOARD_CELL_METRES)).join(),
  );
  return [...cells.values()].map((group) => {
    const { centre, radius } = sphereRound(group.map(({ position }) => position));
    return {
      node: { kind: 'band', ...UNLINKED, centre, near: 0, far: BILLBOARD_RANGE_METRES + radius },
      children: group.map(({ visuals, isUpright, position }) => {
        // They turn, so light from a fixed direction would be wrong.
        const batches = batchesOf(visuals.map((visual) => ({ ...visual, isLit: true })));
        return placedBranch(
          batches,
          isUpright ? PlacedMode.uprightBillboard : PlacedMode.billboard,
          position,
        );
      }),
    };
  });
}

/** The game draws a sign in its tube's frame, so an upright (x, y, z) is stored as (x, z, -y). */
function signBranch({ visuals, foot }: Sign, id: number): Branch {
  const batches = batchesOf(visuals);
  for (const { positions } of batches) {
    for (let i = 0; i < positions.length; i += 3) positions.set([positions[i + 2], -positions[i + 1]], i + 1);
  }
  return placedBranch(batches, PlacedMode.wobble, foot, id);
}

function linked(branches: readonly Branch[], nodes: GraphicsNode[] = []): GraphicsNode[] {
  branches.forEach(({ node, children }, index) => {
    nodes.push(node);
    if (children.length > 0) node.child = nodes.length;
    linked(children, nodes);
    if (index + 1 < branches.length) node.sibling = nodes.length;
  });
  return nodes;
}

/**
 * `track.grf`. Each sign's wobble id is its place in the list. On a track that `isSeenFromAfar`, only cut-outs such as trees
 * are culled, or far hillsides would have holes where only some of their patches were in range.
 */
export function compileGraphics(scene: Drawn, isSeenFromAfar = false): Graphics {
  const children = [
    ...fixedBranches(scene, isSeenFromAfar),
    ...billboardBranches(scene.billboards),
    ...scene.signs.map(signBranch),
  ];
  return { nodes: linked([{ node: { kind: 'group', type: 0, ...UNLINKED }, children }]) };
}
