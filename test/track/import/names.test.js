import { describe, expect, test } from 'vitest';
import { newMaterial, newObject } from '../../../src/media/parts.ts';
import { labelledItems } from '../../../src/track/import/label/label-items.ts';
import { labelOfName } from '../../../src/track/names.ts';
import { listener } from '../../support/reporter.js';
import { block, mesh, road, sheet } from '../../support/track-models.js';
import { imported } from './judge.js';

const meaningOf = (label) => (label?.role === 'ground' ? label.surface : label?.role);

// prettier-ignore
test.each([
  ['Road', 0], ['road.003', 0], ['MainRoad_LOD0', 0], ['pit lane', 0], ['road_surface_01', 0], ['road_start', 0],
  ['GRASS', 10], ['Terrain', 10], ['gravel trap', 20], ['Curbs', 16], ['road_kerb', 16], ['Water', 14],
  ['surface23', 23], ['surface_12.001', 12], ['grass surface11', 11],
  ['TyreWall', 'wall'], ['road_barrier', 'wall'], ['Collision', 'wall'], ['collision_tube', 'solid'],
  ['road_sign', 'sign'], ['water_tower', 'scenery'], ['scenery_wall', 'scenery'], ['Billboard_tree', 'billboard'],
  ['Start', 'start'], ['start gantry', 'scenery'], ['Center Line', 'centreline'], ['cameras', undefined],
  ['1ROAD', 0], ['01ROADmain', 0], ['12KERB_a', 16], ['1SAND', 20], ['1GRASS', 10], ['1WALL001', 'wall'], ['1PIT', 0],
  ['0ROAD', 'scenery'], ['AC_START_0', 'start'], ['AC_TIME_0_L', 'start'], ['AC_PIT_3', 'ignore'], ['AC_POBJECT_cone', 'obstacle'],
  ['GPRoad', 0], ['CaféWall', 'wall'], ['TVCamera', 'camera'], ['ROADs', 0],
  ['Cube.001', undefined], ['Broadway', undefined], ['Wallace', undefined],
])('"%s" means %s', (name, meaning) => {
  expect(meaningOf(labelOfName(name))).toBe(meaning);
});

describe('what decides', () => {
  const patch = sheet([0, 0, 1, 1]);
  const painted = (name, materials, changes) =>
    newObject(
      name,
      materials.flatMap((material) => mesh('', patch, newMaterial(material)).parts),
      changes,
    );
  const meanings = (object, names) =>
    labelledItems({ objects: [object] }, names, listener()).map(({ label }) => meaningOf(label));

  test('the object, then its material, then its parents', () => {
    expect(meanings(painted('kerb', ['asphalt']))).toEqual([16]);
    expect(meanings(painted('Plane', ['asphalt'], { parents: ['Walls'] }))).toEqual([0]);
    expect(meanings(painted('Plane', ['Material'], { parents: ['Group', 'Walls'] }))).toEqual(['wall']);
  });

  test('materials divide ground that has several', () => {
    expect(meanings(painted('road', ['Dark', 'kerb_red', 'grass']))).toEqual([0, 16, 10]);
    expect(meanings(painted('surface0', ['Dark', 'grass']))).toEqual([0]);
  });

  test('the project wins, by its most exact pattern, and * takes only what is left', () => {
    const names = { '*': 'auto', 'plane*': 'road', 'Plane.002': 22, 'mud*': 'wall hidden' };
    const objects = [
      painted('Plane.001', ['grass']),
      painted('Plane.002', ['a']),
      painted('x', ['Muddy']),
      painted('y', ['a']),
      painted('tree', ['a']),
    ];
    expect(objects.flatMap((object) => meanings(object, names))).toEqual([0, 22, 'wall', 'auto', 'scenery']);
    expect(meanings(painted('Cube', ['a'], { extras: { paddock: 'dirt' } }))).toEqual([20]);
  });

  test('a mistyped pattern or role is pointed out', () => {
    const reporter = listener();
    labelledItems({ objects: [painted('Plane', ['a'])] }, { Plain: 'road' }, reporter);
    expect(reporter.warnings).toEqual(['No object or material is called "Plain".']);
    expect(() => meanings(painted('Plane', ['a']), { Plane: '65536' })).toThrow(/above 32,767/);
    expect(() => meanings(painted('Plane', ['a']), { Plane: 'raod' })).toThrow(
      /"raod" is not .* road, grass/,
    );
  });
});

test('a scene with no road gets a list of its objects and the way to label them', async () => {
  const objects = [mesh('Cube', block([0, 0, 0], [1, 1, 1])), mesh('Plane.004', road())];
  await expect(imported([objects[0], mesh('Plane.004', road().slice(120))])).rejects.toThrow(
    /--name "Plane\*=road".*\n {2}"Plane.004": 120 triangles; material "Material"\n {2}"Cube": 12 triangles/,
  );
  expect((await imported(objects, { names: { 'Plane*': 'road' } })).at(0, 50).surface).toBe(0);
});
