import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inputAmong } from '../../src/base/files.ts';
import { encodeText } from '../../src/base/text.ts';
import { faceNormal, pointAt } from '../../src/geometry/vector.ts';
import { readModel, writeObj } from '../../src/media/model-file.ts';
import { newMaterial, newObject, partsOf } from '../../src/media/parts.ts';
import { encodePng } from '../../src/media/png.ts';
import { expectSurvivesDamage, quarters, wallPart } from '../support/media.js';
import { listener } from '../support/reporter.js';

const file = (name, content) => ({
  name,
  bytes: typeof content === 'string' ? encodeText(content) : content,
});
const read = (text, others = {}, reporter) =>
  readModel(
    inputAmong(
      file('car.obj', text),
      Object.entries(others).map((entry) => file(...entry)),
    ),
    reporter,
  );

const TRIANGLE =
  'v 0 0 0.5\nv 1 0 0.5\nv 0 1 0.5\nvt 0 0\nvt 1 0\nvt 0 0.25\nvn 0 0 1\nf 1/1/1 2/2/1 3/3/1\n';
const withMaterial = async (definition, others, reporter) =>
  partsOf(
    await read(
      `mtllib my car.mtl\nusemtl red paint\n${TRIANGLE}`,
      { 'My Car.mtl': `newmtl red paint\n${definition}`, ...others },
      reporter,
    ),
  )[0];

describe('reading OBJ', () => {
  it("negates z, swaps two corners and flips v to reach the game's frame", async () => {
    const [{ positions, indices, normals, uvs }] = partsOf(await read(TRIANGLE));
    expect([...positions]).toEqual([0, 0, -0.5, 1, 0, -0.5, 0, 1, -0.5]);
    expect([...indices]).toEqual([0, 2, 1]);
    expect(pointAt(normals, 0)).toEqual([0, 0, -1]);
    expect([...uvs]).toEqual([0, 1, 1, 1, 0, 0.75]);
  });

  it.each([
    ['CRLF and a byte order mark', `\ufeff${TRIANGLE.replaceAll('\n', '\r\n')}`],
    ['bare CR', TRIANGLE.replaceAll('\n', '\r')],
    ['UTF-16', new Uint8Array(Buffer.from(`\ufeff${TRIANGLE}`, 'utf16le'))],
    ['decimal commas', TRIANGLE.replaceAll('.', ',')],
    [
      'tabs, capitals and comments',
      TRIANGLE.toUpperCase().replaceAll(' ', ' \t').replaceAll('\n', ' # note\n\n '),
    ],
    ['continued lines', TRIANGLE.replace('2/2/1 ', '2/2/1 \\\n')],
    ['negative numbers', TRIANGLE.replace(/f .*/, 'f -3/-3/-1 -2/-2/-1 -1/-1/-1')],
  ])('gives the same with %s', async (_, text) => expect(await read(text)).toEqual(await read(TRIANGLE)));

  it.each([
    ['# Blender 3.4.1', ''],
    ['# Another program', 'red'],
  ])('after "%s", gives an object that names no material "%s"', async (header, expected) => {
    const parts = partsOf(await read(`${header}\no car\nusemtl red\n${TRIANGLE}o tree\n${TRIANGLE}`));
    expect(parts.map(({ material }) => material.name)).toEqual(['red', expected]);
  });

  it('fills a concave polygon without leaving it or turning a face', async () => {
    const corners = [
      [3, 0],
      [3, 1],
      [1, 1],
      [1, 3],
      [0, 3],
      [0, 0],
    ];
    const [{ positions, indices }] = partsOf(
      await read(`${corners.map(([x, z]) => `v ${x} 0 ${-z}\n`).join('')}f 1 2 3 4 5 6`),
    );
    const areas = [0, 1, 2, 3].map(
      (face) => faceNormal(...pointAt(indices, face).map((vertex) => pointAt(positions, vertex)))[1] / 2,
    );
    expect(Math.min(...areas)).toBeGreaterThan(0);
    expect(areas.reduce((a, b) => a + b)).toBe(5);
  });

  it('reads groups, chains loose edges, and takes a lone vertex as a marker', async () => {
    const { objects } = await read(`o car\ng body\n${TRIANGLE}o path\nl 1 2\nl 3 1\nl 3 2\no start\nv 4 5 6`);
    expect(objects.map(({ name, parents }) => [name, ...parents])).toEqual([
      ['body', 'car'],
      ['path'],
      ['start'],
    ]);
    expect([...objects[1].lines[0]]).toEqual([0, 0, -0.5, 1, 0, -0.5, 0, 1, -0.5, 0, 0, -0.5]);
    expect(objects[2].position).toEqual([4, 5, -6]);
  });

  it('gives the line of a fault', async () => {
    await expect(read('v 0 0 0\nv 1 one 0')).rejects.toThrow(/car\.obj, line 2: "v" needs 3 numbers/);
    await expect(read(`${TRIANGLE}f 1 2 9`)).rejects.toThrow(/line 9: This uses vertex "9", but 3/);
  });

  it('survives damage', async () => {
    const damage = fc.tuple(fc.nat(), fc.nat(255), fc.boolean());
    await fc.assert(fc.asyncProperty(damage, (how) => expectSurvivesDamage(encodeText(TRIANGLE), how, read)));
  });
});

