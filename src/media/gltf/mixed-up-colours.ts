// Where colours belong to face corners, Blender 3.4 exports as the colour of vertex n that of corner n
// (docs/media.md). The other corners' colours are not in the file.
import type { Mesh, Root } from '@gltf-transform/core';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatSome } from '../../base/words.ts';
import { distance, pointAt } from '../../geometry/vector.ts';
import { gathered } from '../../mesh/select.ts';
import type { MeshPart } from '../scene.ts';
import type { Shapes } from './read-primitive.ts';

/** `dropped` and `restored` colours give way to those that Paddock wrote. A `plain` one may not be all that was painted. */
export type Outcome = 'sound' | 'dropped' | 'restored' | 'plain' | 'lost' | 'unused';

const REMEDY =
  'Export from any other version of Blender, or first convert the color attribute to domain Vertex and type Color (Object Data > Attributes > Convert Attribute).';

/** Rounding on the way, and blending where faces were cut, move each channel a little. */
const SAME_COLOUR = 4;
const NO_COLOURS = new Uint8Array();

const mixesUpColours = (root: Root): boolean => /Blender I\/O v3\.4\./.test(root.getAsset().generator ?? '');

/** Unless someone chooses otherwise, colours of corners are bytes, exported as 16 bits, and those of vertices floats. */
const hasByteColours = (mesh: Mesh) =>
  mesh.listPrimitives().some((primitive) => primitive.getAttribute('COLOR_0')?.getComponentSize() === 2);

const isManyColoured = (parts: readonly MeshPart[]) =>
  parts.some(({ colours }) => colours?.some((byte, at) => byte !== parts[0].colours?.[at % 4]));

/** How far colour `i` of one list is from colour `j` of another. Past the end of a list it is not a number. */
function gap(a: Uint8Array, i: number, b: Uint8Array, j: number): number {
  let sum = 0;
  for (let channel = 0; channel < 4; channel++) sum += Math.abs(a[4 * i + channel] - b[4 * j + channel]);
  return sum;
}

/** One colour for each of Blender's own vertices. Where the exporter splits one, it lists the copies one after another. */
function unsplitColours({ positions, colours = NO_COLOURS }: MeshPart): Uint8Array {
  const isCopy = (vertex: number) =>
    gap(colours, vertex, colours, vertex - 1) === 0 &&
    distance(pointAt(positions, vertex), pointAt(positions, vertex - 1)) === 0;
  const vertices = new Uint32Array(colours.length / 4).map((_, vertex) => vertex);
  return gathered(
    colours,
    4,
    vertices.filter((vertex) => !isCopy(vertex)),
  );
}

/** Whether the colours of `parts` are only those of `unpainted`, the same faces, in the order of their corners. */
function isOnlyMixedUp(parts: readonly MeshPart[], unpainted: readonly MeshPart[]): boolean {
  const lists = unpainted.map(({ colours = NO_COLOURS, indices }) => gathered(colours, 4, indices));
  return parts.map(unsplitColours).every((colours) => {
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

/** The parts of a mesh with the colours that they had in the modeller, as far as those can be known. */
export function unmixed(
  { parts, unpainted, hasUnusedColours }: Shapes,
  mesh: Mesh,
  root: Root,
): { parts: MeshPart[]; outcome: Outcome } {
  if (hasUnusedColours) return { parts, outcome: 'unused' };
  if (!parts.some(({ colours }) => colours)) {
    return unpainted ? { parts: unpainted, outcome: 'dropped' } : { parts, outcome: 'sound' };
  }
  if (!mixesUpColours(root) || !hasByteColours(mesh)) return { parts, outcome: 'sound' };
  if (unpainted && isOnlyMixedUp(parts, unpainted)) return { parts: unpainted, outcome: 'restored' };
  if (!isManyColoured(parts)) return { parts, outcome: 'plain' };
  return { parts, outcome: 'lost' };
}

/** Refuses a model with colours that are mixed up, and tells of those that may be incomplete. */
export function reportOutcomes(objects: { name: string; outcome?: Outcome }[], reporter: Reporter): void {
  const kinds: Outcome[] = ['lost', 'dropped', 'restored', 'plain', 'unused'];
  const [lost, dropped, restored, plain, unused] = kinds.map((kind) =>
    formatSome(objects.filter(({ outcome }) => outcome === kind).map(({ name }) => `"${name}"`)),
  );
  if (lost) {
    throw new PaddockError(
      `The vertex colours of ${lost} are of a type that Blender 3.4 mixes up as it exports.`,
      {
        code: 'model/colours-scrambled',
        remedy: `${REMEDY} To do without the colours, untick Vertex Colors when exporting.`,
      },
    );
  }
  if (dropped) {
    reporter.note(
      `The export left out the vertex colours of ${dropped}, so Paddock put back those that it wrote. To be rid of them, paint them white.`,
      { code: 'model/colours-restored' },
    );
  }
  if (unused)
    reporter.note(`No material uses the vertex colours of ${unused}, so they are left out.`, {
      code: 'model/colours-unused',
      remedy:
        'To keep them, export from Blender with Data > Mesh > Vertex Colors > Use Vertex Color set to Active.',
    });
  const doubt = `Any painting of yours there is not in the file. ${REMEDY}`;
  if (restored)
    reporter.warn(
      `Blender 3.4 mixed up the vertex colours of ${restored}, so Paddock put back those that it wrote. ${doubt}`,
      { code: 'model/colours-restored' },
    );
  if (plain)
    reporter.warn(`Blender 3.4 exported only one vertex colour for ${plain}. ${doubt}`, {
      code: 'model/colours-partial',
    });
}
