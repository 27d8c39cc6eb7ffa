import { addToGroup } from '../../../base/collections.ts';
import { formatNumber } from '../../../base/words.ts';
import { type Vec3, pointsIn } from '../../../geometry/vector.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { merged } from '../../../mesh/merge.ts';
import { triangleCountOf, vertexCount } from '../../../mesh/mesh.ts';
import { compacted, withVertices } from '../../../mesh/select.ts';
import type { Simplifier } from '../../../mesh/simplifier.ts';
import { welded } from '../../../mesh/weld.ts';
import { type Item, withParts } from '../items.ts';

/** How many metres of error it is worth when a texture slips by its whole width, or a colour changes fully. */
const METRES_PER_ATTRIBUTE = 0.5;
/** u, v, red, green and blue. */
const ATTRIBUTES = 5;

interface Tolerance {
  metres: number;
  /**
   * `LockBorder` suits ground, which meets other parts at its borders. `Permissive` lets seams of the texture
   * go.
   */
  flag?: 'LockBorder' | 'Permissive';
  /** Marks the vertices that must stay. */
  locks?: Uint8Array;
}

export const locksWhere = ({ positions }: MeshPart, mustStay: (point: Vec3) => boolean): Uint8Array =>
  Uint8Array.from(pointsIn(positions), (point) => Number(mustStay(point)));

/** Ready to simplify. Flat shading splits every vertex, so ground loses its normals, as does whatever is not lit. */
export const weldedItem = (item: Item): Item =>
  withParts(item, (part) =>
    welded(
      item.label.role === 'ground' || part.material.finish === 'luminous'
        ? { ...part, normals: undefined }
        : part,
    ),
  );

function attributeRows({ positions, uvs, colours }: MeshPart): Float32Array {
  const rows = new Float32Array((ATTRIBUTES * positions.length) / 3);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    for (let i = 0; uvs && i < 2; i++) rows[ATTRIBUTES * vertex + i] = uvs[2 * vertex + i];
    for (let i = 0; colours && i < 3; i++) rows[ATTRIBUTES * vertex + 2 + i] = colours[4 * vertex + i] / 255;
  }
  return rows;
}

/** As few faces as stay within the tolerance, but never none. */
function simplifiedIndices(
  part: MeshPart,
  simplifier: Simplifier,
  { metres, flag, locks }: Tolerance,
): Uint32Array {
  const { positions, indices } = part;
  const weights = new Array<number>(ATTRIBUTES).fill(
    METRES_PER_ATTRIBUTE / (simplifier.getScale(positions, 3) || 1),
  );
  // prettier-ignore
  const [fewer] = simplifier.simplifyWithAttributes(
    indices, positions, 3, attributeRows(part), ATTRIBUTES, weights, locks ?? null, 0, metres,
    flag ? ['ErrorAbsolute', flag] : ['ErrorAbsolute'],
  );
  return fewer.length > 0 ? fewer : indices;
}

export const simplifiedPart = (part: MeshPart, simplifier: Simplifier, tolerance: Tolerance): MeshPart =>
  compacted({ ...part, indices: simplifiedIndices(part, simplifier, tolerance) });

/** `from 2,000 triangles to 500`. */
export const fromTo = (before: readonly MeshPart[], after: readonly MeshPart[]): string =>
  `from ${formatNumber(triangleCountOf(before))} triangles to ${formatNumber(triangleCountOf(after))}`;

export const FINE_METRES = 0.005;
/** The simplifier works in single precision, and cannot judge millimetres across a whole circuit. */
const TILE_METRES = 100;
/** Parts that meet differ by rounding, so the simplifier sees their points on a grid this fine. */
const STEPS_PER_METRE = 4096;

const tileAt = (x: number, z: number) => Math.floor(x / TILE_METRES) * 2 ** 20 + Math.floor(z / TILE_METRES);

/** The indices of the faces that begin in each tile. */
function tilesOf({ positions, indices }: MeshPart): number[][] {
  const tiles = new Map<number, number[]>();
  for (let at = 0; at < indices.length; at += 3) {
    const tile = tileAt(positions[3 * indices[at]], positions[3 * indices[at] + 2]);
    for (let corner = at; corner < at + 3; corner++) addToGroup(tiles, tile, indices[corner]);
  }
  return [...tiles.values()];
}

/** Tells whether a vertex lies where two tiles meet. */
function tileBorders(tiles: readonly number[][], placeOf: Uint32Array): (vertex: number) => boolean {
  const [UNUSED, SHARED] = [-1, -2];
  const users = new Int32Array(placeOf.length).fill(UNUSED);
  tiles.forEach((indices, tile) => {
    for (const vertex of indices) {
      const user = users[placeOf[vertex]];
      users[placeOf[vertex]] = user === UNUSED || user === tile ? tile : SHARED;
    }
  });
  return (vertex) => users[placeOf[vertex]] === SHARED;
}

/**
 * The parts without their finest detail. They are simplified as one mesh, so that no crack opens where they
 * meet.
 */
export function simplifiedTogether(parts: readonly MeshPart[], simplifier: Simplifier): MeshPart[] {
  if (parts.length === 0) return [];
  const exact = merged(parts.map((part) => ({ ...part, normals: undefined })));
  const positions = exact.positions.map(
    (metres) => Math.round(metres * STEPS_PER_METRE) / STEPS_PER_METRE + 0,
  );
  const whole = { ...exact, positions };
  const tiles = tilesOf(whole);
  const isOnBorder = tileBorders(tiles, simplifier.generatePositionRemap(positions, 3));

  const partOf = new Uint32Array(positions.length / 3);
  let end = 0;
  const drafts = parts.map((part, at) => {
    const first = end;
    partOf.fill(at, first, (end += vertexCount(part)));
    return { first, indices: [] as number[] };
  });
  const localOf = new Uint32Array(partOf.length);
  for (const indices of tiles) {
    const vertices = [...new Set(indices)];
    vertices.forEach((vertex, local) => (localOf[vertex] = local));
    const tile = withVertices(
      whole,
      vertices,
      new Uint32Array(indices).map((vertex) => localOf[vertex]),
    );
    const locks = new Uint8Array(vertices.map((vertex) => Number(isOnBorder(vertex))));
    // No face changes its part, since the vertices of two parts at one place are a seam.
    for (const local of simplifiedIndices(tile, simplifier, { metres: FINE_METRES, locks })) {
      const draft = drafts[partOf[vertices[local]]];
      draft.indices.push(vertices[local] - draft.first);
    }
  }
  return parts.map((part, at) => compacted({ ...part, indices: new Uint32Array(drafts[at].indices) }));
}
