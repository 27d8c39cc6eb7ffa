import { describe, expect, test } from 'vitest';
import { builtInSetup, setupFormat } from '../../src/formats/viper/setup.ts';
import { checkFile } from '../../src/check/check.ts';
import { drawnTriangles } from '../../src/check/drawn.ts';
import { families } from '../../src/check/rules/index.ts';
import { groundAt } from '../../src/engine/ground-query.ts';
import { layoutOf, newArchive } from '../../src/formats/viper/archive.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { fixFile } from '../../src/jobs/fix.ts';
import { repairs } from '../../src/jobs/repairs/index.ts';
import { expectSameBytes } from '../support/bytes.js';
import { brokenFiles } from './broken/index.js';
import { Mod, car, codesOf, texture, track } from './good.js';

const fixable = families.flatMap(({ rules }) => Object.entries(rules)).filter(([, { fix }]) => fix);
const broken = (code) => brokenFiles.find((each) => each.code === code).file();

async function fixed(file, options) {
  const result = await fixFile({ name: file.name, bytes: file.bytes }, options);
  return Object.assign(new Mod(file.name, result.bytes), { result });
}

test('every rule that promises a repair has one, and no other', () => {
  expect(Object.keys(repairs).sort()).toEqual(fixable.map(([code]) => code).sort());
});

test.each(fixable)('%s is repaired, and the input is left alone', async (code, { fix }) => {
  const file = broken(code);
  const before = file.bytes.slice();
  if (fix === 'lossy') expect((await fixFile(file)).bytes).toBe(file.bytes);
  const { bytes, repairs: notes, findings } = await fixFile(file, { lossy: fix === 'lossy' });
  expect(notes).toMatchObject([{ code, isDone: true }]);
  expect(findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
  expect(checkFile({ ...file, bytes })).toEqual(findings);
  expectSameBytes(file.bytes, before);
});

describe('a repair', () => {
  test.each([
    'archive/preload-past-end',
    'archive/preload-short',
    'archive/read-only-member',
    'archive/back-pointer',
    'ground/node-count',
    'solid/hidden',
    'track/world-plane',
  ])('of %s gives back the good track, byte for byte', async (code) => {
    expectSameBytes((await fixed(broken(code))).bytes, track().bytes);
  });

  test.each([{ version: 1 }, { tag: 'XXXX' }, { payload: new Uint8Array(50) }])(
    'of a track.bsp with %o gives back the good track',
    async (fields) => {
      expectSameBytes((await fixed(track().set('track.bsp', fields))).bytes, track().bytes);
    },
  );

  test('keeps a flat archive flat, and its other members as they were', async () => {
    const flat = track().remove('aidef.ccs');
    const after = await fixed(flat.header(newArchive(flat.archive.members, 'flat')));
    expect(layoutOf(after.archive)).toBe('flat');
    for (const { name, payload } of track().remove('aidef.ccs').archive.members)
      expectSameBytes(after.member(name).payload, payload);
    expectSameBytes(
      after.member('aidef.ccs').payload,
      setupFormat.toMember('aidef.ccs', builtInSetup()).payload,
    );
  });

  test('of the ground tree keeps every height and surface', async () => {
    const [good, after] = [track(), await fixed(broken('ground/bad-link'))];
    for (const [metres, right] of [
      [10, 0],
      [400, 8],
      [777, -5],
    ]) {
      const [x, , z] = good.spot(metres, right);
      const [before, now] = [good, after].map((mod) => groundAt(mod.read('track.bpp'), x, z));
      expect(now).toMatchObject({ height: expect.closeTo(before.height, 3), surface: before.surface });
    }
  });

  test("of the corridor finds the road's 12 m", async () => {
    for (const { width } of (await fixed(broken('line/corridor-negative'))).read('track.ild').nodes) {
      expect(Math.abs(width - 11.5)).toBeLessThanOrEqual(0.6);
    }
  });

  test('of an oversized track mesh keeps every triangle', async () => {
    const file = broken('graphics/too-many-vertices');
    const [before, after] = [new Mod(file.name, file.bytes), await fixed(file)].map((mod) =>
      drawnTriangles(mod.read('track.grf')),
    );
    expectSameBytes(after.toSorted(), before.toSorted());
  });

  test('of long names follows them into materials and rows, and keeps them apart', async () => {
    const mod = track()
      .add(...['sixteencharA.tex', 'sixteencharB.tex'].map((name) => textureFormat.toMember(name, texture())))
      .edit('cone.mod', ({ materials }) => (materials[0].texture = 'SIXTEENCHARB.tex'))
      .edit('track.obt', ({ rows }) =>
        rows.forEach((row) => (row[0] = row[0].replace('cone.mod', 'a_traffic_cn.mod'))),
      )
      .set('cone.mod', { name: 'a_traffic_cn.mod' });
    const after = await fixed(mod);
    expect(after.result.findings).toEqual([]);
    expect(after.read('a_traffic_c.mod').materials[0].texture).toBe('sixteencha2.tex');
    expect(after.member('sixteenchar.tex')).toBeDefined();
  });

  test('of a renamed car renames its members and its paint slot', async () => {
    const after = await fixed(broken('car/renamed'));
    expect(after.archive.members.map(({ name }) => name)).toEqual(
      car('meteor').archive.members.map(({ name }) => name),
    );
    expect(after.read('meteor0.mod').materials[0].texture).toBe('meteor.tex');
  });

  test('is made in a standalone file too', async () => {
    const { bytes } = await fixFile({ name: 'dark.tex', bytes: textureFormat.toFile(texture(16, {}, 0)) });
    expect(textureFormat.read(bytes).content.texels.at(-1)).toBe(0x0040);
  });

  test('goes on to faults that the first had hidden', async () => {
    const mod = track()
      .edit('track.bpp', { root: -1 })
      .edit('track.ild', ({ nodes }) => (nodes[9].width = -1))
      .remove('track.bsp');
    expect((await fixed(mod)).result).toMatchObject({ findings: [], repairs: { length: 3 } });
  });

  test('that cannot be made says why, and changes nothing', async () => {
    const file = broken('ground/two-levels');
    const { result, bytes } = await fixed(new Mod(file.name, file.bytes).edit('track.bpp', { root: -1 }));
    expect(result.repairs).toMatchObject([
      { code: 'ground/bad-link', isDone: false, message: expect.stringMatching(/over|overlap/) },
    ]);
    expect(codesOf(checkFile({ name: file.name, bytes }))).toEqual(['ground/bad-link']);
  });
});
