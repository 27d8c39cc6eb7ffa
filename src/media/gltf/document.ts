import {
  Accessor,
  type Document,
  GLB_BUFFER,
  type GLTF,
  type JSONDocument,
  Logger,
  WebIO,
} from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { bytesOf, hasMarker, viewOf } from '../../base/bytes.ts';
import { sumBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import type { Input } from '../../base/files.ts';
import { parseJson } from '../../base/jsonc.ts';
import { enforceLimit } from '../../base/limits.ts';
import { findPicture } from '../model-picture.ts';

/** It is only ever handed bytes, so it fetches nothing. */
export function newIo(): WebIO {
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
}

function parse(text: Uint8Array): GLTF.IGLTF {
  const json = parseJson(text) as GLTF.IGLTF;
  // The library hands a name on as it finds it, and scripts write numbers there.
  for (const named of Object.values(json).flat() as ({ name?: string | number } | null)[]) {
    if (named?.name) named.name = String(named.name);
  }
  return json;
}

/** The library's own reader of GLB refuses one whose textures lie beside it, as many exporters leave them. */
export function splitGlb(bytes: Uint8Array): JSONDocument {
  const view = viewOf(bytes);
  if (view.getUint32(4, true) !== 2) throw new Error('it is not glTF 2.0');
  if (view.getUint32(8, true) > bytes.length) throw new Error('it is cut short');
  const jsonEnd = 20 + view.getUint32(12, true);
  const binary = bytesOf(bytes.subarray(jsonEnd + 8)) as Uint8Array<ArrayBuffer>;
  return { json: parse(bytes.subarray(20, jsonEnd)), resources: { [GLB_BUFFER]: binary } };
}

/** A URI as a path. Some exporters leave a `%` in a name unescaped. */
export function pathOfUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

const isFile = (uri: string | undefined): uri is string => !!uri && !uri.startsWith('data:');

async function fetchCompanions({ json, resources }: JSONDocument, input: Input): Promise<void> {
  for (const { uri, byteLength } of json.buffers ?? []) {
    if (!isFile(uri)) continue;
    const bytes = await input.beside(pathOfUri(uri));
    if (!bytes || bytes.length < byteLength) {
      throw new PaddockError(
        `Its shapes are in ${pathOfUri(uri)}, which ${bytes ? 'is cut short' : 'was not found'}.`,
        { code: 'model/buffer-missing', remedy: 'Put that file beside the model, or export as .glb.' },
      );
    }
    resources[uri] = new Uint8Array(bytes);
  }
  for (const { uri } of json.images ?? []) {
    if (isFile(uri))
      resources[uri] ??= new Uint8Array((await findPicture(input.beside, pathOfUri(uri))) ?? []);
  }
}

async function decodersFor(used: readonly string[]): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (used.includes('KHR_draco_mesh_compression')) {
    decoders['draco3d.decoder'] = await (await import('draco3dgltf')).default.createDecoderModule();
  }
  if (used.some((name) => name.endsWith('_meshopt_compression'))) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    decoders['meshopt.decoder'] = MeshoptDecoder;
  }
  return decoders;
}

type PackedView = Record<'count' | 'byteStride', number>;

/** What the library allocates, whether or not the file holds it: each accessor, and each view that it decompresses. */
function enforceUnpackedBytes({ accessors = [], bufferViews = [] }: GLTF.IGLTF): void {
  // A damaged size must not cancel the others.
  const soundOrZero = (bytes: number) => (bytes > 0 ? bytes : 0);
  const inAccessors = sumBy(accessors, ({ count, type, componentType }) =>
    soundOrZero(count * Accessor.getElementSize(type) * Accessor.getComponentSize(componentType)),
  );
  const packed = bufferViews.flatMap(({ extensions = {} }) => Object.values(extensions) as PackedView[]);
  const inViews = sumBy(packed, ({ count, byteStride }) => soundOrZero(count * byteStride));
  enforceLimit('modelBytes', Math.max(inAccessors, inViews));
}

/** Checks the sizes that the file declares, before anything of those sizes is made. */
function enforceDeclaredSizes({ nodes = [], meshes = [], accessors = [], buffers = [] }: GLTF.IGLTF): void {
  enforceLimit('sceneObjects', nodes.length);
  for (const { byteLength } of buffers) enforceLimit('fileBytes', byteLength);
  for (const { count } of accessors) enforceLimit('triangles', count / 3);
  const corners = meshes
    .flatMap(({ primitives }) => primitives)
    .reduce(
      (sum, { indices, attributes }) => sum + (accessors[indices ?? attributes.POSITION]?.count ?? 0),
      0,
    );
  enforceLimit('triangles', corners / 3);
}

/** Only one scene is read. The library takes quadratic time over a node that is listed again and again. */
function keepOnlyShownScene(json: GLTF.IGLTF): void {
  const shown = json.scenes?.[json.scene ?? 0] ?? json.scenes?.[0];
  if (shown) Object.assign(json, { scene: 0, scenes: [{ ...shown, nodes: [...new Set(shown.nodes)] }] });
}

/** A GLB or glTF with its companion files, decompressed. */
export async function openDocument(input: Input): Promise<Document> {
  const { bytes } = input;
  const source = hasMarker(bytes, 'glTF') ? splitGlb(bytes) : { json: parse(bytes), resources: {} };
  if (source.json.asset?.version !== '2.0') throw new Error('it is not glTF 2.0');
  enforceDeclaredSizes(source.json);
  enforceUnpackedBytes(source.json);
  keepOnlyShownScene(source.json);
  await fetchCompanions(source, input);
  const decoders = await decodersFor(source.json.extensionsUsed ?? []);
  const document = await newIo().registerDependencies(decoders).readJSON(source);
  // The library puts its own name there.
  document.getRoot().getAsset().generator = source.json.asset.generator;
  return document;
}
