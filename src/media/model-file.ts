import { hasMarker } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { type Input, type NamedFile, extensionOf } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { decodeText } from '../base/text.ts';
import { formatList } from '../base/words.ts';
import { decoding } from './decoding.ts';
import { inOtherFrame } from './frame.ts';
import { withTwinFacesApart } from './modeller.ts';
import type { Scene } from './scene.ts';

/** Every kind of model that is read. `start` is the first of the file, as text. */
const MODEL_FORMATS = [
  { kind: 'glTF', extensions: ['.glb', '.gltf'], start: /^(glTF|\{[^]*"(asset|accessors)"\s*:)/ },
  { kind: 'OBJ', extensions: ['.obj'], start: /^v([ \t]+[-+.,\de]+){3}/im },
  { kind: 'FBX', extensions: ['.fbx'], start: /^(Kaydara FBX Binary|; FBX)/ },
  { kind: 'Collada', extensions: ['.dae'], start: /^<[^]*<COLLADA\b/ },
  // Its two-byte signature is too weak to go by.
  { kind: '3DS', extensions: ['.3ds'] },
  { kind: 'X', extensions: ['.x'], start: /^xof \d{4}/ },
  { kind: 'AC3D', extensions: ['.ac', '.acc', '.ac3d'], start: /^AC3D\w\s/ },
] as const satisfies { kind: string; extensions: string[]; start?: RegExp }[];

export const MODEL_EXTENSIONS: readonly string[] = MODEL_FORMATS.flatMap(({ extensions }) => extensions);
/** `glTF, OBJ, ... or AC3D`. */
const MODEL_KINDS = formatList(
  MODEL_FORMATS.map(({ kind }) => kind),
  'or',
);

function formatOf({ name, bytes }: NamedFile) {
  const text = decodeText(bytes.subarray(0, 16_384)).trimStart();
  return (
    MODEL_FORMATS.find((format) => 'start' in format && format.start.test(text)) ??
    MODEL_FORMATS.find(({ extensions }) => extensions.some((each) => each === extensionOf(name)))
  );
}

/** What kind of model a file is, if any: by its content, and failing that by its name. */
export const modelKindOf = (file: NamedFile) => formatOf(file)?.kind;

/** Blender compresses its files at will, so the name counts too. */
export const isBlendFile = ({ name, bytes }: NamedFile): boolean =>
  hasMarker(bytes, 'BLENDER') || /^\.blend\d*$/.test(extensionOf(name));

/** The refusal of a file that `modelKindOf` does not know. */
export function notAModel(file: NamedFile): PaddockError {
  const [problem, remedy] = isBlendFile(file)
    ? [
        'Only Blender can read a .blend file.',
        'In Blender choose File > Export > glTF 2.0, and give Paddock the .glb.',
      ]
    : [
        `This is not a ${MODEL_KINDS} model.`,
        'Export it as glTF Binary (.glb), which Blender can do for most other formats.',
      ];
  return new PaddockError(problem, { code: 'model/unknown-format', file: file.name, remedy });
}

function expectFinite({ objects }: Scene): void {
  for (const { name, position, parts, lines = [] } of objects) {
    const lists = [position, ...lines, ...parts.map(({ positions }) => positions)];
    if (!lists.every((list) => list.every(Number.isFinite)))
      throw new Error(`"${name}" has a position that is not a number`);
  }
}

/**
 * A model of any kind, flattened and in the game's frame. A texture that is not found is warned of and left with no image.
 * Vertex colours that the exporter has spoilt are mended or refused, if the caller `needsColours`.
 */
export async function readModel(
  input: Input,
  reporter: Reporter = silent,
  { needsColours = true } = {},
): Promise<Scene> {
  const format = formatOf(input);
  if (!format) throw notAModel(input);
  const { kind, extensions } = format;
  async function read(): Promise<Scene> {
    if (kind === 'glTF') return (await import('./gltf/read.ts')).readGltf(input, reporter, needsColours);
    if (kind === 'OBJ') return (await import('./obj/read.ts')).readObj(input, reporter);
    if (kind === 'AC3D') return (await import('./ac3d.ts')).readAc3d(input, reporter);
    return (await import('./assimp/read.ts')).readWithAssimp(input, extensions[0], reporter);
  }
  return decoding(input.name, `${kind} model`, async () => {
    const scene = await read();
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
