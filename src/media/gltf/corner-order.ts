// Signs that the vertex colours of a mesh from Blender 3.4 are really those of its first face corners, in order.
import { sumOver } from '../../base/collections.ts';
import { type Vec3, distance, dot, normalised, pointAt, subtract } from '../../geometry/vector.ts';
import { gathered, withVertices } from '../parts.ts';
import type { MeshPart } from '../scene.ts';

type Pair = [number, number];

/** Rounding on the way, and blending where faces were cut, move each channel a little. */
const SAME_COLOUR = 4;
/** Corner colours fit their corners over ten times better than their vertices. */
const CLEAR_FIT = 0.1;
/** Smooth painting stays under this share of specks, and mixed-up painting is mostly far above it. */
const SPECKLED = 0.08;
/** A vertex that two neighbouring faces share comes twice within so many corners. */
const NEAR_CORNERS = [-7, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 7];
/** The cosine between two edges that make about a straight line. */
const OPPOSITE = -0.8;

const NO_COLOURS = new Uint8Array();

/** How far colour `i` of one list is from colour `j` of another. Past the end of a list it is not a number. */
function gap(a: Uint8Array, i: number, b: Uint8Array, j: number): number {
  let sum = 0;
  for (let channel = 0; channel < 4; channel++) sum += Math.abs(a[4 * i + channel] - b[4 * j + channel]);
  return sum;
}

/** With Blender's own vertices. Where the exporter splits one, it lists the copies one after another. */
function unsplit(part: MeshPart): MeshPart {
  const { positions, indices, colours = NO_COLOURS } = part;
  const kept: number[] = [];
  const numbers = new Uint32Array(positions.length / 3).map((_, vertex) => {
    const isCopy =
      gap(colours, vertex, colours, vertex - 1) === 0 &&
      distance(pointAt(positions, vertex), pointAt(positions, vertex - 1)) === 0;
    return (isCopy ? kept.length : kept.push(vertex)) - 1;
  });
  return withVertices(
    part,
    kept,
    indices.map((vertex) => numbers[vertex]),
  );
}

const edgesOf = (indices: Uint32Array) =>
  Array.from(indices, (vertex, at): Pair => [vertex, indices[at % 3 === 2 ? at - 2 : at + 1]]);

/** The faces before they were exported as triangles, if they were quads where they can have been. */
function facesOf(indices: Uint32Array, hasQuads: boolean): number[][] {
  const faces = [];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c, d, e, f] = indices.subarray(at, at + (hasQuads ? 6 : 3));
    const face = d === a && e === c ? [a, b, c, f] : d === b && f === c ? [a, b, e, c] : [a, b, c];
    if (face.length === 4) at += 3;
    faces.push(face);
  }
  return faces;
}

/** Among the first `count` corners, the pairs that a brush paints alike, and those that filling a face does. */
function alikeCorners(faces: number[][], count: number): Pair[][] {
  const ofVertex: Pair[] = [];
  const ofFace: Pair[] = [];
  const lastCornerAt = new Map<number, number>();
  const corners = faces.flatMap((face) => face.map((vertex, place) => ({ vertex, place })));
  corners.slice(0, count).forEach(({ vertex, place }, corner) => {
    const last = lastCornerAt.get(vertex);
    if (last !== undefined) ofVertex.push([last, corner]);
    if (place > 0) ofFace.push([corner - 1, corner]);
    lastCornerAt.set(vertex, corner);
  });
  return [ofVertex, ofFace];
}

/** Whether the colours make far more sense on the corners than on the vertices, or on the corners next to those. */
function fitsCorners({ indices, colours = NO_COLOURS }: MeshPart): boolean {
  const count = colours.length / 4;
  const meanGap = (pairs: Pair[], shift = 0) =>
    sumOver(pairs, ([a, b]) => gap(colours, (a + shift) % count, colours, (b + shift) % count)) /
    pairs.length;
  const onVertices = meanGap(edgesOf(indices));
  return [false, true]
    .flatMap((hasQuads) => alikeCorners(facesOf(indices, hasQuads), count))
    .some((pairs) => meanGap(pairs) < CLEAR_FIT * Math.min(onVertices, meanGap(pairs, 1)));
}

/** Whether many vertices stand out from the neighbours on both sides, in a colour that recurs as a corner's does. */
function isSpeckled({ positions, indices, colours = NO_COLOURS }: MeshPart): boolean {
  const between = (a: number, b: number) => gap(colours, a, colours, b);
  const neighbours = Array.from({ length: positions.length / 3 }, () => new Set<number>());
  for (const [a, b] of edgesOf(indices)) {
    // The hub of a fan would take quadratic time.
    if (neighbours[a].size < 8) neighbours[a].add(b);
  }
  let [specks, contrast] = [0, 0];
  neighbours.forEach(([...around], vertex) => {
    contrast += Math.max(0, ...around.map((other) => between(vertex, other)));
    if (!NEAR_CORNERS.some((step) => between(vertex, vertex + step) === 0)) return;
    const way = (other: number): Vec3 =>
      normalised(subtract(pointAt(positions, other), pointAt(positions, vertex)));
    const detours = around.flatMap((a) =>
      around
        .filter((b) => a < b && dot(way(a), way(b)) < OPPOSITE)
        .map((b) => (between(a, vertex) + between(vertex, b) - between(a, b)) / 2),
    );
    specks += Math.max(0, ...detours);
  });
  return specks > SPECKLED * contrast;
}

/** A judgement, for the file does not say. With several materials it no longer even has the corners' order. */
export function looksMixedUp(parts: readonly MeshPart[]): boolean {
  const meshes = parts.map(unsplit);
  return fitsCorners(meshes[0]) || (meshes.length > 1 && meshes.some(isSpeckled));
}

/** Whether the colours of `parts` are only those of `unpainted`, the same faces, in the order of their corners. */
export function isOnlyMixedUp(parts: readonly MeshPart[], unpainted: readonly MeshPart[]): boolean {
  const lists = unpainted.map(({ colours = NO_COLOURS, indices }) => gathered(colours, 4, indices));
  return parts.map(unsplit).every(({ colours = NO_COLOURS }) => {
    let found = 0;
    // Faces that were added to a mesh of several materials are listed out of their turn.
    for (const corners of lists.length > 1 ? [...lists, ...lists] : lists) {
      for (let corner = 0; corner < corners.length / 4; corner++) {
        if (gap(colours, found, corners, corner) <= SAME_COLOUR) found++;
      }
    }
    return found === colours.length / 4;
  });
}
