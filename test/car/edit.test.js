import { beforeAll, describe, expect, it } from 'vitest';
import { readAssignments } from '../../src/base/assignments.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { dynoFile } from '../../src/car/dyno/dyno.ts';
import { addLevels, replaceBody } from '../../src/jobs/edit-car-body.ts';
import { exampleCarSource } from '../../src/car/example/example.ts';
import { renameCar, renameCarFile } from '../../src/car/rename.ts';
import { listFields, setFields } from '../../src/jobs/tune-car.ts';
import { checkFile } from '../../src/check/check.ts';
import { readSpecSheet } from '../../src/engine/car-tables.ts';
import { findMember, newArchive, readArchive, writeArchive } from '../../src/formats/viper/archive.ts';
import { meshFormat } from '../../src/formats/viper/mesh.ts';
import { physicsFormat } from '../../src/formats/viper/physics.ts';
import { builtInSetup, savedSetupFormat, setupFormat } from '../../src/formats/viper/setup.ts';
import { tableFormat } from '../../src/formats/viper/table.ts';
import { filledImage } from '../../src/media/draw.ts';
import { renderCar } from '../../src/render/car.ts';
import { expectSameBytes } from '../support/bytes.js';
import {
  contentOf,
  estate,
  memberNames,
  meshOf,
  objFiles,
  pixelsWhere,
  sourceOf,
  texturesOf,
} from './models.js';

const fileOf = (name, archive) => ({ name: `${name}.car`, bytes: writeArchive(archive) });
const problemsIn = (file) => checkFile(file).filter(({ severity }) => severity !== 'note');
const sheetOf = (archive, car) => readSpecSheet(contentOf(archive, `${car}1.tab`, tableFormat));
const differing = (a, b) =>
  memberNames(b).filter(
    (name) => Buffer.compare(findMember(a, name)?.payload ?? Buffer.of(), findMember(b, name).payload) !== 0,
  );

let kestrel;
/** Laid out like the stock Viper: `Viper0.mod`, a material `VIPER.tex`, and no skin. */
let viper;
beforeAll(async () => {
  const source = await exampleCarSource();
  kestrel = (await buildCar({ ...source, options: { ...source.options, paint: { slot: true } } }, 'kestrel'))
    .archive;
  const members = kestrel.members
    .filter(({ name }) => name !== 'kestrel1.tex')
    .map((member) => {
      const name = member.name.replace('kestrel', 'Viper');
      if (!name.endsWith('.mod')) return { ...member, name };
      const mesh = meshFormat.fromMember(member);
      const materials = mesh.materials.map((each) => ({
        ...each,
        group: 3,
        texture: each.texture.replace('kestrel', 'VIPER'),
      }));
      return meshFormat.toMember(name, { ...mesh, materials });
    });
  viper = newArchive(members);
});

describe('renaming', () => {
  it('changes members, materials, the paint slot and the title', () => {
    const hawk = renameCar(kestrel, 'kestrel', 'hawk');
    expect(memberNames(hawk).filter((name) => !name.startsWith('hawk'))).toEqual([
      'levels.tab',
      'cockpit.tab',
      'needle.mod',
    ]);
    expect(texturesOf(hawk, 'hawk0.mod')[0]).toBe('hawk.tex');
    expect(sheetOf(hawk, 'hawk').Name).toBe('Hawk GT');
    expect(problemsIn(fileOf('hawk', hawk))).toEqual([]);
  });

  it.each(['hawk', 'GT', 'c', 'n', 'kestrel_2', '911'])('to %s and back gives the same bytes', (name) => {
    expectSameBytes(
      writeArchive(renameCar(renameCar(kestrel, 'kestrel', name), name, 'kestrel')),
      writeArchive(kestrel),
    );
  });

  it('gives the Viper a skin, and takes it away again on the way back', () => {
    const snake = renameCar(viper, 'viper', 'snake');
    expect(findMember(snake, 'snake1.tex')).toBeDefined();
    expect(problemsIn(fileOf('snake', snake))).toEqual([]);
    expectSameBytes(writeArchive(renameCar(snake, 'snake', 'viper')), writeArchive(viper));
  });

  it('dresses the copy in a skin that is given', () => {
    const snake = renameCar(viper, 'viper', 'snake', {
      skin: filledImage(4, 4, [255, 0, 255]),
      title: 'Pink',
    });
    expect(
      pixelsWhere(
        renderCar(snake, { width: 64 }),
        (red, green, blue) => red > 120 && blue > 120 && green < 40,
      ).length,
    ).toBeGreaterThan(300);
    expect(sheetOf(snake, 'snake').Name).toBe('Pink');
  });

  it('mends a car whose file alone was renamed', () => {
    expect(problemsIn({ name: 'hawk.car', bytes: renameCarFile(fileOf('hawk', kestrel), 'hawk') })).toEqual(
      [],
    );
  });

  it('refuses a name that a member has already', () => {
    const crowded = newArchive([
      ...kestrel.members,
      { ...findMember(kestrel, 'kestrel1.tex'), name: 'hawk1.tex' },
    ]);
    expect(() => renameCar(crowded, 'kestrel', 'hawk')).toThrow(/hawk1\.tex already/);
  });
});

