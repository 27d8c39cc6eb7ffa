import { expect, it } from 'vitest';
import { meshOfParts } from '../../src/car/mesh/car-mesh.ts';
import { eyeIn } from '../../src/car/parts/cockpit.ts';
import { newMaterial } from '../../src/media/parts.ts';

/** A level panel, which is all that shows from above. */
const panel = (halfWidth, y, [back, front]) => ({
  positions: Float32Array.from([back, front].flatMap((z) => [-halfWidth, y, z, halfWidth, y, z])),
  indices: Uint32Array.of(0, 2, 3, 0, 3, 1),
  material: newMaterial('paint'),
});
const wing = panel(0.8, 1.4, [-2, -1.7]);

it.each([
  ['under a roof that is lower than the wing', [wing, panel(0.7, 1.2, [-1, 0.2])], [-0.34, 1.03, -0.2]],
  ['behind a windscreen', [panel(0.7, 1.2, [-0.1, 0.1])], [-0.34, 1.03, -0.3]],
  ['ahead of a roll bar', [panel(0.7, 1.2, [-1.1, -1])], [-0.34, 1.03, -0.6]],
  ['in the middle of a single-seater', [wing, panel(0.15, 1, [-0.8, 0.2])], [0, 0.86, -0.2]],
])('seats the driver %s', (_, parts, expected) => {
  const eye = eyeIn(meshOfParts([panel(0.9, 0.6, [-2, 2]), ...parts]));
  for (const axis of [0, 1, 2]) expect(Math.abs(eye[axis] - expected[axis])).toBeLessThan(0.08);
});
