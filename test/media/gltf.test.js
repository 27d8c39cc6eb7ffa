import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import fc from 'fast-check';
import { validateBytes } from 'gltf-validator';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { describe, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { encodeText } from '../../src/base/text.ts';
import { faceNormal, normalised, pointAt } from '../../src/geometry/vector.ts';
import { decodeImage } from '../../src/media/image-file.ts';
import { readModel, writeGlb } from '../../src/media/model-file.ts';
import { newMaterial, newObject, partsOf } from '../../src/media/parts.ts';
import { triangleCountOf } from '../../src/mesh/mesh.ts';
import { encodePng } from '../../src/media/png.ts';
import { readInput } from '../../src/node/files.ts';
import { raw } from '../support/bytes.js';
import {
  BLUE,
  GREEN,
  RED,
  WHITE,
  blender,
  expectSurvivesDamage,
  lacksBlender,
  largestDifference,
  pixelAt,
  quarters,
  wallPart,
} from '../support/media.js';
import { scratchFolder } from '../support/run.js';
import { lacksShared, samplePath } from '../support/shared.js';

const readGlb = (bytes) => readModel(inputAmong({ name: 'model.glb', bytes }));
const expectNear = (actual, expected) =>
  expect(largestDifference([...actual], [...expected])).toBeLessThan(1e-5);

/** A unit square in strip order that faces +z, with uvs quantised to bytes, written without any library. */
function readSquare({ primitive, material = {}, ...changes } = {}, withBuffer = true) {
  const json = {
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_texture_transform', 'EXT_mesh_gpu_instancing'],
    buffers: [{ uri: 'the%20shape.bin', byteLength: 56 }],
    bufferViews: [
      { buffer: 0, byteLength: 48 },
      { buffer: 0, byteOffset: 48, byteLength: 8 },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count: 4 },
      { bufferView: 1, componentType: 5121, normalized: true, type: 'VEC2', count: 4 },
    ],
    images: [{ uri: `data:image/png;base64,${Buffer.from(encodePng(quarters(2))).toString('base64')}` }],
    textures: [{ source: 0 }],
    materials: [material],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, mode: 5, material: 0, ...primitive }] },
    ],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
    ...changes,
  };
  const bytes = raw.join(raw.f32(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0), raw.u8(0, 0, 255, 0, 0, 255, 255, 255));
  const others = withBuffer ? [{ name: 'the shape.bin', bytes }] : [];
  return readModel(inputAmong({ name: 'square.gltf', bytes: encodeText(JSON.stringify(json)) }, others));
}

const facing = ({ positions, indices }, face) =>
  normalised(faceNormal(...pointAt(indices, face).map((vertex) => pointAt(positions, vertex))));

