import { hasMarker } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { type Input, type NamedFile, extensionOf } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { decodeText } from '../base/text.ts';
import { decoding } from './decoding.ts';
import { inOtherFrame } from './frame.ts';
import { withTwinFacesApart } from './modeller.ts';
import type { Scene } from './scene.ts';

export const MODEL_EXTENSIONS: readonly string[] = ['.glb', '.gltf', '.obj'];

export type ModelKind = 'glTF' | 'OBJ';

/** What kind of model a file is, if any: by its content, and failing that by its name. */
export function modelKindOf({ name, bytes }: NamedFile): ModelKind | undefined {
  if (hasMarker(bytes, 'glTF')) return 'glTF';
  const start = decodeText(bytes.subarray(0, 16_384)).trimStart();
  if (start.startsWith('{') && /"(asset|accessors)"\s*:/.test(start)) return 'glTF';
  if (/^v([ \t]+[-+.,\de]+){3}/im.test(start)) return 'OBJ';
  const extension = extensionOf(name);
  return extension === '.obj' ? 'OBJ' : MODEL_EXTENSIONS.includes(extension) ? 'glTF' : undefined;
}

function expectFinite({ objects }: Scene): void {
  for (const { name, position, parts, lines = [] } of objects) {
    const lists = [position, ...lines, ...parts.map(({ positions }) => positions)];
    if (!lists.every((list) => list.every(Number.isFinite)))
      throw new Error(`"${name}" has a position that is not a number`);
  }
}

/**
 * A GLB, glTF or OBJ, flattened and in the game's frame. A texture that is not found is warned of and left with no image.
 * Vertex colours that the exporter has spoilt are mended or refused, if the caller `needsColours`.
 */
export async function readModel(
  input: Input,
  reporter: Reporter = silent,
  { needsColours = true } = {},
): Promise<Scene> {
  const kind = modelKindOf(input);
  if (!kind) {
    throw new PaddockError('This is not a GLB, glTF or OBJ model.', {
      code: 'model/unknown-format',
      file: input.name,
      remedy: 'Export it as glTF Binary (.glb), which Blender can do for most other formats.',
    });
  }
  const read =
    kind === 'OBJ' ? (await import('./obj/read.ts')).readObj : (await import('./gltf/read.ts')).readGltf;
  return decoding(input.name, `${kind} model`, async () => {
    const scene = await read(input, reporter, needsColours);
    expectFinite(scene);
    return inOtherFrame(scene);
  });
}

const forExport = ({ objects }: Scene): Scene =>
  inOtherFrame({
    objects: objects.map((object) => ({ ...object, parts: object.parts.map(withTwinFacesApart) })),
  });

/** One file with the textures inside. */
export async function writeGlb(scene: Scene): Promise<Uint8Array> {
  return (await import('./gltf/write.ts')).encodeGlb(forExport(scene));
}

/** The OBJ first, then the files that belong beside it: its MTL and a PNG for each texture. */
export async function writeObj(scene: Scene, fileName: string): Promise<NamedFile[]> {
  return (await import('./obj/write.ts')).encodeObj(forExport(scene), fileName);
}
