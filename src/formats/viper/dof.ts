// The `.dof` meshes that Bob's Track Builder exports for Racer (docs/formats/legacy-sources.md).
import { hasMarker } from '../../base/bytes.ts';
import { sumBy } from '../../base/collections.ts';
import { enforceLimit } from '../../base/limits.ts';
import {
  type NumberArray,
  type NumberLayout,
  Reader,
  array,
  characters,
  decodeGameText,
  f32,
  i32,
  magic,
  numbers,
  struct,
  u16,
} from '../../binary/index.ts';
import type { Format } from '../format.ts';

export interface DofMaterial {
  name: string;
  /** The file name of its first picture. */
  texture?: string;
}

/** As stored: right-handed with y up, and v = 0 at the bottom of the picture. */
export interface DofMesh {
  material: number;
  indices: Uint32Array;
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
}

export interface Dof {
  materials: DofMaterial[];
  meshes: DofMesh[];
}

const TAG_SIZE = 4;
const tag = characters(TAG_SIZE);

const meshHeader = struct({ flags: array(i32, 2), material: i32 });

const textIn = (reader: Reader) => decodeGameText(reader.take(u16.read(reader))).replace(/\0.*/s, '');

/** A count of items, each of `width` numbers. */
function listIn<A extends NumberArray>(reader: Reader, type: NumberLayout<A>, width = 1): A {
  return numbers(type).read(reader, width * i32.read(reader));
}

function readBody(name: string, reader: Reader, { materials, meshes }: Dof): void {
  const [material, mesh] = [materials.at(-1), meshes.at(-1)];
  if (material && name === 'MHDR') material.name = textIn(reader);
  if (material && name === 'MTEX' && i32.read(reader) > 0) material.texture = textIn(reader) || undefined;
  if (mesh && name === 'GHDR') mesh.material = meshHeader.read(reader).material;
  if (mesh && name === 'INDI') mesh.indices = Uint32Array.from(listIn(reader, u16));
  if (mesh && name === 'VERT') mesh.positions = listIn(reader, f32, 3);
  if (mesh && name === 'NORM') mesh.normals = listIn(reader, f32, 3);
  if (mesh && name === 'TVER') mesh.uvs = listIn(reader, f32, 2);
}

/** The lengths of the chunks that hold others are unreliable, so all chunks are read as one flat run. */
function readChunk(name: string, reader: Reader, dof: Dof): void {
  if (name === 'MEND' || name === 'GEND') {
    // Some programs give these a length of zero, and some none.
    if (hasMarker(reader.bytes, '\0\0\0\0', reader.offset)) reader.advance(4);
    return;
  }
  const length = i32.read(reader);
  const none = new Float32Array();
  if (name === 'MATS' || name === 'GEOB') i32.read(reader);
  else if (name === 'MAT0') dof.materials.push({ name: '' });
  else if (name === 'GOB1')
    dof.meshes.push({ material: 0, indices: new Uint32Array(), positions: none, normals: none, uvs: none });
  else {
    const start = reader.advance(length);
    const end = reader.offset;
    reader.offset = start;
    readBody(name, reader, dof);
    reader.offset = Math.max(end, reader.offset);
  }
}

function readDof(bytes: Uint8Array): Dof {
  const reader = new Reader(bytes);
  magic('DOF1').read(reader);
  i32.read(reader);
  const dof: Dof = { materials: [], meshes: [] };
  while (reader.remaining >= TAG_SIZE) {
    const name = tag.read(reader);
    if (name === 'EDOF') break;
    reader.inside(name, () => readChunk(name, reader, dof));
  }
  enforceLimit('triangles', trianglesIn(dof));
  dof.meshes.forEach(({ indices, positions }, index) => {
    const isWhole = indices.length % 3 === 0 && indices.every((vertex) => 3 * vertex < positions.length);
    if (!isWhole) reader.fail(`The faces of mesh ${index + 1} use vertices that it does not have.`);
    if (!positions.every(Number.isFinite))
      reader.fail(`Mesh ${index + 1} has a position that is not a number.`);
  });
  return dof;
}

const trianglesIn = ({ meshes }: Dof) => sumBy(meshes, ({ indices }) => indices.length / 3);

export const dofFormat: Format<Dof> = {
  id: 'racer/dof',
  name: "Racer mesh, as from Bob's Track Builder",
  extensions: ['.dof'],
  detect: (bytes) => hasMarker(bytes, 'DOF1'),
  read: readDof,
  summarise: (dof) => ({
    meshes: dof.meshes.length,
    triangles: trianglesIn(dof),
    materials: dof.materials.map(({ name }) => name),
    textures: dof.materials.flatMap(({ texture }) => texture ?? []),
  }),
};
