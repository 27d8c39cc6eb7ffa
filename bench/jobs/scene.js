import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeGlb } from '../../src/media/model-file.ts';
import { newMaterial, triangleCountOf, partsOf } from '../../src/media/parts.ts';
import { trianglesOfSolid } from '../../src/track/props/shapes.ts';
import { band, beside, mesh, sheet } from '../../test/support/track-models.js';
import { scratch, timeCommand } from '../timing.js';

const hills = (x, z) => 9 * Math.sin(x / 170) + 6 * Math.cos(z / 130) + 0.4 * Math.sin((x + z) / 23);

function lap(share) {
  const angle = 2 * Math.PI * share;
  const radius = 520 + 120 * Math.sin(3 * angle) + 50 * Math.cos(5 * angle);
  const [x, z] = [1.3 * radius * Math.sin(angle), radius * Math.cos(angle)];
  return [x, hills(x, z) + 0.1, z];
}

/** A road of many lanes laid over hills, which poke through it, with kerbs, walls and trees. */
function largeScene() {
  const along = (left, right) => band(lap, left, right, { steps: 2500 });
  const leaves = newMaterial('leaves', { colour: [0.1, 0.4, 0.1, 1], doubleSided: true });
  const trees = Array.from({ length: 183 }, (_, i) => {
    const crown = { kind: 'sphere', centre: beside(lap, i / 183, i % 2 ? 25 : -25, 3), radius: 3 };
    return mesh(`tree.${i}`, trianglesOfSolid(crown), leaves);
  });
  const objects = [
    mesh(
      'road',
      [-6, -3, 0, 3].flatMap((edge) => along([edge], [edge + 3])),
    ),
    mesh('kerb', [...along([-7, 0.05], [-6, 0]), ...along([6, 0], [7, 0.05])]),
    mesh('wall', [...along([-15, -2], [-15, 2]), ...along([15, 2], [15, -2])]),
    mesh('terrain', sheet([-1000, -800, 1000, 800], hills, 200)),
  ];
  return { objects: [...objects, ...trees] };
}

export async function* measure(yardstick) {
  const scene = largeScene();
  const model = join(scratch, 'large.glb');
  writeFileSync(model, await writeGlb(scene));
  const { seconds, megabytes } = timeCommand(['track', 'build', model, '-o', join(scratch, 'large.tra')]);
  yield {
    job: `Track from a scene of ${triangleCountOf(partsOf(scene)).toLocaleString('en-US')} triangles`,
    seconds,
    targetSeconds: 5 * yardstick.seconds,
    note: `${Math.round(megabytes)} MB of at most 1,024`,
  };
}
