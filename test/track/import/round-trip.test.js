// Whole tracks, and other programs' models.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { compareTracks } from '../../../src/check/compare.ts';
import { groundAt } from '../../../src/engine/ground-query.ts';
import { readArchive } from '../../../src/formats/viper/archive.ts';
import { groundFormat } from '../../../src/formats/viper/ground.ts';
import { contentOf } from '../../../src/formats/viper/resource.ts';
import { readModel, writeGlb } from '../../../src/media/model-file.ts';
import { newObject, partsOf } from '../../../src/media/parts.ts';
import { transformed } from '../../../src/mesh/transform.ts';
import { readInput } from '../../../src/node/files.ts';
import { axesToward, compassDirection } from '../../../src/geometry/camera.ts';
import { compileTrack } from '../../../src/track/compile/compile.ts';
import { editableScene } from '../../../src/track/export/editable-scene.ts';
import { importTrackScene } from '../../../src/track/import/import-track.ts';
import { trianglesOfSolid } from '../../../src/track/solids/shapes.ts';
import { lacks, paddock, run, scratchFolder } from '../../support/run.js';
import { lacksShared, sampleJson, samplePath } from '../../support/shared.js';
import { band, block, mesh, oval, plainCircuit, quad, sheet } from '../../support/track-models.js';
import { imported, refereeErrors, roughly } from './judge.js';

const lacksBlender = lacks('blender');

function blender(script, ...files) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  const { status, stderr } = run('blender', [
    '-b',
    '--factory-startup',
    '--python-exit-code',
    '1',
    '-P',
    path,
    '--',
    ...files,
  ]);
  expect(status, stderr).toBe(0);
}