describe('reading MTL', () => {
  it('finds a texture by a Windows path with spaces, and bakes its scale and offset', async () => {
    const definition = 'Kd 0.6 0.6 0.6\nmap_Kd -s 2 2 1 -o 0.5 0 0 C:\\My Cars\\side view.PNG';
    const { material, uvs } = await withMaterial(definition, { 'side view.png': encodePng(quarters(2)) });
    expect(material).toMatchObject({
      name: 'red paint',
      colour: [1, 1, 1, 1],
      texture: { image: quarters(2) },
    });
    expect([...uvs]).toEqual([0.5, 1, 2.5, 1, 0.5, 0.5]);
  });

  it('warns of a missing texture and leaves it with no image', async () => {
    const reporter = listener();
    const { material } = await withMaterial('map_Kd gone.png', {}, reporter);
    expect([material.texture.name, material.texture.image]).toEqual(['gone.png', undefined]);
    expect(reporter.heard).toEqual([expect.stringMatching(/gone\.png was not found/)]);
  });

  it('warns of an empty MTL', async () => {
    const reporter = listener();
    await read(`mtllib a.mtl\nusemtl red\n${TRIANGLE}`, { 'a.mtl': '' }, reporter);
    expect(reporter.heard).toEqual([expect.stringMatching(/a\.mtl is missing or empty/)]);
  });

  it('reads colour, transparency and shine', async () => {
    expect((await withMaterial('Kd 1 0,5 0\nd 0.25\nNs 900\nKs 1 1 1')).material).toMatchObject({
      colour: [1, 0.5, 0, 0.25],
      transparency: 'alpha',
      finish: 'shiny',
    });
  });

  it('takes alpha from a separate mask', async () => {
    const picture = encodePng(quarters(2));
    const { material } = await withMaterial('map_Kd a.png\nmap_d b.png', {
      'a.png': picture,
      'b.png': picture,
    });
    expect(material.transparency).toBe('keyed');
  });
});

it('writes an OBJ that reads back the same, with safe and distinct file names', async () => {
  const textured = (name, finish) =>
    wallPart({
      material: newMaterial('paint', { texture: { name, image: quarters(2) }, finish, extras: { tag: 7 } }),
    });
  const parts = [textured('../con.tex', 'shiny'), textured('CON.png', 'luminous')];
  const files = await writeObj({ objects: [newObject('two\nv 1 2 3', parts)] }, 'out/my car.obj');
  expect(files.map(({ name }) => name)).toEqual(['my car.obj', 'my_car.mtl', '_con.png', '_CON.002.png']);
  const back = partsOf(await readModel(inputAmong(files[0], files)));
  expect(back).toMatchObject(
    parts.map(({ material: { finish, extras }, ...shape }) => ({ ...shape, material: { finish, extras } })),
  );
});
