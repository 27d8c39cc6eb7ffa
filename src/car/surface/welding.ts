// Which vertices are the same, and which hang together.
import { firstEqualRows, vertexIslands } from '../../media/parts.ts';
import { type Surface, compacted, surfaceBounds, vertexCount } from './surface.ts';

/** Whole numbers that must also agree for two vertices to be one. */
type Trait = (vertex: number) => number;

/** For each vertex, the first that is in the same place, to a 50,000th of the model, and has the same traits. */
export function twinsOf(surface: Surface, traits: readonly Trait[] = []): Uint32Array {
  const { min, max } = surfaceBounds(surface);
  const grid = 50_000 / (Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]) || 1);
  const rowSize = 3 + traits.length;
  const keys = new Int32Array(rowSize * vertexCount(surface));
  for (let vertex = 0, at = 0; at < keys.length; vertex++) {
    for (let axis = 0; axis < 3; axis++) {
      keys[at++] = Math.round((surface.positions[3 * vertex + axis] - min[axis]) * grid);
    }
    for (const trait of traits) keys[at++] = trait(vertex);
  }
  return firstEqualRows(keys, rowSize);
}

/** A trait that is equal where `pick` gives the same thing. */
export function originTrait(surface: Surface, pick: 'object' | 'material'): Trait {
  const numbers = new Map(surface.origins.map((origin, index) => [origin[pick], index]));
  const ofOrigin = surface.origins.map((origin) => numbers.get(origin[pick]) ?? 0);
  return (vertex) => ofOrigin[surface.originOf[vertex]];
}

/** The traits of a vertex's paint: its material and its place in the texture. */
function paintTraits(surface: Surface): Trait[] {
  const uv = (axis: number) => (vertex: number) => Math.round(8192 * surface.uvs[2 * vertex + axis]);
  return [originTrait(surface, 'material'), uv(0), uv(1)];
}

/** With twins made one. Vertices that stay apart in one place get exactly the same position. */
export function welded(surface: Surface, traits: readonly Trait[]): Surface {
  const places = twinsOf(surface);
  const positions = surface.positions.map(
    (_, at) => surface.positions[3 * places[Math.floor(at / 3)] + (at % 3)],
  );
  const twins = twinsOf(surface, traits);
  return compacted(
    { ...surface, positions },
    surface.indices.map((vertex) => twins[vertex]),
  );
}

/** With vertices that differ only in their normals made one. */
export const paintWelded = (surface: Surface): Surface => welded(surface, paintTraits(surface));

/** For each vertex, one that stands for its whole loose piece. Faces that touch at twins hang together. */
export function piecesOf(surface: Surface, traits: readonly Trait[] = []): Uint32Array {
  const twins = twinsOf(surface, traits);
  const islands = vertexIslands({
    positions: surface.positions,
    indices: surface.indices.map((vertex) => twins[vertex]),
  });
  return twins.map((twin) => islands[twin]);
}
