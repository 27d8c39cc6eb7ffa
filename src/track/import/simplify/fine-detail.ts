// Repairs cost about a kilobyte for each triangle, so a dense model first loses the detail that nobody could
// see or feel.
import { addToGroup } from '../../../base/collections.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { merged } from '../../../mesh/merge.ts';
import { triangleCountOf, vertexCountOf } from '../../../mesh/mesh.ts';
import { compacted, withVertices } from '../../../mesh/select.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { type Simplifier, loadSimplifier } from '../../../mesh/simplifier.ts';
import { type Item, isTerrainItem, partsOfItems, withParts } from '../items.ts';
import { fromTo, simplifiedIndices, simplifiedPart, weldedItem, withPartsReplaced } from './part.ts';

const METRES = { any: 0.005, terrain: 0.03 };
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
    partOf.fill(at, first, (end += vertexCountOf([part])));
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
    for (const local of simplifiedIndices(tile, simplifier, { metres: METRES.any, locks })) {
      const draft = drafts[partOf[vertices[local]]];
      draft.indices.push(vertices[local] - draft.first);
    }
  }
  return parts.map((part, at) => compacted({ ...part, indices: new Uint32Array(drafts[at].indices) }));
}

/** The items, with ground that is far too dense for the game made less so. */
export async function withoutFineDetail(
  items: readonly Item[],
  reporter: Reporter,
): Promise<readonly Item[]> {
  const ground = items.filter(({ label }) => label.role === 'ground' || label.role === 'auto');
  const given = partsOfItems(ground);
  if (triangleCountOf(given) <= gameLimits.advisedDrawnTriangles) return items;
  const simplifier = await loadSimplifier();
  const smoothed = (part: MeshPart) =>
    simplifiedPart(part, simplifier, { metres: METRES.terrain, flag: 'LockBorder' });
  const ready = ground
    .map(weldedItem)
    .map((item) => (isTerrainItem(item) ? withParts(item, smoothed) : item));
  const parts = simplifiedTogether(partsOfItems(ready), simplifier);
  reporter.note(
    `Simplified the ground ${fromTo(given, parts)}, ` +
      `moving terrain by ${100 * METRES.terrain} cm and the rest by ${1000 * METRES.any} mm.`,
    { code: 'scene/ground-simplified' },
  );
  return withPartsReplaced(items, given, parts);
}