describe('setting fields', () => {
  const set = (file, line) => setFields(file, readAssignments(line.split(' ')));

  it('converts units, and touches only the physics and the figures that follow from them', () => {
    const { bytes, changes } = set(
      fileOf('kestrel', kestrel),
      'mass = 1,000 kg Torque=600Nm rsprings=70 N/mm',
    );
    const after = readArchive(bytes);
    expect(changes.map(({ name, value }) => [name, Math.round(value)])).toEqual([
      ['mass', 2205],
      ['torque_max', 443],
      ['rsprings1', 400],
      ['rsprings2', 400],
    ]);
    expect(differing(kestrel, after)).toEqual(['kestrel.cf', 'kestrel1.tab']);
    expect(sheetOf(after, 'kestrel')).toMatchObject({ Name: 'Kestrel GT', 'torque max': '443' });
  });

  it.each([
    ['power=600kW', { peakPower: { kW: 600 }, peakTorque: { newtonMetres: 940 } }],
    ['power=150kW', { peakPower: { kW: 150 }, peakTorque: { newtonMetres: 235 } }],
    ['torque=235Nm', { peakPower: { kW: 150 }, peakTorque: { newtonMetres: 235 } }],
    ['power=310kW', { peakPower: { kW: 310 }, peakTorque: { newtonMetres: 470 } }],
  ])('gives an engine that really has %s', (line, peaks) => {
    expect(
      dynoFile({ name: 'kestrel.car', bytes: set(fileOf('kestrel', kestrel), line).bytes }),
    ).toMatchObject(peaks);
  });

  it.each([
    ['power_max', '200 kW', 'power=200kW'],
    ['torque_max', '235 Nm', 'torque=235Nm'],
  ])('gives the same car for %s typed in a form as on the command line', (name, typed, line) => {
    const file = fileOf('kestrel', kestrel);
    const { setAs } = listFields(file).find((field) => field.name === name);
    expectSameBytes(setFields(file, [[setAs, typed]]).bytes, set(file, line).bytes);
  });

  it('changes only the field that is called by its own name', () => {
    expect(set(fileOf('kestrel', kestrel), 'power_max=800').changes).toMatchObject([
      { name: 'power_max', value: 800 },
    ]);
  });

  it('adds a set-up for a set-up field', () => {
    const { bytes, changes } = set(fileOf('kestrel', kestrel), 'brake_bias=25% setup.gear1=3');
    expect(changes.map(({ name }) => name)).toEqual(['setup.brakeBias', 'setup.gears']);
    expect(contentOf(readArchive(bytes), 'kestrel.ccs', setupFormat)).toMatchObject({
      brakeBias: 0.25,
      gears: { 0: 3 },
    });
  });

  it('edits a saved set-up', () => {
    const saved = savedSetupFormat.write({
      ...builtInSetup(),
      version: 1,
      fileSize: 212,
      description: 'wet',
    });
    const { bytes } = set({ name: 'bemidji.csu', bytes: saved }, 'fsprings=0,25');
    expect(savedSetupFormat.read(bytes)).toMatchObject({ frontSprings: 0.25, description: 'wet' });
  });

  it.each([
    ['powr=300', /no field called "powr"/],
    ['mass=300 kW', /mass: "kW" is not a unit/],
    ['mass', /has no value/],
    ['engine_inertia=0', /engine_inertia/],
    ['power_rpm=4800', /rpm/],
    ['setup.wheelLock=0', /lock/i],
  ])('refuses %s', (line, message) => expect(() => set(fileOf('kestrel', kestrel), line)).toThrow(message));
});

it('replaces the body and moves the wheels, and keeps the engine, sounds and cockpit', async () => {
  const { bytes } = await replaceBody(fileOf('kestrel', kestrel), await sourceOf(objFiles(estate())));
  const after = readArchive(bytes);
  const [old, physics] = [kestrel, after].map((archive) => contentOf(archive, 'kestrel.cf', physicsFormat));
  expect(physics).toMatchObject({
    wheelbase: expect.closeTo(2.6 / 0.0254, 1),
    power_max: old.power_max,
    gear_ratio1: old.gear_ratio1,
  });
  expect(differing(kestrel, after).filter((name) => /sfx|ens|cockpit|[cw]\.mod/.test(name))).toEqual([]);
  expect(
    pixelsWhere(renderCar(after, { width: 64 }), (red, green) => green > red + 30).length,
  ).toBeGreaterThan(300);
  expect(problemsIn({ name: 'kestrel.car', bytes })).toEqual([]);
});

it('leaves no textures of a cockpit and wheels that it replaces', async () => {
  const source = await sourceOf(objFiles(estate()), { cockpit: true, wheels: { own: true } });
  const once = await replaceBody(fileOf('kestrel', kestrel), source);
  const twice = await replaceBody({ name: 'kestrel.car', bytes: once.bytes }, source);
  expect(memberNames(readArchive(twice.bytes))).toEqual(memberNames(readArchive(once.bytes)));
});

it("gives a car of eight copies real levels, with its nearest mesh and its materials' bytes kept", async () => {
  const { payload } = findMember(viper, 'viper0.mod');
  const copies = newArchive(
    viper.members.map((member) => (/\d\.mod/.test(member.name) ? { ...member, payload } : member)),
  );
  const { bytes, levels } = await addLevels(fileOf('viper', copies));
  const after = readArchive(bytes);
  expect(differing(copies, after)).toEqual([
    ...[1, 2, 3, 4, 5, 6, 7].map((lod) => `Viper${lod}.mod`),
    'levels.tab',
  ]);
  expect(levels[7].vertices).toBeLessThan(levels[0].vertices / 6);
  for (const lod of [1, 4, 7])
    expect(meshOf(after, `viper${lod}.mod`).materials[0]).toMatchObject({ texture: 'VIPER.tex', group: 3 });
});
