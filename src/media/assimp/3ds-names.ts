// Assimp takes a 3DS file's names from its keyframes, which many programs do not write. It then only numbers the meshes.
import { viewOf } from '../../base/bytes.ts';
import { decodeText } from '../../base/text.ts';
import { splitGlb } from '../gltf/document.ts';

const Chunk = { main: 0x4d4d, editor: 0x3d3d, object: 0x4000, mesh: 0x4100 };
const HEADER_BYTES = 6;

/** The contents of each chunk of one kind in a run of chunks. */
function chunksIn(bytes: Uint8Array, id: number): Uint8Array[] {
  const [view, found] = [viewOf(bytes), [] as Uint8Array[]];
  for (let at = 0; at + HEADER_BYTES <= bytes.length;) {
    const end = at + Math.max(HEADER_BYTES, view.getUint32(at + 2, true));
    if (view.getUint16(at, true) === id) found.push(bytes.subarray(at + HEADER_BYTES, end));
    at = end;
  }
  return found;
}

/** In the file's order. Lamps and cameras are objects too, but hold no mesh. */
function meshNames(file: Uint8Array): string[] {
  return chunksIn(file, Chunk.main)
    .flatMap((main) => chunksIn(main, Chunk.editor))
    .flatMap((editor) => chunksIn(editor, Chunk.object))
    .flatMap((object) => {
      const end = object.indexOf(0);
      return chunksIn(object.subarray(end + 1), Chunk.mesh).map(() => decodeText(object.subarray(0, end)));
    });
}

/** The author's name for each node that Assimp named itself, in the GLB that it made of a 3DS file. */
export function namesLostFrom3ds(file: Uint8Array, glb: Uint8Array): Map<string, string> {
  const { nodes = [], meshes = [] } = splitGlb(glb).json;
  const names = meshNames(file);
  return new Map(
    nodes.flatMap(({ name = '', mesh }) =>
      name.startsWith('3DSMesh_') && mesh !== undefined
        ? [[name, names[parseInt(meshes[mesh].name ?? '')] ?? 'mesh']]
        : [],
    ),
  );
}
