import { figure } from '../../../base/words.ts';
import { triangleCountOf } from '../../../mesh/mesh.ts';
import { compacted } from '../../../mesh/select.ts';
import { welded } from '../../../mesh/weld.ts';
import type { MeshPart } from '../../../media/scene.ts';
import type { Simplifier } from '../../../mesh/simplifier.ts';
import { type Item, withParts } from '../items.ts';

/** How many metres of error it is worth when a texture slips by its whole width, or a colour changes fully. */
const METRES_PER_LOOK = 0.5;
/** u, v, red, green and blue. */
const LOOKS = 5;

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

/** Ready to simplify. Flat shading splits every vertex, so ground loses its normals. */
export const weldedItem = (item: Item): Item =>
  withParts(item, (part) => welded(item.label.role === 'ground' ? { ...part, normals: undefined } : part));

function looksOf({ positions, uvs, colours }: MeshPart): Float32Array {
  const looks = new Float32Array((LOOKS * positions.length) / 3);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    for (let i = 0; uvs && i < 2; i++) looks[LOOKS * vertex + i] = uvs[2 * vertex + i];
    for (let i = 0; colours && i < 3; i++) looks[LOOKS * vertex + 2 + i] = colours[4 * vertex + i] / 255;
  }
  return looks;
}

/** As few faces as stay within the tolerance, but never none. */
export function simplifiedIndices(
  part: MeshPart,
  simplifier: Simplifier,
  { metres, flag, locks }: Tolerance,
): Uint32Array {
  const { positions, indices } = part;
  const weights = new Array<number>(LOOKS).fill(METRES_PER_LOOK / (simplifier.getScale(positions, 3) || 1));
  // prettier-ignore
  const [fewer] = simplifier.simplifyWithAttributes(
    indices, positions, 3, looksOf(part), LOOKS, weights, locks ?? null, 0, metres,
    flag ? ['ErrorAbsolute', flag] : ['ErrorAbsolute'],
  );
  return fewer.length > 0 ? fewer : indices;
}

export const simplifiedPart = (part: MeshPart, simplifier: Simplifier, tolerance: Tolerance): MeshPart =>
  compacted({ ...part, indices: simplifiedIndices(part, simplifier, tolerance) });

/** `from 2,000 triangles to 500`. */
export const fromTo = (before: readonly MeshPart[], after: readonly MeshPart[]): string =>
  `from ${figure(triangleCountOf(before))} triangles to ${figure(triangleCountOf(after))}`;

/** The items, with each of the parts `given` changed for the one at the same place in `simpler`. */
export function withPartsReplaced(
  items: readonly Item[],
  given: readonly MeshPart[],
  simpler: readonly MeshPart[],
): Item[] {
  const replacements = new Map(given.map((part, at) => [part, simpler[at]]));
  return items.map((item) => withParts(item, (part) => replacements.get(part) ?? part));
}
