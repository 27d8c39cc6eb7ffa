// Where colours belong to face corners, Blender 3.4 exports as the colour of vertex n that of corner n
// (docs/media.md). That does no harm only if each corner has a vertex of its own, as in Paddock's GLBs.
import type { Mesh, Root } from '@gltf-transform/core';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { someOf } from '../../base/words.ts';
import { gathered } from '../parts.ts';
import type { MeshPart } from '../scene.ts';
import { isOnlyMixedUp, looksMixedUp } from './corner-order.ts';
import type { Shapes } from './read-primitive.ts';

/** `dropped` and `restored` colours give way to those that Paddock wrote. A `plain` one may not be all that was painted. */
export type Outcome = 'sound' | 'dropped' | 'restored' | 'plain' | 'lost' | 'suspect';

const REMEDY =
  'Export from any other version of Blender, or first convert the color attribute to domain Vertex and type Color (Object Data > Attributes > Convert Attribute).';

const mixesUpColours = (root: Root): boolean => /Blender I\/O v3\.4\./.test(root.getAsset().generator ?? '');

/** Unless someone chooses otherwise, colours of corners are bytes, exported as 16 bits, and those of vertices floats. */
const hasByteColours = (mesh: Mesh) =>
  mesh.listPrimitives().some((primitive) => primitive.getAttribute('COLOR_0')?.getComponentSize() === 2);

/** Draco numbers the vertices anew. */
const isReordered = (root: Root) =>
  root.listExtensionsUsed().some(({ extensionName }) => extensionName === 'KHR_draco_mesh_compression');

const isManyColoured = (parts: readonly MeshPart[]) =>
  parts.some(({ colours }) => colours?.some((byte, at) => byte !== parts[0].colours?.[at % 4]));

const hasOwnVertices = ({ indices }: MeshPart) =>
  indices.every((vertex, corner) => Math.floor(vertex / 3) === Math.floor(corner / 3));

/** Undoes the fault on faces with their own vertices, where it shows once a face has been flipped. */
function withCornerColours(part: MeshPart): MeshPart {
  const cornerOf = new Uint32Array(part.indices.length);
  part.indices.forEach((vertex, corner) => (cornerOf[vertex] = corner));
  return { ...part, colours: part.colours && gathered(part.colours, 4, cornerOf) };
}

/** The parts of a mesh with the colours that they had in the modeller, as far as those can be known. */
export function unmixed(
  { parts, unpainted }: Shapes,
  mesh: Mesh,
  root: Root,
): { parts: MeshPart[]; outcome: Outcome } {
  if (!parts.some(({ colours }) => colours)) {
    return unpainted ? { parts: unpainted, outcome: 'dropped' } : { parts, outcome: 'sound' };
  }
  if (!mixesUpColours(root)) return { parts, outcome: 'sound' };
  const isBytes = hasByteColours(mesh);
  if (!isReordered(root) && parts.every(hasOwnVertices)) {
    return { parts: isBytes ? parts.map(withCornerColours) : parts, outcome: 'sound' };
  }
  if (!isBytes && !looksMixedUp(parts)) return { parts, outcome: 'sound' };
  if (unpainted && isOnlyMixedUp(parts, unpainted)) return { parts: unpainted, outcome: 'restored' };
  if (!isManyColoured(parts)) return { parts, outcome: 'plain' };
  return { parts, outcome: isBytes ? 'lost' : 'suspect' };
}

/** Refuses a model with colours that are mixed up, and tells of those that may be incomplete. */
export function reportOutcomes(objects: { name: string; outcome?: Outcome }[], reporter: Reporter): void {
  const kinds: Outcome[] = ['lost', 'suspect', 'dropped', 'restored', 'plain'];
  const [lost, suspect, dropped, restored, plain] = kinds.map((kind) =>
    someOf(objects.filter(({ outcome }) => outcome === kind).map(({ name }) => `"${name}"`)),
  );
  if (lost) {
    throw new PaddockError(`Blender 3.4 mixed up the vertex colours of ${lost} as it exported them.`, {
      remedy: `${REMEDY} To do without the colours, untick Vertex Colors when exporting.`,
    });
  }
  if (suspect) {
    throw new PaddockError(`Blender 3.4 seems to have mixed up the vertex colours of ${suspect}.`, {
      remedy: `${REMEDY} If it is of that kind already, export an OBJ with Colors ticked.`,
    });
  }
  if (dropped) {
    reporter.note(
      `The export left out the vertex colours of ${dropped}, so Paddock put back those that it wrote. To be rid of them, paint them white.`,
    );
  }
  const doubt = `If you painted more there, that is not in the file. ${REMEDY}`;
  if (restored)
    reporter.warn(
      `Blender 3.4 mixed up the vertex colours of ${restored}, so Paddock put back those that it wrote. ${doubt}`,
    );
  if (plain) reporter.warn(`Blender 3.4 exported only one vertex colour for ${plain}. ${doubt}`);
}
