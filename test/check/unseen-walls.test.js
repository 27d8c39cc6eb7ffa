import { expect, test } from 'vitest';
import { examine } from '../../src/check/check.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import { block, mesh, plainCircuit, quad } from '../support/track-models.js';
import { imported } from '../track/import/judge.js';

const wall = (west, east, z) => quad([west, 2, z], [east, 2, z], [east, 0, z], [west, 0, z]);

test('an unseen wall is found wherever a car can reach it, and only there', async () => {
  const { scene } = await imported([
    ...plainCircuit(),
    mesh('wall hidden', wall(0, 10, 80)),
    mesh('wall hidden', wall(100, 136, 80)),
    mesh('scenery', wall(100, 118, 80)),
    mesh('wall', block([40, 0, 0], [40, 2, 40])),
    mesh('wall hidden', wall(35, 45, 0)),
  ]);
  const findings = examine({ name: 'a.tra', bytes: compileTrack(scene).bytes }).findings.all();
  const first = findings.find(({ code }) => code === 'scenery/invisible-wall');
  const places = [first, ...first.others].map(({ position }) => position);
  expect(places.map(([x, , z]) => [x > 118, Math.round(z)]).sort()).toEqual([
    [false, 80],
    [true, 80],
  ]);
});
