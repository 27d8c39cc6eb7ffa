// Each model is written out from the glTF specification, without any library.
import { describe, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { collectRemarks } from '../../src/base/reporter.ts';
import { encodeText } from '../../src/base/text.ts';
import { faceNormal, pointAt } from '../../src/geometry/vector.ts';
import { readModel } from '../../src/media/model-file.ts';
import { partsOf } from '../../src/media/parts.ts';
import { encodePng } from '../../src/media/png.ts';
import { GREEN, RED, pixelAt, quarters } from '../support/media.js';

const uriOf = (values) => `data:;base64,${Buffer.from(values.buffer).toString('base64')}`;

/** The parts of one triangle that faces +z, with more attributes and top-level fields. */
async function triangle({ attributes, material = {}, ...more }, reporter) {
  const lists = Object.entries({ POSITION: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0), ...attributes });
  const json = {
    asset: { version: '2.0' },
    extensionsUsed: [...Object.keys(material.extensions ?? {}), 'KHR_node_visibility'],
    buffers: lists.map(([, list]) => ({ uri: uriOf(list), byteLength: list.byteLength })),
    bufferViews: lists.map(([, list], buffer) => ({ buffer, byteLength: list.byteLength })),
    accessors: lists.map(([, list], bufferView) => ({
      bufferView,
      count: 3,
      type: `VEC${list.length / 3}`,
      componentType: list instanceof Uint8Array ? 5121 : 5126,
    })),
    meshes: [
      {
        primitives: [{ material: 0, attributes: Object.fromEntries(lists.map(([name], at) => [name, at])) }],
      },
    ],
    materials: [material],
    images: [{ uri: 'a.png' }],
    textures: [{ source: 0 }],
    nodes: [{ mesh: 0 }],
    ...more,
  };
  const picture = { name: 'a.png', bytes: encodePng(quarters(2)) };
  return partsOf(
    await readModel(
      inputAmong({ name: 'a.gltf', bytes: encodeText(JSON.stringify(json)) }, [picture]),
      reporter,
    ),
  );
}

const thrice = (Type, ...values) => Type.from([...values, ...values, ...values]);

it('joins a texture that repeats mirrored to its reflection, only along an axis that repeats', async () => {
  const [{ material, uvs }] = await triangle({
    attributes: { TEXCOORD_0: Float32Array.of(0, 0, 3, 0, 0, 1) },
    material: { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33648, wrapT: 33648 }],
  });
  expect([0, 1, 2, 3].map((x) => pixelAt(material.texture.image, x, 0))).toEqual([RED, GREEN, GREEN, RED]);
  expect([...uvs]).toEqual([0, 0, 1.5, 0, 0, 1]);
  expect(material.texture).toMatchObject({ clampU: false, clampV: true, image: { height: 2 } });
});

it('is see-through only where the red of a transmission mask is', async () => {
  const extensions = {
    KHR_materials_transmission: { transmissionFactor: 0.6, transmissionTexture: { index: 0 } },
  };
  const [{ material }] = await triangle({ material: { extensions } });
  const alphas = [0, 1].map((x) => pixelAt(material.texture.image, x, 0)[3]);
  expect([material.colour[3], ...alphas]).toEqual([1, 102, 255]);
});

it.each([
  ['matt', { KHR_materials_emissive_strength: { emissiveStrength: 0 } }, 1],
  ['luminous', { KHR_materials_emissive_strength: { emissiveStrength: 10 } }, 0.1],
  ['matt', { KHR_materials_clearcoat: { clearcoatFactor: 0 } }, 0],
  ['shiny', { KHR_materials_clearcoat: { clearcoatFactor: 1 } }, 0],
])('is %s with %j', async (finish, extensions, glow) => {
  expect(
    (await triangle({ material: { extensions, emissiveFactor: [glow, 0, 0] } }))[0].material.finish,
  ).toBe(finish);
});

it('leaves out a hidden node and its children', async () => {
  const hidden = { mesh: 0, children: [1], extensions: { KHR_node_visibility: { visible: false } } };
  expect(await triangle({ nodes: [hidden, { mesh: 0 }, { mesh: 0 }] })).toHaveLength(1);
});

it('adds up eight joints, and keeps the outer side under a mirrored one', async () => {
  const [joints, weights] = [thrice(Uint8Array, 0, 0, 0, 0), thrice(Float32Array, 0.5, 0, 0, 0)];
  const [{ positions, indices }] = await triangle({
    attributes: { JOINTS_0: joints, WEIGHTS_0: weights, JOINTS_1: joints, WEIGHTS_1: weights },
    nodes: [{ mesh: 0, skin: 0 }, { scale: [-2, 1, 1] }],
    skins: [{ joints: [1] }],
  });
  expect(Math.min(...positions)).toBe(-2);
  expect(faceNormal(...[...indices].map((at) => pointAt(positions, at)))[2]).toBeLessThan(0);
});

describe('as Blender exports from 4.2', () => {
  const behindWhite = { COLOR_0: thrice(Float32Array, 1, 1, 1), COLOR_1: thrice(Float32Array, 1, 0, 0) };
  const spare = thrice(Float32Array, 1024 + 9, 1024 + 9);

  it.each([
    ['an unlit material', { KHR_materials_unlit: {} }, {}],
    ['a mesh that Paddock wrote', {}, { TEXCOORD_1: spare, TEXCOORD_2: spare }],
  ])('takes the colours behind a white set on %s', async (_, extensions, maps) => {
    const [{ colours }] = await triangle({
      attributes: { ...behindWhite, ...maps },
      material: { extensions },
    });
    expect([...colours.subarray(0, 4)]).toEqual(RED);
  });

  it('takes neither set on any other, and says so', async () => {
    const notes = [];
    const [{ colours }] = await triangle(
      { attributes: behindWhite },
      collectRemarks({ notes, warnings: [] }),
    );
    expect([colours, notes]).toMatchObject([undefined, [{ code: 'model/colours-unused' }]]);
  });

  it('takes a texture that is only in WebP', async () => {
    const onePixel = 'UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==';
    const [{ material }] = await triangle({
      material: { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
      extensionsUsed: ['EXT_texture_webp'],
      extensionsRequired: ['EXT_texture_webp'],
      textures: [{ extensions: { EXT_texture_webp: { source: 0 } } }],
      images: [{ uri: `data:image/webp;base64,${onePixel}` }],
    });
    expect(material.texture.image).toMatchObject({ width: 1, height: 1 });
  });

  it('takes a mask that cuts everything away for a clear material', async () => {
    const material = { alphaMode: 'MASK', pbrMetallicRoughness: { baseColorFactor: [1, 1, 1, 0] } };
    expect((await triangle({ material }))[0].material).toMatchObject({
      transparency: 'alpha',
      colour: { 3: 0 },
    });
  });
});
