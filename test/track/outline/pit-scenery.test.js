import { expect, test } from 'vitest';
import { listener } from '../../support/reporter.js';
import { sceneOf } from './support.js';

const oval = Array.from({ length: 120 }, (_, i) => [
  500 * Math.sin((Math.PI * i) / 60),
  -200 * Math.cos((Math.PI * i) / 60),
]);

test.each([
  [28, true],
  [45, false],
  [-28, false],
])('a grandstand %d m to the right is said to be in the garages: %s', async (right, overlaps) => {
  const stand = { building: 'grandstand', at: { lap: -20, right }, count: 1, yaw: 0, above: 0 };
  const props = { scenery: [stand], signs: [], obstacles: [], solids: [], cameras: [] };
  const [pitLane, reporter] = [{ from: -150, to: 120, side: 'right' }, listener()];
  await sceneOf(oval, { trees: 0, shadows: false, pitLane, props }, reporter);
  expect(/overlaps the pit garages/.test(reporter.notes.join())).toBe(overlaps);
});
