import { copyFileSync, existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { silent } from '../../src/base/reporter.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { newCarProject } from '../../src/car/new-project.ts';
import { completeSpecification } from '../../src/car/physics/specification.ts';
import { presetNames } from '../../src/car/physics/presets.ts';
import { fitCar } from '../../src/car/fit/fit.ts';
import { arePerpendicular, fileAxisNames, uprightRotation } from '../../src/car/fit/orientation.ts';
import { readCarMesh } from '../../src/car/model.ts';
import { inverse, transformed } from '../../src/mesh/transform.ts';
import { readCarProject } from '../../src/car/project.ts';
import { readCarSource } from '../../src/car/source.ts';
import { decodeImage } from '../../src/media/image-file.ts';
import { readInput } from '../../src/node/files.ts';
import { textFile } from '../support/bytes.js';
import { listener } from '../support/reporter.js';
import { scratchFolder } from '../support/run.js';
import { warmPaddock } from '../support/warm-command.js';
import { lacksShared, referee, samplePath } from '../support/shared.js';
import { estate, objFiles, sourceOf } from './models.js';

describe('from a model to a release', () => {
  let folder;
  const run = (...words) => warmPaddock(words, { cwd: folder });
  beforeAll(() => {
    folder = scratchFolder();
    for (const { name, bytes } of objFiles(estate())) writeFileSync(join(folder, name), bytes);
  });

  it('makes a project, builds it, tunes a copy, tests it and packs it', async () => {
    expect(run('car', 'new', 'My Estate', '--from', 'model.obj').status).toBe(0);
    const build = run('car', 'build', 'My Estate', '--power', '200 kW', '--json');
    expect(build.stderr).toMatch(/nose points along \+z.*--nose/);
    const { car, picture, title } = JSON.parse(build.stdout);
    expect([car, title, existsSync(join(folder, picture))]).toEqual([
      join('My Estate', 'myestate.car'),
      'My Estate',
      true,
    ]);

    expect(run('car', 'set', car, 'mass=900', 'kg', '-o', 'light.car').status).toBe(0);
    copyFileSync(join(folder, 'light.car'), join(folder, 'light.bak'));
    run('car', 'set', 'light.bak', 'mass=950kg', '-o', 'back.car');
    expect(run('check', 'back.car').status).toBe(0);
    const dyno = JSON.parse(run('car', 'dyno', 'light.car', '--json', '--chart', 'dyno.png').stdout);
    expect(dyno).toMatchObject({ massKg: 900, peakPower: { kW: 200 } });
    expect((await decodeImage(await readInput(join(folder, 'dyno.png')))).width).toBe(1000);

    expect(run('release', 'light.car', '--author', 'Zoë', '--credit', 'Model: CC0').status).toBe(0);
    const files = unzipSync(readFileSync(join(folder, 'light.zip')));
    expect(Object.keys(files)).toEqual(['light.car', 'light.jpg', 'light-readme.txt']);
    expect(new TextDecoder().decode(files['light-readme.txt'])).toMatch(
      /^Name: My Estate\r\n.*Author: Zoë\r\n.*Model: CC0\r\n/s,
    );
  });

  it('makes a project that builds in a folder whose name the game cannot show', () => {
    run('car', 'new', 'Лада 2101', '--from', 'model.obj');
    expect(JSON.parse(run('car', 'build', 'Лада 2101', '--json').stdout)).toMatchObject({
      name: '2101',
      title: '2101',
    });
  });

  it('writes nothing when it refuses', () => {
    const before = readdirSync(folder);
    const { status, stderr } = run(
      'car',
      'build',
      'model.obj',
      '-o',
      'bad.car',
      '--power',
      '900 hp @ 3000',
      '--torque',
      '200 Nm',
    );
    expect([status, readdirSync(folder)]).toEqual([1, before]);
    expect(stderr).toMatch(/^error: torque: .*more than the peak torque/);
  });
});

describe('the project file', () => {
  it('still opens at version 1', () => {
    const stored = `{
      "formatVersion": 1, "name": "old", "model": "art/old.glb", "engine": "1.0", // a comment
      "body": { "length": "4 m", "nose": "-Y" }, "wheels": { "objects": "none" },
      "physics": { "preset": "rally", "drive": "AWD", "gears": [3, 2, 1], "fields": { "caster": 2 } },
      "sound": { "engine": [{ "file": "a.wav", "rpm": 3000 }] }, "paint": { "ai": true }, "cockpit": true,
    }`;
    expect(readCarProject(textFile('', stored).bytes)).toMatchObject({
      body: { nose: '-y' },
      physics: { drive: 'all' },
      cockpit: true,
    });
  });

  it('keeps its own cockpit when an option asks for one', async () => {
    const project = textFile('car.jsonc', '{ "model": "model.obj", "cockpit": { "eye": [0, 1, 0] } }');
    const { options } = await sourceOf([project, ...objFiles(estate())], { cockpit: true });
    expect(options.cockpit).toEqual({ eye: [0, 1, 0] });
  });

  it.each(presetNames)('is valid with every suggestion for a %s switched on', (preset) => {
    const text = new TextDecoder().decode(
      newCarProject({ name: 'a', title: '"A"', model: 'a.glb', preset })[0].bytes,
    );
    const project = readCarProject(textFile('', text.replace(/\/\/ (?="\w+": )/g, '')).bytes);
    expect(project).toMatchObject({ title: '"A"', cockpit: true });
    expect(completeSpecification(project.physics, listener()).powerHp).toBe(parseInt(project.physics.power));
  });

  it.each([
    ['{ "model": "a.glb", "physics": { "weight": "1 t" } }', /physics.*weight/],
    ['{ "formatVersion": 2, "model": "a.glb" }', /version 2/],
    ['{ "title": "A" }', /model/],
  ])('refuses %s', (text, message) =>
    expect(() => readCarProject(textFile('', text).bytes)).toThrow(message),
  );
});

describe.skipIf(lacksShared)("other people's models", () => {
  const samples = [
    ['kenney/vehicle-truck-red.glb', '+z', 'model', 1.51],
    ['kenney/vehicle-truck-green.glb', '+z', 'model', 1.51],
    ['kaykit-gltf/car_sedan.gltf', '+z', 'model', 2.35],
    ['kaykit-gltf/car_taxi.gltf', '+z', 'model', 2.35],
    ['kaykit-obj/car_sedan.obj', '+z', 'model', 2.35],
    ['kaykit-obj/car_hatchback.obj', '+z', 'arches', 2.74],
    ['CesiumMilkTruck.glb', '+x', 'model', 2.78],
    ['draco/chassis-draco.glb', '+z', 'arches', 2.66],
  ];

  it.each(samples)('%s faces forward and passes the referee', async (path, nose, wheelsFrom, wheelbase) => {
    const { bytes, summary } = await buildCar(
      await readCarSource(await readInput(samplePath('models', path))),
      'sample',
    );
    expect(summary.assumptions).toMatchObject({
      nose,
      wheelsFrom,
      chassis: { wheelbase: expect.closeTo(wheelbase, 1) },
    });
    const file = join(scratchFolder(), 'sample.car');
    writeFileSync(file, bytes);
    expect(referee(file)).toMatchObject({ ok: true, findings: [] });
  });

  const orientations = fileAxisNames.flatMap((up) =>
    fileAxisNames.filter((nose) => arePerpendicular(up, nose)).map((nose) => ({ up, nose })),
  );

  it.each(samples)('%s is stood the right way from all 24, with no names or colours', async (path, nose) => {
    const model = await readCarMesh(await readInput(samplePath('models', path)), silent);
    const grey = { name: '', colour: [0.5, 0.5, 0.5, 1], transparency: 'opaque' };
    const origins = model.origins.map(() => ({ object: { name: '', parents: [] }, material: grey }));
    const bare = transformed({ ...model, origins }, uprightRotation({ up: '+y', nose }));
    for (const orientation of orientations) {
      const lying = transformed(bare, inverse(uprightRotation(orientation)));
      const found = fitCar(lying).assumptions;
      // A nose that is not sure is asked for, so only its axis must be right.
      expect(found.up).toBe(orientation.up);
      expect(found.nose).toContain(found.isNoseSure ? orientation.nose : orientation.nose[1]);
    }
  });
});
