import { action, advice, option } from '../../base/advice.ts';
import { type NamedFile, extensionOf, stemOf } from '../../base/files.ts';
import { formatCount, formatNumber } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { dofFormat } from '../../formats/viper/dof.ts';
import { graphicsFormat, isMeshNode } from '../../formats/viper/graphics.ts';
import { groundFormat } from '../../formats/viper/ground.ts';
import { type ViperMesh, meshFormat, vertexColumns } from '../../formats/viper/mesh.ts';
import { inOtherFrame } from '../../media/frame.ts';
import { glbToGltf } from '../../media/gltf/embedded.ts';
import {
  MODEL_EXTENSIONS,
  isBlendFile,
  modelKindOf,
  readModel,
  writeGlb,
  writeObj,
} from '../../media/model-file.ts';
import { rejoined } from '../../media/modeller.ts';
import { newObject, partsOf } from '../../media/parts.ts';
import { mergedByMaterial } from '../../mesh/merge.ts';
import { vertexCountOf } from '../../mesh/mesh.ts';
import type { MeshPart, Scene } from '../../media/scene.ts';
import { groundToScene, sceneToGround } from '../../assets/ground.ts';
import { isUnedited, meshToParts, partsToMesh } from '../../assets/mesh.ts';
import { renderScene, type SceneView } from '../../render/scene.ts';
import { simplifyParts } from '../../mesh/simplify.ts';
import { editableToGraphics, graphicsToEditable } from '../../track/edit/graphics.ts';
import { buildGround } from '../../track/ground-tree/build.ts';
import { sourceKindOf } from '../../track/import/recognise.ts';
import {
  type Conversion,
  type Medium,
  type Target,
  ordinarySource,
  sourceOf,
  templateOf,
} from './conversion.ts';
import { gameTextures, texturesBeside } from './model-textures.ts';
import { toPictureFile } from './pictures.ts';

/** The kinds of model that hold no vertex colours. */
const COLOURLESS = [...meshFormat.extensions, ...groundFormat.extensions];

/** The readers and writers negate z, so negating it again keeps the file's own frame. */
const inFileFrame = (scene: Scene, { options }: Conversion) =>
  options.gameFrame ? inOtherFrame(scene) : scene;

async function withinBudget(
  parts: MeshPart[],
  { options: { maxVerts }, reporter }: Conversion,
): Promise<MeshPart[]> {
  if (maxVerts === undefined || vertexCountOf(parts) <= maxVerts) return parts;
  const fewer = await simplifyParts(parts, maxVerts);
  reporter.note(
    `Simplified from ${formatNumber(vertexCountOf(parts))} to ${formatNumber(vertexCountOf(fewer))} vertices.`,
    { code: 'mesh/simplified' },
  );
  return fewer;
}

function modelFile(
  extension: string,
  write: (scene: Scene, name: string) => Promise<Uint8Array | NamedFile[]>,
): Target<Scene> {
  return {
    extensions: [extension],
    async write(scene, conversion) {
      const { options, output } = conversion;
      const simplified = options.maxVerts && {
        objects: [newObject(stemOf(output), await withinBudget(partsOf(scene), conversion))],
      };
      return write(inFileFrame(simplified || scene, conversion), output);
    },
  };
}

export const toModelFiles: readonly Target<Scene>[] = [
  modelFile('.glb', writeGlb),
  modelFile('.gltf', async (scene) => glbToGltf(await writeGlb(scene))),
  modelFile('.obj', writeObj),
];

/** A picture of a scene. */
export const toRendering = (view?: SceneView): Target<Scene> => ({
  extensions: toPictureFile.extensions,
  write: (scene, conversion) =>
    toPictureFile.write(renderScene(scene, { ...view, width: conversion.options.size }), conversion),
});

/** A modeller may have added vertices only by splitting them, so they are welded first. */
function withoutSplits(parts: MeshPart[], like: ViperMesh | undefined): MeshPart[] {
  const expected = Math.min(gameLimits.meshVertices, like ? vertexColumns.count(like.vertices) : Infinity);
  return vertexCountOf(parts) > expected ? mergedByMaterial(parts).map(rejoined) : parts;
}

