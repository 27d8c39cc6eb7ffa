import { expect, test } from 'vitest';
import { listener } from '../../support/reporter.js';
import { sceneOf } from './support.js';

test('a lap with too much ground is told a length that fits', async () => {
  const wavy = Array.from({ length: 1500 }, (_, i) => {
    const angle = (2 * Math.PI * i) / 1500;
    const radius = 1500 + 60 * Math.sin(45 * angle);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  const [plain, reporter] = [{ trees: 0, shadows: false, buildings: false }, listener()];
  await sceneOf(wavy, plain, reporter);
  const [, length] = /ground triangles.*--length (\d+)/.exec(reporter.notes.join());
  const { scene } = await sceneOf(wavy, { ...plain, length: Number(length) });
  expect(scene.ground.surfaces.length).toBeLessThan(16_500);
});
