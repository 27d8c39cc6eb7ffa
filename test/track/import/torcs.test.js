import { expect, test } from 'vitest';
import { inputAmong } from '../../../src/base/files.ts';
import { describeModel } from '../../../src/jobs/model-info.ts';
import { importTrackScene } from '../../../src/track/import/import-track.ts';
import { listener } from '../../support/reporter.js';
import { torcsFiles } from '../../support/torcs.js';
import { asked, roughly } from './judge.js';

const [model, xml] = torcsFiles();

test('the names and XML of a TORCS track give its lap, surfaces and walls', async () => {
  const reporter = listener();
  const { scene, at, isSolid } = asked(
    (await importTrackScene(inputAmong(model, [xml]), {}, reporter)).scene,
  );
  expect(reporter.notes.join()).not.toContain('follows the road');
  expect(scene.centreline[0]).toEqual({ position: roughly([-110, 0, 50], 0), width: expect.closeTo(12, 0) });
  expect(scene.centreline[10].position[0]).toBeCloseTo(-80, -0.5);
  expect([59, 50, 41].map((z) => at(0, z).surface)).toEqual([10, 0, 0]);
  // Its scenery may be called anything.
  expect([61.6, 41.4].map((z) => isSolid([-80, 0.5, z]))).toEqual([true, false]);
});

test('without its XML, the first piece of road still gives the start and direction', async () => {
  const reporter = listener();
  const { centreline } = (await importTrackScene(inputAmong(model), {}, reporter)).scene;
  expect(reporter.notes.join()).toContain('oval.xml is not beside this TORCS track');
  expect([0, 10].map((at) => centreline[at].position[0])).toEqual(roughly([-110, -80], -0.7));
});

test('a model is described with what each object and material is taken for', async () => {
  const { objects, materials } = await describeModel(inputAmong(model, [xml]));
  expect(objects).toContainEqual(
    expect.objectContaining({ name: 'TKMN01', copies: 2, triangles: 224, role: 'road' }),
  );
  expect(materials.find(({ picture }) => picture === 'c.png').roles).toEqual(['wall', 'scenery']);
});
