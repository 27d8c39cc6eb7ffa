import { describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { decodeText, encodeText } from '../../../src/base/text.ts';
import { filledImage } from '../../../src/media/draw.ts';
import { encodePng } from '../../../src/media/png.ts';
import { compileTrack } from '../../../src/track/compile/compile.ts';
import { importTrackScene } from '../../../src/track/import/import-track.ts';
import { readTrackSource } from '../../../src/track/import/read-source.ts';
import { isSceneInput } from '../../../src/track/import/recognise.ts';
import { trackToFooland } from '../../../src/track/export/write-fooland.ts';
import { dofBytes } from '../../formats/samples/dof.js';
import { enveloped, raw } from '../../support/bytes.js';
import { listener } from '../../support/reporter.js';
import { lacksShared } from '../../support/shared.js';
import { FIELD, block, oval, road, sheet } from '../../support/track-models.js';
import { asked, refereeErrors } from './judge.js';

const picture = (name) => ({ name, bytes: encodePng(filledImage(4, 4, [90, 90, 90])) });

function modFile(name, triangles) {
  const points = triangles.flat();
  const bytes = enveloped(
    'FNIM',
    1,
    raw.u32(points.length, 0, 1, 0, triangles.length, 0, 0, 0, 0, 0),
    ...points.map((point) => raw.f32(...point, 0, 1, 0, 0, 0)),
    raw.text('asph.tex', 24),
    raw.u16(0, points.length, 0, triangles.length),
    ...triangles.map((_, face) => raw.u16(3 * face, 3 * face + 1, 3 * face + 2, 0)),
  );
  return { name, bytes };
}

const path = Array.from({ length: 90 }, (_, i) => oval(i / 90)).map(
  ([x, y, z]) => `  vert(${(-x).toFixed(4)}, ${(-z).toFixed(4)}, ${y.toFixed(4)})`,
);
const GRAPHIC = `path(center)
${path.join('\n')}
end
marker(check1)
  vert(-20.0, -44.0, 0.0)
  vert(-20.0, -56.0, 0.0)
end
begin
  modobject(asphalt.mod, 0, 0, 0, 0) ;driven on
  modobject(Grass.mod,0,0,11,0)
  modobject(road-hut.mod, 3, 0, 0, 0)
end
end`;
// The first wall runs along the bottom and back along the top; the second zigzags, as the old tool writes it.
const SURFACE = `; gates are in the game's frame here
marker(check1)
  vert(20.0, 44.0, 0.0)
  vert(20.0, 56.0, 0.0)
end
begin
  modobject(asphalt.mod, 0, 0, 0, 0)
  modobject(grass.mod, 0, 0, 11, 0)
  object(wall.tga,1,0)
    vert(0.0, -70.0, 0.0)
    vert(-30.0, -70.0, 0.0)
    vert(-30.0, -70.0, 2.0)
    vert(0.0, -70.0, 2.0)
    quad(0,1,2,3)
  object(wall.tga,1,0)
    vert(-60.0, -70.0, 0.0)
    vert(-60.0, -70.0, 2.0)
    vert(-90.0, -70.0, 0.0)
    vert(-90.0, -70.0, 2.0)
    quad(0,1,2,3)
  end
end
end`;

const MESHES = [
  modFile('ASPHALT.MOD', road()),
  modFile('grass.mod', sheet(FIELD, -0.05)),
  modFile('road-hut.mod', block([0, 0, 0], [5, 3, 5])),
];

async function built(files, first = 0) {
  const reporter = listener();
  const { scene } = await importTrackScene(inputAmong(files[first], files), {}, reporter);
  return { ...asked(scene), warnings: reporter.warnings.join('\n') };
}

const sources = (surface = SURFACE, graphic = GRAPHIC) => [
  { name: 'foolandsurface.txt', bytes: encodeText(surface) },
  { name: 'FoolandGraphic.txt', bytes: encodeText(graphic) },
  picture('asph.png'),
  ...MESHES,
];

function expectTheOval({ scene, at, isSolid, warnings }) {
  expect([at(0, 50), at(0, 0)]).toMatchObject([
    { surface: 0 },
    { surface: 11, height: expect.closeTo(-0.05) },
  ]);
  expect([15, 45, 75].map((x) => isSolid([x, 1, 69.6]))).toEqual([true, false, true]);
  const [[x, , z], [nextX]] = scene.centreline.map(({ position }) => position);
  expect([Math.abs(x - 20) < 3.1, Math.round(z), nextX > x]).toEqual([true, 50, true]);
  expect(warnings).toBe('');
}

describe('the old text sources', () => {
  test('build from either file', async () => {
    expect(sources().map(isSceneInput).slice(0, 4)).toEqual([true, true, false, false]);
    for (const first of [0, 1]) expectTheOval(await built(sources(), first));
  });

  test('may have Windows line ends, capitals and decimal commas', async () => {
    const retyped = (text) =>
      text
        .replace(/(\d)\.(\d)/g, '$1,$2')
        .replaceAll('\n', '\r\n')
        .toUpperCase();
    expectTheOval(await built(sources(retyped(SURFACE), retyped(GRAPHIC))));
  });

  test('a disagreement between the two is reported, and the graphic file wins', async () => {
    const surface = SURFACE.replace('0, 0, 11', '0, 0, 10')
      .replace(/.*asphalt.*/, '')
      .replaceAll('20.0,', '120.0,');
    const { at, warnings } = await built(sources(surface));
    expect(warnings).toMatch(/asphalt.mod is solid but only in the graphic file/);
    expect(warnings).toMatch(
      /Grass.mod is surface 11 in the graphic file but surface 10 in the surface file/,
    );
    expect(warnings).toMatch(/"check1" gates are 100 m apart/);
    expect(at(0, 0).surface).toBe(11);
  });

  test('a mistake is given its file and line, and missing meshes are listed', async () => {
    await expect(built(sources(SURFACE.replace('56.0', '5b.0')), 1)).rejects.toThrow(
      /surface.txt, line 4: .*"5b.0"/,
    );
    await expect(built(sources(SURFACE.replace('56.0', '1e99')), 1)).rejects.toThrow(/in place of "1e99"/);
    await expect(built(sources(''))).rejects.toThrow(/no path, marker, mesh or wall/);
    await expect(built(sources().slice(0, -2))).rejects.toThrow(/not found: Grass.mod and road-hut.mod/);
  });

  test('a stray point of the path or of a wall is refused, with its place', async () => {
    const farPath = GRAPHIC.replace(path[40], '  vert(-1e12, 0.0, 0.0)');
    await expect(built(sources(SURFACE, farPath))).rejects.toThrow(/at \(9999\d{8}.0, .*of "centreline"/);
    const farWall = SURFACE.replace('-30.0, -70.0, 0.0', '-30.0, -1e9, 0.0');
    await expect(built(sources(farWall))).rejects.toThrow(/at \(30.0, 0.0, 1000000000.0\).*of "wall hidden"/);
  });

  test('are written from a track, and give the same track again', async () => {
    const files = trackToFooland(compileTrack((await built(sources())).scene).archive);
    const [surface, graphic] = files.map(({ bytes }) => decodeText(bytes));
    expect(surface).toMatch(/^marker\(check1\)\r\n {4}vert\([12]\d\.\d{4}, 6\d\.\d{4}, 0\.0000\)/);
    expect(graphic).toMatch(/^path\(center\)\r\n {4}vert\(-[12]\d\.\d{4}, -50\.00\d\d, -?0\.0000\)/);
    expectTheOval(await built(files));
  });

  test.skipIf(lacksShared)('make a track that the referee passes', async () => {
    expect(refereeErrors(compileTrack((await built(sources())).scene).bytes)).toEqual([]);
  });
});

describe("Bob's Track Builder", () => {
  /** Right-handed, so z is negated and the faces are turned. */
  function meshOf(material, triangles) {
    const points = triangles.flatMap(([a, b, c]) => [a, c, b]).map(([x, y, z]) => [x, y, -z]);
    return { material, points, uvs: points.map(() => [0.5, 0.25]), indices: [...points.keys()] };
  }
  const materials = [
    ['Material_1', 'Grass01.png'],
    ['Road_Tarmac', 'r.png'],
  ];
  const meshes = [meshOf(1, road()), meshOf(0, sheet(FIELD, -0.05))];
  const files = (end) => [
    { name: 'track.dof', bytes: dofBytes(materials, meshes, end) },
    picture('grass01.png'),
    picture('r.png'),
  ];

  test('a .dof is read unmirrored, with its pictures the right way up', async () => {
    const withLengths = files((tag) => raw.join(raw.text(tag), raw.u32(0)));
    const { objects } = await readTrackSource(inputAmong(withLengths[0], withLengths));
    const [{ positions, uvs, material }] = objects[1].parts;
    expect([...positions.slice(0, 3), ...uvs.slice(0, 2)]).toEqual([
      -200,
      Math.fround(-0.05),
      -100,
      0.5,
      0.75,
    ]);
    expect(material.texture.image.width).toBe(4);
  });

  test('its materials and pictures say what things are', async () => {
    const { at, scene, warnings } = await built(files());
    expect([at(0, 50).surface, at(0, 0).surface, warnings]).toEqual([0, 10, '']);
    expect([...scene.textures.keys()]).toHaveLength(1);
  });

  test.skipIf(lacksShared)('makes a track that the referee passes', async () => {
    expect(refereeErrors(compileTrack((await built(files())).scene).bytes)).toEqual([]);
  });
});
