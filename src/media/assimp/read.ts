// FBX, Collada, 3DS and X, which Assimp turns into a GLB.
import startAssimp from 'assimpjs';
import type { Input } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { normalised } from '../../geometry/vector.ts';
import { type Transform, transformed, transformedPoints } from '../../mesh/transform.ts';
import { readGltf } from '../gltf/read.ts';
import { cutOutTransparency } from '../image.ts';
import { partsOf } from '../parts.ts';
import type { Material, Scene, SceneObject } from '../scene.ts';
import { screenToLinear } from '../srgb.ts';
import { fbxTransform } from './fbx-settings.ts';

function placed(object: SceneObject, transform: Transform): SceneObject {
  const point = (place: readonly number[]) =>
    [...transformedPoints(place, transform)] as SceneObject['position'];
  return {
    ...object,
    position: point(object.position),
    axes: object.axes.map((axis) => normalised(point(axis))) as SceneObject['axes'],
    parts: object.parts.map((part) => transformed(part, transform)),
    ...(object.lines && { lines: object.lines.map((line) => transformedPoints(line, transform)) }),
  };
}

/** Assimp copies these formats' values into glTF's fields, where some mean something else. */
function correct(material: Material, isLinear: boolean): void {
  const { colour, texture } = material;
  // Their own programs show a texture alone, whatever colour stands beside it.
  for (const channel of [0, 1, 2]) {
    if (texture) colour[channel] = 1;
    else if (!isLinear) colour[channel] = screenToLinear(colour[channel]);
  }
  // None can say that a picture's holes are holes.
  if (texture?.image && material.transparency === 'opaque')
    material.transparency = cutOutTransparency(texture.image);
  // Old exporters write an emission to stand in for ambient light.
  if (texture && material.finish === 'luminous') material.finish = 'matt';
  delete material.extras;
}

/** Still in glTF's frame. `extension` tells Assimp the format. */
export async function readWithAssimp(input: Input, extension: string, reporter: Reporter): Promise<Scene> {
  // A new instance for each model, since its memory never shrinks and a damaged file may spoil it.
  const assimp = await startAssimp();
  const result = assimp.ConvertFile(
    `model${extension}`,
    'glb2',
    input.bytes,
    () => false,
    () => new Uint8Array(),
  );
  if (!result.IsSuccess()) throw new Error('it is damaged, or of a version too old or too new');
  const scene = await readGltf({ ...input, bytes: result.GetFile(0).GetContent() }, reporter, true);
  const isFbx = extension === '.fbx';
  for (const material of new Set(partsOf(scene).map((part) => part.material))) correct(material, isFbx);
  if (!isFbx) return scene;
  const transform = fbxTransform(input.bytes);
  return { objects: scene.objects.map((object) => placed(object, transform)) };
}
