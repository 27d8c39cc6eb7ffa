import { describe, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { encodeText } from '../../src/base/text.ts';
import { trianglesOf } from '../../src/geometry/triangle-soup.ts';
import { boundsOf, faceNormal, normalised, pointAt } from '../../src/geometry/vector.ts';
import { paintedImage } from '../../src/media/image.ts';
import { unknownFileError } from '../../src/jobs/identify.ts';
import { readModel } from '../../src/media/model-file.ts';
import { partsOf } from '../../src/media/parts.ts';
import { encodePng } from '../../src/media/png.ts';
import { readInput } from '../../src/node/files.ts';
import { raw } from '../support/bytes.js';
import { folderWith } from '../support/folder.js';
import { quarters } from '../support/media.js';
import { SAILS, ac3d, threeDs } from '../support/other-models.js';
import { lacksShared, samplePath } from '../support/shared.js';

const read = (name, content, others) =>
  readModel(inputAmong({ name, bytes: typeof content === 'string' ? encodeText(content) : content }, others));
const rounded = (values) => values.map((value) => Math.round(100 * value) / 100 + 0);
const boundsIn = (scene) =>
  boundsOf(
    partsOf(scene).flatMap(({ positions, indices }) => [...indices].map((at) => pointAt(positions, at))),
  );

describe('models that Assimp reads', () => {
  it.each(Object.entries(SAILS))('brings %s into metres and the frame of the game', async (name, content) => {
    const scene = await read(name, content);
    const { positions, indices } = partsOf(scene)[0];
    expect(Object.values(boundsIn(scene)).map(rounded)).toEqual([
      [0, 0, 3],
      [1, 2, 3],
    ]);
    expect(rounded(normalised(faceNormal(...[...indices].map((at) => pointAt(positions, at)))))).toEqual([
      0, 0, -1,
    ]);
  });

  it.each(['a.dae', 'a.fbx'])('gives an object of the z-up %s the axes that glTF would', async (name) => {
    const { axes } = (await read(name, SAILS[name])).objects.find((object) => object.name === 'sail');
    expect(axes.map(rounded)).toEqual([
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ]);
  });

  it('names the objects of a 3DS that has no keyframes', async () => {
    const { objects } = await read('a.3ds', threeDs({ road: ['tar', 'paint'], sun: [], wall: ['brick'] }));
    expect(
      objects.map(({ name, parts }) => [name, ...parts.map(({ material }) => material.name)].join(' ')),
    ).toEqual(['road tar', 'road paint', 'wall brick', 'sun']);
  });

  it("takes a Collada file's names and credit, in UTF-16 and past a broken animation", async () => {
    const text = SAILS['a.dae']
      .replace('name="sail"', 'name="main sail.001"')
      .replace(
        '<asset>',
        '<asset><contributor><author>Zoë</author><copyright>CC BY 4.0</copyright></contributor>',
      )
      .replace(
        '<scene>',
        '<library_animations><animation><channel source="#no" target="sail/no"/></animation></library_animations><scene>',
      );
    const { objects, credit } = await read('a.dae', new Uint8Array(Buffer.from(`\ufeff${text}`, 'utf16le')));
    expect([objects.at(-1).name, credit]).toEqual(['main sail.001', 'by Zoë, CC BY 4.0']);
  });

  it('refuses a Collada file whose nodes repeat each other past the limit', async () => {
    const doubling = Array.from(
      { length: 30 },
      (_, at) => `<node id="n${at}">${`<instance_node url="#n${at + 1}"/>`.repeat(2)}</node>`,
    );
    const text = SAILS['a.dae'].replace('<node id="sail"', `${doubling.join('')}$&`);
    await expect(read('a.dae', text)).rejects.toThrow('at most 100,000 objects');
  });

  it.each([
    ['vertices', 'a.x', SAILS['a.x'].replace('{\n3;', '{\n150000000;')],
    ['faces', 'a.x', SAILS['a.x'].replace(';;\n1;', ';;\n90000000;')],
  ])(
    'refuses a small file that claims millions of %s, before making room for them',
    async (_, name, text) => {
      await expect(read(name, text)).rejects.toThrow('claims to hold far more than a file of its size can');
    },
  );

  it.each([-1, 1])('gives normals that face as the triangles do, from an X file with z = %i', async (z) => {
    const text = SAILS['a.x'].replace('2;;\n}', `2;;\nMeshNormals {\n1;\n0;0;${z};;\n1;\n3;0,0,0;;\n}\n}`);
    expect(rounded(pointAt(partsOf(await read('a.x', text))[0].normals, 0))).toEqual([0, 0, -1]);
  });

  it('keeps a colour as seen, and shows a cut-out texture alone and the right way up', async () => {
    expect(rounded(partsOf(await read('a.ac', ac3d()))[0].material.colour)).toEqual([0.5, 0, 0, 1]);
    const tree = {
      name: 'tree.png',
      bytes: encodePng(paintedImage(4, 4, (x) => [0, 99, 0, x < 2 ? 0 : 255])),
    };
    const [{ material, uvs, positions }] = partsOf(await read('a.acc', ac3d('texture "tree.rgb"\n'), [tree]));
    expect(material).toMatchObject({ colour: [1, 1, 1, 1], transparency: 'keyed' });
    expect(uvs[2 * Math.floor(positions.indexOf(2) / 3) + 1]).toBe(0);
  });

  it("reads TORCS's strips, through a jump, where their group puts them", async () => {
    const refs = [0, 1, 2, 3, 3, 3].map((vertex) => `${vertex} 0 0 1 1`).join('\n');
    const vertices = ['0 0 0', '0 0 1', '1 0 0', '1 0 1'].map((vertex) => `${vertex} 0 1 0`).join('\n');
    const strip = `OBJECT poly\nname "a"\ndata 6\nkids 9\nnumvert 4\n${vertices}\nnumsurf 1\nSURF 0x34\nmat 0\nrefs 6\n${refs}\nkids 0\n`;
    const text = `AC3Db\nOBJECT group\nname "g"\nloc 0 5 0\nkids 2\n${strip}`;
    const [{ parents, parts }] = (await read('a.acc', text)).objects;
    expect([parents, parts[0].material.doubleSided, parts[0].positions[1]]).toEqual([['g'], true, 5]);
    expect(trianglesOf(parts[0]).map((corners) => faceNormal(...corners)[1])).toEqual([1, 1]);
    await expect(read('a.acc', text.slice(0, -20))).rejects.toThrow('it is cut short');
  });

  it('names a damaged file, and tells how to export a .blend', async () => {
    await expect(read('a.fbx', SAILS['a.fbx'].slice(0, 400))).rejects.toThrow(
      /a\.fbx: This FBX model cannot be read/,
    );
    await expect(read('a.blend', raw.zeros(9))).rejects.toThrow(/File > Export > glTF/);
    expect(unknownFileError({ name: 'a.blend', bytes: raw.zeros(9) }).message).toMatch(
      /File > Export > glTF/,
    );
  });

  it.skipIf(lacksShared)("reads other programs' cars at their size, with their textures", async () => {
    const open = async (...path) => readModel(await readInput(samplePath('models', ...path)));
    const [fbx, gltf, pickup] = [
      await open('fbx', 'car_sedan.fbx'),
      await open('kaykit-gltf', 'car_sedan.gltf'),
      await open('collada', 'meshes', 'pickup.dae'),
    ];
    const sizeOf = (scene) =>
      rounded(boundsIn(scene).max.map((most, axis) => most - boundsIn(scene).min[axis]));
    expect(sizeOf(fbx)).toEqual(sizeOf(gltf));
    expect(Math.max(...sizeOf(pickup))).toBe(5.66);
    for (const { material } of [fbx, pickup].flatMap(partsOf))
      expect(material.texture.image.width).toBeGreaterThan(1);
  });
});

describe("an OBJ's texture", () => {
  const obj = 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n';

  it('is found in a nearby folder, under another extension', async () => {
    const folder = folderWith({
      'meshes/a.obj': obj,
      'meshes/a.mtl': 'newmtl a\nmap_Kd skin.dds',
      'Textures/skin.png': encodePng(quarters(2)),
    });
    const [{ material }] = partsOf(await readModel(await readInput(`${folder}/meshes/a.obj`)));
    expect(material.texture.image).toEqual(quarters(2));
  });

  it.each([
    ['d 1', 'opaque'],
    ['d 1\nmap_d a.png', 'alpha'],
    ['', 'alpha'],
  ])('with "%s" is %s', async (lines, expected) => {
    const files = [
      { name: 'a.mtl', bytes: encodeText(`newmtl a\nmap_Kd a.png\n${lines}`) },
      { name: 'a.png', bytes: encodePng(paintedImage(2, 2, () => [9, 9, 9, 100])) },
    ];
    expect(partsOf(await read('a.obj', obj, files))[0].material.transparency).toBe(expected);
  });
});