async function writeMesh(scene: Scene, conversion: Conversion): Promise<NamedFile[]> {
  const like = templateOf(meshFormat, conversion)?.content;
  const parts = await withinBudget(withoutSplits(partsOf(scene), like), conversion);
  const { textureOf, files } = await gameTextures(parts, conversion);
  const isKept = like && conversion.options.maxVerts === undefined && isUnedited(parts, { textureOf, like });
  const mesh = isKept ? like : partsToMesh(parts, { textureOf, like });
  if (parts.some(({ colours }) => colours?.some((byte) => byte < 255))) {
    conversion.reporter.warn(
      'A .mod cannot hold vertex colours, so they are left out. Paint its texture instead.',
      { code: 'mesh/colours-dropped' },
    );
  }
  const count = vertexColumns.count(mesh.vertices);
  if (count > gameLimits.meshVertices) {
    conversion.reporter.warn(
      `The mesh has ${formatNumber(count)} vertices, and only ${gameLimits.meshVertices} are safe on every build of the game.`,
      {
        code: 'mesh/many-vertices',
        remedy: advice`${action('convert', { options: { maxVerts: gameLimits.meshVertices } })} simplifies it.`,
      },
    );
  }
  return [{ name: conversion.output, bytes: meshFormat.toFile(mesh) }, ...files];
}

async function writeGraphics(scene: Scene, conversion: Conversion): Promise<NamedFile[]> {
  const { textureOf, files } = await gameTextures(partsOf(scene), conversion);
  const graphics = editableToGraphics(scene, textureOf, templateOf(graphicsFormat, conversion)?.content);
  return [{ name: conversion.output, bytes: graphicsFormat.toFile(graphics) }, ...files];
}

function writeGround(scene: Scene, { input, options, reporter }: Conversion): Uint8Array {
  // An OBJ does not state its frame, and nobody sees that a ground is mirrored until they drive on it.
  if (!options.gameFrame && modelKindOf(input) === 'OBJ') {
    reporter.note('The OBJ is taken as right-handed, as modellers write it, so z is negated.', {
      code: 'model/right-handed',
      remedy: advice`If it holds the game's own coordinates, add ${option('gameFrame')}.`,
    });
  }
  const mesh = sceneToGround(scene, reporter);
  const ground = buildGround(mesh);
  const dropped = mesh.surfaces.length - ground.triangles.surfaces.length;
  if (dropped > 0)
    reporter.note(`Left out ${formatCount(dropped, 'triangle')} with no area seen from above.`, {
      code: 'ground/upright-faces',
    });
  return groundFormat.toFile(ground);
}

async function readModelFile(conversion: Conversion): Promise<Scene> {
  const needsColours = !COLOURLESS.includes(extensionOf(conversion.output));
  return inFileFrame(await readModel(conversion.input, conversion.reporter, { needsColours }), conversion);
}

export const toGameModels: readonly Target<Scene>[] = [
  { extensions: meshFormat.extensions, write: writeMesh },
  { extensions: graphicsFormat.extensions, write: writeGraphics },
  { extensions: groundFormat.extensions, write: writeGround },
];

export const models: Medium<Scene> = {
  sources: [
    sourceOf(meshFormat, async ({ content }, conversion) => {
      const parts = meshToParts(content, await texturesBeside(content.materials, conversion));
      return { objects: [newObject(stemOf(conversion.input.name), parts)] };
    }),
    sourceOf(graphicsFormat, async ({ content }, conversion) => {
      const materials = content.nodes.filter(isMeshNode).flatMap((node) => node.materials);
      return graphicsToEditable(content, await texturesBeside(materials, conversion));
    }),
    sourceOf(groundFormat, ({ content }) => groundToScene(content)),
    {
      accepts: ({ format, input }) => (format ? format === dofFormat : sourceKindOf(input) === 'fooland'),
      async read({ input, reporter }) {
        const { readTrackSource } = await import('../../track/import/read-source.ts');
        return readTrackSource(input, reporter);
      },
    },
    ordinarySource(MODEL_EXTENSIONS, readModelFile, (file) => modelKindOf(file) ?? isBlendFile(file)),
  ],
  targets: [...toModelFiles, ...toGameModels, toRendering()],
};
