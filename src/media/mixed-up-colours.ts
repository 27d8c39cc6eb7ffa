// Blender 3.4 exports, as the colour of vertex n, that of face corner n. So its files hold only the colours of the first
// corners, in the wrong places. It invents no colour, and one plain colour survives.
import { PaddockError } from '../base/error.ts';
import { type Vec3, add, distance, pointAt, subtract } from '../geometry/vector.ts';
import { gathered, joined, joinedByMaterial, vertexCountOf, welded } from './parts.ts';
import type { MeshPart, SceneObject } from './scene.ts';

type Placed = Pick<SceneObject, 'name' | 'position' | 'parts'>;

export const MIXED_UP_REMEDY =
  'Export from any other version of Blender, or first convert the color attribute to domain Vertex and type Color.';

const SAME_UV = 1e-4;
const SAME_PLACE_METRES = 1e-3;

/** The distinct ones of a list of colours. */
function paletteOf(colours: Uint8Array = new Uint8Array()): Uint8Array[] {
  const words = new Set(new Int32Array(colours.slice().buffer));
  return Array.from(words, (word) => new Uint8Array(Int32Array.of(word).buffer));
}

/** Rounding on the way may move a channel by one. */
const isAmong = (colour: Uint8Array, palette: Uint8Array[]) =>
  palette.some((other) => other.every((byte, channel) => Math.abs(byte - colour[channel]) <= 1));

/** Whether there is more than one vertex colour, without which there is nothing to mix up. */
export const isManyColoured = (parts: readonly MeshPart[]): boolean =>
  parts.some(({ colours }) => colours?.some((byte, at) => byte !== parts[0].colours?.[at % 4]));

/** Between vertex `i` of one part and vertex `j` of another; 0 where either has no texture. */
const uvGap = ({ uvs: a }: MeshPart, i: number, { uvs: b }: MeshPart, j: number) =>
  a && b ? Math.abs(a[2 * i] - b[2 * j]) + Math.abs(a[2 * i + 1] - b[2 * j + 1]) : 0;

/** For each vertex of `now`, the one of `before` that it was, or else the nearest. `shift` leads from now to before. */
function formerVertices(now: MeshPart, before: MeshPart, shift: Vec3): Uint32Array {
  const gap = (vertex: number, former: number) =>
    distance(add(pointAt(now.positions, vertex), shift), pointAt(before.positions, former));
  const isSameCorner = (vertex: number, corner: number) =>
    uvGap(now, vertex, before, before.indices[corner]) < SAME_UV ||
    gap(vertex, before.indices[corner]) < SAME_PLACE_METRES;
  const formers = new Uint32Array(vertexCountOf([now]));
  if (now.indices.length === before.indices.length && now.indices.every(isSameCorner)) {
    now.indices.forEach((vertex, corner) => (formers[vertex] = before.indices[corner]));
    return formers;
  }
  return formers.map((_, vertex) => {
    let [nearest, least] = [0, Infinity];
    for (let former = 0; former < before.positions.length / 3; former++) {
      // The texture tells apart the vertices on the two sides of a hard edge.
      const cost = gap(vertex, former) + SAME_PLACE_METRES * uvGap(now, vertex, before, former);
      if (cost < least) [nearest, least] = [former, cost];
    }
    return nearest;
  });
}

/**
 * The parts of an object from Blender 3.4, with the colours that it had there. If nobody painted it, those are the
 * colours of `original`. If it was painted all over in one colour, it keeps that. Any other painting is lost in
 * the file, which is then refused.
 */
export function withColoursUnmixed(edited: Placed, original: Placed): MeshPart[] {
  const parts = joinedByMaterial(edited.parts);
  if (!parts.some(({ colours }) => colours) || original.parts.length === 0) return parts;
  const [now, before] = [joined(parts), joined(joinedByMaterial(original.parts))];
  if (!before.colours) return parts;

  const shown = paletteOf(now.colours);
  if (shown.length === 1) {
    const places = vertexCountOf([welded({ ...now, normals: undefined, uvs: undefined })]);
    const exported = gathered(before.colours, 4, before.indices.subarray(0, places - (places % 3)));
    if (!paletteOf(exported).every((colour) => isAmong(colour, shown))) return parts;
  }
  const known = paletteOf(before.colours);
  if (!shown.every((colour) => isAmong(colour, known))) {
    throw new PaddockError(
      `"${edited.name}" has new vertex colours, and Blender 3.4 mixed them up as it exported.`,
      {
        remedy: MIXED_UP_REMEDY,
      },
    );
  }
  const colours = gathered(
    before.colours,
    4,
    formerVertices(now, before, subtract(original.position, edited.position)),
  );
  let end = 0;
  return parts.map((part) => ({ ...part, colours: colours.slice(end, (end += 4 * vertexCountOf([part]))) }));
}