function command(...args) {
  const result = paddock(args);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

const groundOf = (file) => contentOf(readArchive(readFileSync(file)), 'track.bpp', groundFormat);

describe('a track as a model', () => {
  let first;
  let objects;

  beforeAll(async () => {
    const trees = [0, 10].flatMap((x) => [
      mesh('tree', quad([x - 2, 6, 0], [x + 2, 6, 0], [x + 2, 0, 0], [x - 2, 0, 0])),
      mesh('tree', quad([x, 6, -2], [x, 6, 2], [x, 0, 2], [x, 0, -2])),
      mesh('collision tube', trianglesOfSolid({ kind: 'tube', from: [x, 0, 0], to: [x, 3, 0], radius: 0.4 })),
    ]);
    first = await imported([
      ...plainCircuit(),
      ...trees,
      mesh('surface23 hidden', sheet([50, -10, 60, 10], 0.2)),
      mesh('wall', band(oval, [-10, 0], [-10, 1], { to: 0.5, steps: 40 })),
      mesh('sign', block([30, 0, 40], [1, 2, 0.1])),
      mesh('obstacle prism 12kg', block([80, 0, 0], [1, 1, 2])),
      newObject('start', [], { position: [100, 0, -50], axes: axesToward([1, 0, 0]) }),
      newObject('camera fixed', [], { position: [5, 9, 5], axes: axesToward([0.6, -0.8, 0]) }),
    ]);
    const bytes = await writeGlb(editableScene(compileTrack(first.scene).archive));
    ({ objects } = await readModel(inputAmong({ name: 'track.glb', bytes })));
  });

  test('comes back with its ground, solids, props and lap', async () => {
    const { scene, at } = await imported(objects);
    expect([at(0, 50).surface, at(0, 20).surface, at(55, 0).surface]).toEqual([0, 10, 23]);
    const joints = ({ solids }) =>
      solids.map(({ kind, openFront, openBack }) => `${kind} ${Number(openFront) + Number(openBack)}`).sort();
    expect(joints(scene)).toEqual(joints(first.scene));
    expect(scene.signs).toMatchObject([{ foot: roughly([30, 0, 40]), height: expect.closeTo(2) }]);
    expect(scene.obstacles).toMatchObject([
      { shape: 'prism', massKilograms: 12, position: roughly([80, 0]) },
    ]);
    expect(scene.cameras[0]).toEqual({ position: [5, 9, 5], direction: roughly([0.6, -0.8, 0]) });
    for (const station of [0, 5]) {
      expect(scene.centreline[station].position).toEqual(
        roughly(first.scene.centreline[station].position, -0.6),
      );
    }
  });

  test('comes back as the same track, though its ground has no walls round it', async () => {
    const solids = first.scene.solids.filter(({ halfExtents }) => !(halfExtents?.[1] > 3));
    const signs = first.scene.signs.map((sign) => ({ ...sign, radius: 0.3 }));
    const before = compileTrack({ ...first.scene, solids, signs });
    const bytes = await writeGlb(editableScene(before.archive));
    const after = compileTrack((await importTrackScene(inputAmong({ name: 'track.glb', bytes }))).scene);
    const same = { added: 0, removed: 0 };
    expect(
      compareTracks({ name: 'a.tra', bytes: before.bytes }, { name: 'b.tra', bytes: after.bytes }),
    ).toEqual({
      changes: { drawn: same, ground: same, solids: same },
      findings: [],
    });
  });

  test('keeps its start, direction and cameras through OBJ', async () => {
    const [track, model] = ['a.tra', 'a.obj'].map((name) => join(scratchFolder(), name));
    writeFileSync(track, compileTrack(first.scene).bytes);
    command('convert', track, model);
    const { centreline, cameras } = (await importTrackScene(await readInput(model))).scene;
    expect(centreline[0].position[0]).toBeCloseTo(100, -0.7);
    expect(centreline[5].position[0]).toBeGreaterThan(110);
    expect(cameras[0].position).toEqual([5, 9, 5]);
  });

  test('deleting a tree deletes its collision', async () => {
    const left = objects.filter(
      ({ name, position }) => !(name.startsWith('scenery') && Math.hypot(position[0] - 10, position[2]) < 1),
    );
    expect(left).toHaveLength(objects.length - 1);
    const { isSolid } = await imported(left);
    expect([isSolid([0.7, 1, 0]), isSolid([10.7, 1, 0])]).toEqual([true, false]);
  });
});

describe.skipIf(lacksBlender)('Blender', () => {
  test('a modelled circuit builds, unmirrored, and passes the referee where there is one', () => {
    const [model, track] = ['circuit.glb', 'circuit.tra'].map((name) => join(scratchFolder(), name));
    blender('circuit.py', model);
    const { stderr } = command('track', 'build', model, '-o', track);
    expect(stderr).toMatch(/drawn but not solid: "Road_bridge" at \(17\d/);
    // Blender's x and y are the game's x and z. The loop is lopsided, so a mirror would miss the road.
    const ground = groundOf(track);
    expect(
      [
        [100, -80],
        [360, 95],
        [360, 5],
        [-160, 5],
      ].map(([x, z]) => groundAt(ground, x, z).surface),
    ).toEqual([0, 0, 10, 0]);
    if (!lacksShared) expect(refereeErrors(readFileSync(track))).toEqual([]);
  });

  test.skipIf(lacksShared)("another tool's track goes through and back with the same ground", () => {
    const [model, saved, track] = ['a.glb', 'b.glb', 'b.tra'].map((name) => join(scratchFolder(), name));
    command('convert', samplePath('peer', 'track', 'kidney.tra'), model);
    blender('resave.py', model, saved);
    command('track', 'build', saved, '-o', track);
    const ground = groundOf(track);
    const queries = Object.values(sampleJson('peer', 'expected.json')).find(
      (entry) => entry.ground_queries,
    ).ground_queries;
    expect(queries).toHaveLength(200);
    for (const { x, z, height, surface } of queries) {
      expect(groundAt(ground, x, z)).toMatchObject({ surface, height: expect.closeTo(height, 2) });
    }
    expect(refereeErrors(readFileSync(track))).toEqual([]);
  });
});

test.skipIf(lacksShared)(
  "a ring of Kenney's road tiles builds at scale 4, and passes the referee",
  async () => {
    // Tile, column, row, and quarter turns clockwise.
    // prettier-ignore
    const layout = [
    ['corner', 0, 0, 2], ['straight', 1, 0, 1], ['finish', 2, 0, 1], ['corner', 3, 0, 1], ['straight', 3, 1, 0],
    ['corner', 3, 2, 0], ['straight', 2, 2, 1], ['straight', 1, 2, 1], ['corner', 0, 2, 3], ['straight', 0, 1, 0],
  ];
    const objects = [];
    for (const [tile, column, row, turns] of layout) {
      const parts = partsOf(
        await readModel(await readInput(samplePath('models', 'kenney', `track-${tile}.glb`))),
      );
      const placement = {
        position: [10 * column, 0, 10 * row],
        axes: axesToward(compassDirection(90 * turns)),
      };
      objects.push(
        newObject(
          `tile ${tile}`,
          parts.map((part) => transformed(part, placement)),
        ),
      );
    }
    const [model, track] = ['tiles.glb', 'tiles.tra'].map((name) => join(scratchFolder(), name));
    writeFileSync(model, await writeGlb({ objects }));
    command('track', 'build', model, '--scale', '4', '--name', 'tile*=auto', '-o', track);
    expect([0, 15].map((z) => groundAt(groundOf(track), 40, z).surface)).toEqual([0, 16]);
    expect(refereeErrors(readFileSync(track))).toEqual([]);
  },
);