describe('reading glTF', () => {
  it('applies nested transforms, and keeps faces outward under a mirror', async () => {
    const nodes = [
      { name: 'group', translation: [0, 0, 5], children: [1, 2] },
      { mesh: 0 },
      { mesh: 0, scale: [-2, 1, 1], extras: { surface: 10 } },
    ];
    const { objects } = await readSquare({ nodes });
    expect(objects[2]).toMatchObject({ parents: ['group'], position: [0, 0, -5], extras: { surface: 10 } });
    expectNear(pointAt(objects[2].parts[0].positions, 3), [-2, 1, -5]);
    for (const part of partsOf({ objects }))
      for (const face of [0, 1]) expectNear(facing(part, face), [0, 0, -1]);
  });

  it('gives the way that a camera looks', async () => {
    const quarterLeft = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    const cameras = [{ type: 'perspective', perspective: { yfov: 1, znear: 1 } }];
    const { objects } = await readSquare({ cameras, nodes: [{ camera: 0, rotation: quarterLeft }] });
    expect(objects[0].isCamera).toBe(true);
    expectNear(objects[0].axes.flat(), [0, 0, 1, 0, 1, 0, -1, 0, 0]);
  });

  it('expands instances', async () => {
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
    const { objects } = await readSquare({ nodes: [{ mesh: 0, scale: [3, 3, 3], extensions }] });
    expectNear(
      objects.flatMap(({ position }) => position),
      [0, 0, 0, 3, 0, 0, 0, 3, 0, 3, 3, 0],
    );
  });

  it('poses a rigged mesh by its joints, whatever its own node says', async () => {
    const bytes = Buffer.from(
      raw.join(raw.f32(0, 0, 0, 1, 0, 0, 0, 1, 0), raw.zeros(12), raw.u32(255, 255, 255)),
    );
    const { objects } = await readSquare({
      buffers: [{ uri: `data:application/octet-stream;base64,${bytes.toString('base64')}`, byteLength: 60 }],
      bufferViews: [{ buffer: 0, byteLength: 60 }],
      accessors: [
        { bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 },
        { bufferView: 0, byteOffset: 36, componentType: 5121, type: 'VEC4', count: 3 },
        { bufferView: 0, byteOffset: 48, componentType: 5121, normalized: true, type: 'VEC4', count: 3 },
      ],
      primitive: { attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 } },
      skins: [{ joints: [1] }],
      nodes: [{ mesh: 0, skin: 0, translation: [9, 9, 9] }, { translation: [0, 2, 0] }],
      scenes: [{ nodes: [0, 1] }],
    });
    expectNear(objects[0].parts[0].positions, [0, 2, 0, 1, 2, 0, 0, 3, 0]);
  });

  it('bakes a texture transform into quantised uvs, and gives colours as seen', async () => {
    const extensions = {
      KHR_texture_transform: { offset: [0, 1], rotation: Math.PI / 2, scale: [0.5, 0.25] },
    };
    const pbrMetallicRoughness = {
      baseColorFactor: [0.21404114, 1, 0, 1],
      baseColorTexture: { index: 0, extensions },
    };
    const [{ uvs, material }] = partsOf(await readSquare({ material: { pbrMetallicRoughness } }));
    expectNear(uvs, [0, 1, 0, 0.5, 0.25, 1, 0.25, 0.5]);
    expectNear(material.colour, [0.5, 1, 0, 1]);
    expect(material.texture.image).toEqual(quarters(2));
  });

  it.each([
    [1, 'opaque'],
    [0.5, 'alpha'],
  ])('takes a blended material with a solid picture and alpha %d as %s', async (alpha, expected) => {
    const pbrMetallicRoughness = { baseColorFactor: [1, 1, 1, alpha], baseColorTexture: { index: 0 } };
    const [{ material }] = partsOf(
      await readSquare({ material: { alphaMode: 'BLEND', pbrMetallicRoughness } }),
    );
    expect(material.transparency).toBe(expected);
  });

  it.each([
    [0.2, 255],
    [0.5, 100],
    [0.8, 0],
  ])('cuts a mask of alpha 100 at %d', async (alphaCutoff, expected) => {
    const png = encodePng({ width: 2, height: 1, data: Uint8Array.of(9, 9, 9, 100, 9, 9, 9, 0) });
    const scene = await readSquare({
      material: { alphaMode: 'MASK', alphaCutoff, pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
      images: [{ uri: `data:image/png;base64,${Buffer.from(png).toString('base64')}` }],
    });
    expect(pixelAt(partsOf(scene)[0].material.texture.image, 0, 0)).toEqual([9, 9, 9, expected]);
  });

  it('reads fans and loops', async () => {
    expect([...partsOf(await readSquare({ primitive: { mode: 6 } }))[0].indices]).toEqual([0, 2, 1, 0, 3, 2]);
    const { objects } = await readSquare({ primitive: { mode: 2 } });
    expectNear(objects[0].lines[0], [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 0]);
  });

  it('reads meshopt compression', async () => {
    await MeshoptEncoder.ready;
    const io = new NodeIO()
      .registerExtensions([EXTMeshoptCompression])
      .registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
    const document = await io.readBinary(
      await writeGlb({ objects: [newObject('wall', [wallPart({ z: 3 })])] }),
    );
    document.createExtension(EXTMeshoptCompression).setRequired(true);
    expect(partsOf(await readGlb(await io.writeBinary(document)))[0].positions).toEqual(
      wallPart({ z: 3 }).positions,
    );
  });

  it('reads the scene that is shown, and a node once however often it is listed', async () => {
    const nodes = ['unseen', 'shown'].map((name) => ({ name, mesh: 0 }));
    const scenes = [{ nodes: [0] }, { nodes: Array(150_000).fill(1) }];
    const { objects } = await readSquare({ nodes, scenes, scene: 1 });
    expect(objects.map(({ name }) => name)).toEqual(['shown']);
  });

  it('names a missing buffer, and refuses a huge count before reading it', async () => {
    await expect(readSquare({}, false)).rejects.toThrow(
      /square\.gltf: Its shapes are in the shape\.bin, which was not found/,
    );
    await expect(
      readSquare({ accessors: [{ componentType: 5126, type: 'VEC3', count: 2e9 }] }),
    ).rejects.toThrow(/at most 3,000,000 triangles/);
  });

  it('survives damage', async () => {
    const bytes = await writeGlb({ objects: [newObject('wall', [wallPart()])] });
    const damage = fc.tuple(fc.nat(), fc.integer({ min: 0x2d, max: 0x39 }), fc.boolean());
    await fc.assert(fc.asyncProperty(damage, (how) => expectSurvivesDamage(bytes, how, readGlb)));
  });

  it.skipIf(lacksShared).each([
    ['draco/chassis-draco.glb', 5822, false],
    ['CesiumMilkTruck.glb', 3624, true],
    ['kenney/vehicle-truck-red.glb', 946, true],
  ])('reads the sample %s', async (name, triangles, isTextured) => {
    const parts = partsOf(await readModel(await readInput(samplePath('models', name))));
    expect(triangleCountOf(parts)).toBe(triangles);
    expect(parts.some(({ material }) => material.texture?.image)).toBe(isTextured);
  });
});

