import { expect, test } from 'vitest';
import { listener } from '../../support/reporter.js';
import { distanceToLoop, meshOf, paperclip, sceneOf } from './support.js';

test.each([19, 24])('a tunnel round a hairpin %d m across keeps its walls off the road', async (across) => {
  const sections = [{ from: [160, -across / 2], to: [160, across / 2], tunnel: true }];
  const plain = { trees: 0, shadows: false, buildings: false, width: 12 };
  const { scene } = await sceneOf(paperclip(across), { ...plain, sections });
  const loop = scene.centreline.map(({ position: [x, , z] }) => [x, z]);
  const { positions } = meshOf(scene, 'pdtunnel.tex');
  const clearances = [];
  // The middle of the first edge of each quad, which runs along the road.
  for (let at = 0; at < positions.length; at += 12) {
    const middle = [0, 2].map((axis) => (positions[at + axis] + positions[at + 3 + axis]) / 2);
    clearances.push(distanceToLoop(middle, loop) - 6);
  }
  expect(Math.min(...clearances)).toBeGreaterThan(1.5);
});

test('a tunnel over the start line has no gantry in its roof, and says so', async () => {
  const [sections, reporter] = [[{ from: -100, to: 100, tunnel: true }], listener()];
  const { scene } = await sceneOf(paperclip(80), { trees: 0, shadows: false, sections }, reporter);
  expect(meshOf(scene, 'pdbanner.tex')).toBeUndefined();
  expect(reporter.notes.join()).toContain('no start gantry, since a tunnel');
});
