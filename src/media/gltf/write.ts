import {
  Document,
  type GLTF,
  MathUtils,
  type Node,
  Primitive,
  TextureInfo,
  type mat4,
  type vec4,
} from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { stemOf } from '../../base/files.ts';
import { memoise } from '../../base/memoise.ts';
import { cross, length, normalised } from '../../geometry/vector.ts';
import { newObject } from '../parts.ts';
import { unitNormals } from '../../mesh/normals.ts';
import { encodePng } from '../png.ts';
import type { Material, MeshPart, Scene, SceneObject, SceneTexture } from '../scene.ts';
import { screenToLinear } from '../srgb.ts';
import { type Transform, inverse, transformed, transformedPoints } from '../../mesh/transform.ts';
import { newIo } from './document.ts';
import { SPARE_MAPS, spareMap } from './spare-colours.ts';

const ALPHA_MODES = { opaque: 'OPAQUE', keyed: 'MASK', alpha: 'BLEND' } as const;
const ROUGHNESS = { matt: 0.9, shiny: 0.2, luminous: 0.9 };

function materialWriter(document: Document) {
  const wrapMode = (isClamped?: boolean) => TextureInfo.WrapMode[isClamped ? 'CLAMP_TO_EDGE' : 'REPEAT'];
  const textureOf = memoise(({ name, image }: SceneTexture) =>
    image ? document.createTexture(stemOf(name)).setMimeType('image/png').setImage(encodePng(image)) : null,
  );
  return memoise(({ name, colour, texture, transparency, doubleSided, finish, extras = {} }: Material) => {
    const result = document
      .createMaterial(name)
      .setBaseColorFactor([
        screenToLinear(colour[0]),
        screenToLinear(colour[1]),
        screenToLinear(colour[2]),
        colour[3],
      ])
      .setBaseColorTexture(texture ? textureOf(texture) : null)
      .setMetallicFactor(0)
      .setRoughnessFactor(ROUGHNESS[finish])
      .setAlphaMode(ALPHA_MODES[transparency])
      .setDoubleSided(doubleSided)
      .setExtras(extras);
    result.getBaseColorTextureInfo()?.setWrapS(wrapMode(texture?.clampU)).setWrapT(wrapMode(texture?.clampV));
    if (finish === 'luminous') {
      result.setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit());
    }
    return result;
  });
}

function primitiveWriter(document: Document) {
  const buffer = memoise(() => document.createBuffer());
  const materialOf = materialWriter(document);
  const accessor = (type: GLTF.AccessorType, values: Float32Array | Uint16Array | Uint32Array) =>
    document.createAccessor('', buffer(undefined)).setType(type).setArray(values.slice());
  // Old game files hold the odd NaN, which glTF forbids.
  const floats = (type: GLTF.AccessorType, values: Float32Array) =>
    accessor(
      type,
      values.map((value) => (Number.isFinite(value) ? value : 0)),
    );
  const linearOf = Uint16Array.from({ length: 256 }, (_, byte) =>
    Math.round(0xffff * screenToLinear(byte / 255)),
  );

  function faces(part: MeshPart): Primitive {
    const { positions, indices, normals, colours, material } = part;
    const count = positions.length / 3;
    const uvs = part.uvs ?? (material.texture && new Float32Array(2 * count));
    const linear =
      colours && Uint16Array.from(colours, (byte, at) => (at % 4 < 3 ? linearOf[byte] : byte * 0x101));
    return document
      .createPrimitive()
      .setMaterial(materialOf(material))
      .setIndices(accessor('SCALAR', count < 0xffff ? Uint16Array.from(indices) : indices))
      .setAttribute('POSITION', floats('VEC3', positions))
      .setAttribute('NORMAL', normals ? floats('VEC3', unitNormals(part)) : null)
      .setAttribute('TEXCOORD_0', uvs ? floats('VEC2', uvs) : null)
      .setAttribute('COLOR_0', linear ? accessor('VEC4', linear).setNormalized(true) : null);
  }
  function colouredFaces(part: MeshPart): Primitive {
    const count = part.positions.length / 3;
    // glTF numbers UV maps from 0 with no gap.
    const primitive = faces({ ...part, uvs: part.uvs ?? new Float32Array(2 * count) });
    SPARE_MAPS.forEach((name, map) =>
      primitive.setAttribute(name, accessor('VEC2', spareMap(part.colours, count, map))),
    );
    return primitive;
  }
  const line = (points: Float32Array) =>
    document
      .createPrimitive()
      .setMode(Primitive.Mode.LINE_STRIP)
      .setAttribute('POSITION', floats('VEC3', points));
  return { faces, colouredFaces, line };
}

/** The object's place with its axes made square and right-handed, as a node's rotation must be. */
function rigidPlacement({ position, axes: [, up, forward] }: SceneObject): Transform {
  const right = normalised(cross(up, forward));
  if (!(length(right) > 0.5)) return { position, axes: newObject('').axes };
  return { position, axes: [right, normalised(cross(forward, right)), normalised(forward)] };
}

function rotationOf({ axes: [x, y, z] }: Transform): vec4 {
  const rotation: vec4 = [0, 0, 0, 1];
  MathUtils.decompose([...x, 0, ...y, 0, ...z, 0, 0, 0, 0, 1] as mat4, [0, 0, 0], rotation, [1, 1, 1]);
  return rotation;
}

/** A GLB with its textures inside, from a scene that is already in glTF's frame. */
export function encodeGlb({ objects }: Scene): Promise<Uint8Array> {
  const document = new Document();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene).getAsset().generator = 'Paddock';
  const write = primitiveWriter(document);

  // Ancestors become nodes that only group, so that every object's own place is its place in the world.
  const groupAt: (path: string) => Node = memoise((path: string) => {
    const [name, ...parents] = JSON.parse(path) as string[];
    const group = document.createNode(name);
    holderOf(parents).addChild(group);
    return group;
  });
  const holderOf = (parents: string[]) => (parents.length > 0 ? groupAt(JSON.stringify(parents)) : scene);
  const groupPaths = new Set(objects.map(({ parents }) => JSON.stringify(parents)));

  // glTF forbids a scene with nothing in it.
  for (const object of objects.length > 0 ? objects : [newObject('empty')]) {
    const { name, parents, parts, lines = [], extras = {} } = object;
    const placement = rigidPlacement(object);
    const toLocal = inverse(placement);
    const faces = parts.some(({ colours }) => colours) ? write.colouredFaces : write.faces;
    const primitives = [
      ...parts.filter(({ indices }) => indices.length > 0).map((part) => faces(transformed(part, toLocal))),
      ...lines.filter((line) => line.length >= 6).map((line) => write.line(transformedPoints(line, toLocal))),
    ];
    const path = JSON.stringify([name, ...parents]);
    if (primitives.length === 0 && !object.isCamera && groupPaths.has(path)) {
      groupAt(path).setExtras(extras);
      continue;
    }
    const node = document.createNode(name).setExtras(extras);
    holderOf(parents).addChild(
      node.setTranslation([...placement.position]).setRotation(rotationOf(placement)),
    );
    if (object.isCamera) node.setCamera(document.createCamera(name).setZFar(5000));
    if (primitives.length > 0) {
      node.setMesh(
        primitives.reduce((mesh, primitive) => mesh.addPrimitive(primitive), document.createMesh(name)),
      );
    }
  }
  return newIo().writeBinary(document);
}
