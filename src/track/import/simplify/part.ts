import { addToGroup, maxBy } from '../../../base/collections.ts';
import { formatNumber } from '../../../base/words.ts';
import { centroidOf, trianglesOf } from '../../../geometry/triangle-soup.ts';
import { type Vec3, boundsOf, pointAt, pointsIn } from '../../../geometry/vector.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { MOST_FACES_AT_PLACE, hubsOf } from '../../../mesh/fans.ts';
import { merged } from '../../../mesh/merge.ts';
import { type Mesh, faceCount, triangleCountOf, vertexCount } from '../../../mesh/mesh.ts';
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

function attributeRows({ positions, uvs, colours }: Mesh): Float32Array {
  const rows = new Float32Array((ATTRIBUTES * positions.length) / 3);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    for (let i = 0; uvs && i < 2; i++) rows[ATTRIBUTES * vertex + i] = uvs[2 * vertex + i];
    for (let i = 0; colours && i < 3; i++) rows[ATTRIBUTES * vertex + 2 + i] = colours[4 * vertex + i] / 255;
  }
  return rows;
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

/** Each tile, a list of indices, simplified by itself. What they share stays, so that no crack opens. */
function simplifiedTiles(
  whole: Mesh,
  tiles: readonly number[][],
  simplifier: Simplifier,
  tolerance: Tolerance,
): number[] {
  const isOnBorder = tileBorders(tiles, simplifier.generatePositionRemap(whole.positions, 3));
  const localOf = new Uint32Array(vertexCount(whole));
  return tiles.flatMap((indices) => {
    const vertices = [...new Set(indices)];
    vertices.forEach((vertex, local) => (localOf[vertex] = local));
    const tile = withVertices(
      whole,
      vertices,
      new Uint32Array(indices).map((vertex) => localOf[vertex]),
    );
    const locks = new Uint8Array(
      vertices.map((vertex) => tolerance.locks?.[vertex] || Number(isOnBorder(vertex))),
    );
    return Array.from(
      simplifiedIndices(tile, simplifier, { ...tolerance, locks }),
      (local) => vertices[local],
    );
  });
}

/** The indices on each side of a plane that halves the part's huge fans, which take the simplifier minutes; nothing if it has none. */
function halvesOfFans(part: Mesh, simplifier: Simplifier): number[][] | undefined {
  if (faceCount(part) <= MOST_FACES_AT_PLACE) return undefined;
  const placeOf = simplifier.generatePositionRemap(part.positions, 3);
  const hubs = hubsOf(part.indices, placeOf);
  if (hubs.size === 0) return undefined;
  const faces = trianglesOf(part).map((corners, face) => ({
    indices: pointAt(part.indices, face),
    middle: centroidOf(corners),
  }));
  const isInFan = ({ indices }: (typeof faces)[number]) =>
    indices.some((vertex) => hubs.has(placeOf[vertex]));
  const { min, max } = boundsOf(faces.filter(isInFan).map(({ middle }) => middle));
  const widest = maxBy([0, 1, 2], (axis) => max[axis] - min[axis]);
  const fans = faces.sort((a, b) => a.middle[widest] - b.middle[widest]).filter(isInFan);
  const cut = faces.indexOf(fans[fans.length >> 1]);
  return [faces.slice(0, cut), faces.slice(cut)].map((half) => half.flatMap(({ indices }) => indices));
}

/** As few faces as stay within the tolerance, but never none. */
export function simplifiedIndices(part: Mesh, simplifier: Simplifier, tolerance: Tolerance): Uint32Array {
  const halves = halvesOfFans(part, simplifier);
  if (halves) return new Uint32Array(simplifiedTiles(part, halves, simplifier, tolerance));
  const { metres, flag, locks } = tolerance;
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

  const partOf = new Uint32Array(positions.length / 3);
  let end = 0;
  const drafts = parts.map((part, at) => {
    const first = end;
    partOf.fill(at, first, (end += vertexCount(part)));
    return { first, indices: [] as number[] };
  });
  // No face changes its part, since the vertices of two parts at one place are a seam.
  for (const vertex of simplifiedTiles(whole, tilesOf(whole), simplifier, { metres: FINE_METRES })) {
    const draft = drafts[partOf[vertex]];
    draft.indices.push(vertex - draft.first);
  }
  return parts.map((part, at) => compacted({ ...part, indices: new Uint32Array(drafts[at].indices) }));
}