describe('writing GLB', () => {
  const texture = { name: 'sign.tex', image: quarters(16), clampU: true, clampV: false };
  const material = newMaterial('sign', { texture, finish: 'luminous', extras: { viper: { group: 3 } } });
  const sign = wallPart({ z: 5, material, colours: new Uint8Array(16).fill(255).with(0, 250) });
  const lookingEast = {
    position: [1, 2, 3],
    axes: [
      [0, 0, -1],
      [0, 1, 0],
      [1, 0, 0],
    ],
  };
  const scene = {
    objects: [
      newObject('sign', [sign], { parents: ['props'], ...lookingEast }),
      newObject('camera', [], { isCamera: true, ...lookingEast }),
      newObject('path', [], { lines: [Float32Array.of(0, 9, 0, 1, 9, 2)] }),
      newObject('bad normals', [wallPart({ z: 9, normals: new Float32Array(12).fill(NaN, 0, 3) })]),
    ],
  };

  it.each([scene, { objects: [] }])('passes the Khronos validator', async (model) => {
    const { issues } = await validateBytes(await writeGlb(model));
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  });

  it('reads back the same', async () => {
    const [, back, camera, path] = (await readGlb(await writeGlb(scene))).objects;
    expect(back).toMatchObject({
      parents: ['props'],
      parts: [
        {
          indices: sign.indices,
          colours: sign.colours,
          material: { ...material, texture: { ...texture, name: 'sign' } },
        },
      ],
    });
    expectNear(back.parts[0].positions, sign.positions);
    expectNear([camera.position, ...camera.axes].flat(), [lookingEast.position, ...lookingEast.axes].flat());
    expectNear(path.lines[0], [0, 9, 0, 1, 9, 2]);
  });

  it.skipIf(lacksBlender)('shows in Blender unmirrored, upright and textured', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'sign.glb'), await writeGlb(scene));
    // Blender's +y is the game's +z, so this camera faces the sign as a driver would.
    const script = `
import os
bpy.ops.import_scene.gltf(filepath='sign.glb')
bpy.ops.object.camera_add(rotation=(1.5708, 0, 0))
scene = bpy.context.scene
scene.camera = bpy.context.object
scene.view_settings.view_transform = 'Standard'
scene.cycles.samples, scene.cycles.use_denoising = 2, False
scene.render.engine = 'CYCLES'
scene.render.resolution_x = scene.render.resolution_y = 32
scene.render.filepath = os.path.abspath('seen.png')
bpy.ops.render.render(write_still=True)`;
    blender(script, folder);
    const seen = await decodeImage({ name: 'seen.png', bytes: readFileSync(join(folder, 'seen.png')) });
    const found = [
      [11, 11],
      [20, 11],
      [11, 20],
      [20, 20],
    ].flatMap(([x, y]) => pixelAt(seen, x, y));
    expect(largestDifference(found, [RED, GREEN, BLUE, WHITE].flat())).toBeLessThan(12);
  });
});

it('takes a name that a script wrote as a number for text', async () => {
  const json = { asset: { version: '2.0' }, nodes: [{ name: 7 }] };
  const { objects } = await readModel(
    inputAmong({ name: 'a.gltf', bytes: encodeText(JSON.stringify(json)) }),
  );
  expect(objects[0].name).toBe('7');
});

it('calls a model damaged when the library trips over it', async () => {
  const bytes = encodeText(JSON.stringify({ asset: { version: '2.0' }, meshes: [null] }));
  await expect(readModel(inputAmong({ name: 'a.gltf', bytes }))).rejects.toThrow(
    'it is cut short or damaged',
  );
});
