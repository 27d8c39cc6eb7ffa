// FBX, Collada, 3DS and X, which Assimp turns into a GLB.
import { sumBy } from '../../base/collections.ts';
import type { Input } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { scale } from '../../geometry/vector.ts';
import { faceNormalSums } from '../../mesh/normals.ts';
import type { Transform } from '../../mesh/transform.ts';
import { readGltf } from '../gltf/read.ts';
import { cutOutTransparency } from '../image.ts';
import { partsOf, transformedObject } from '../parts.ts';
import type { Material, MeshPart, Scene, SceneObject } from '../scene.ts';
import { screenToLinear } from '../srgb.ts';
import { namesLostFrom3ds } from './3ds-names.ts';
import { openCollada } from './collada.ts';
import { convertToGlb } from './convert.ts';
import { fbxTransform } from './fbx-settings.ts';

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

/** Some exporters write Collada's transparency the wrong way round, which would hide all that is solid. */
function mendReversedAlpha(materials: readonly Material[]): void {
  if (!materials.some(({ colour }) => colour[3] === 0)) return;
  for (const material of materials.filter(({ colour }) => colour[3] < 1)) {
    if (material.colour[3] === 0) material.transparency = 'opaque';
    material.colour[3] = 1 - material.colour[3];
  }
}

/** Some exporters negate the normals along with the winding, which would leave a model unlit. */
function mendInwardNormals(part: MeshPart): void {
  const { positions, indices, normals } = part;
  const agreement =
    normals && faceNormalSums(positions, indices).reduce((sum, value, at) => sum + value * normals[at], 0);
  if (agreement && agreement < 0) part.normals = normals.map((value) => 0 - value);
}

/** Assimp turns a model from a z-up program upright, but leaves each object's own z as its up. */
function withYUpAxes(objects: SceneObject[]): SceneObject[] {
  const turnable = objects.filter(({ isCamera }) => !isCamera);
  if (sumBy(turnable, ({ axes: [, y, z] }) => z[1] - y[1]) <= 0) return objects;
  return objects.map((object) => {
    const [x, y, z] = object.axes;
    return object.isCamera ? object : { ...object, axes: [x, z, scale(y, -1)] };
  });
}

/** Assimp gives each step of an FBX object's pivot a node, which would pass for a marker of that name. */
const isPivot = (name: string) => name.includes('_$AssimpFbx$_');
/** What Assimp lists among the author's custom properties. */
const FBX_FIELDS = new Set(['UserProperties', 'IsNull', 'DefaultAttributeIndex', 'InheritType']);

function fromFbx({ extras = {}, ...object }: SceneObject, transform: Transform): SceneObject {
  const own = Object.entries(extras).filter(([key]) => !FBX_FIELDS.has(key));
  // Assimp passes no cameras on, but Blender's have this property. They look along their x.
  const isCamera = 'AspectW' in extras;
  const [x, y, z] = object.axes;
  return transformedObject(
    {
      ...object,
      ...(isCamera && { isCamera, axes: [z, y, scale(x, -1)] }),
      parents: object.parents.filter((name) => !isPivot(name)),
      ...(own.length > 0 && { extras: Object.fromEntries(own) }),
    },
    transform,
  );
}

/** Nodes of Assimp's own making. */
const ROOTS_OF_3DS = ['<3DSRoot>', '<3DSDummyRoot>'];

/** Still in glTF's frame. `extension` tells Assimp the format. */
export async function readWithAssimp(input: Input, extension: string, reporter: Reporter): Promise<Scene> {
  const collada = extension === '.dae' ? openCollada(input.bytes) : undefined;
  const isFbx = extension === '.fbx';
  const bytes = await convertToGlb(collada?.bytes ?? input.bytes, extension);
  let { objects } = await readGltf({ ...input, bytes }, reporter, true);
  const materials = [...new Set(partsOf({ objects }).map((part) => part.material))];
  if (collada && !collada.isFromBlender) mendReversedAlpha(materials);
  for (const material of materials) correct(material, isFbx || collada?.isFromBlender === true);
  partsOf({ objects }).forEach(mendInwardNormals);
  if (isFbx) {
    const transform = fbxTransform(input.bytes);
    objects = objects.filter(({ name }) => !isPivot(name)).map((object) => fromFbx(object, transform));
  }
  if (extension === '.3ds') {
    const names = namesLostFrom3ds(input.bytes, bytes);
    objects = objects
      .filter(({ name }) => !ROOTS_OF_3DS.includes(name))
      .map((object) => ({ ...object, name: names.get(object.name) ?? object.name }));
  }
  if (collada) {
    const named = (id: string) => collada.namesById.get(id) ?? id;
    objects = objects.map((object) => ({
      ...object,
      ...(collada.cameraIds.has(object.name) && { isCamera: true }),
      name: named(object.name),
      parents: object.parents.map(named),
    }));
  }
  return { objects: withYUpAxes(objects), ...(collada?.credit && { credit: collada.credit }) };
}
