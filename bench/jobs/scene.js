import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../../src/base/words.ts';
import { writeGlb } from '../../src/media/model-file.ts';
import { newMaterial, newObject, partsOf } from '../../src/media/parts.ts';
import { triangleCountOf } from '../../src/mesh/mesh.ts';
import { trianglesOfSolid } from '../../src/track/solids/shapes.ts';
import { beside, mesh } from '../../test/support/track-models.js';
import { scratch, timeCommand } from '../timing.js';

const hills = (x, z) => 9 * Math.sin(x / 170) + 6 * Math.cos(z / 130) + 0.4 * Math.sin((x + z) / 23);

function lap(share) {
  const angle = 2 * Math.PI * share;
  const radius = 520 + 120 * Math.sin(3 * angle) + 50 * Math.cos(5 * angle);
  const [x, z] = [1.3 * radius * Math.sin(angle), radius * Math.cos(angle)];
  return [x, hills(x, z) + 0.1, z];
}

/** A surface of `columns` by `rows` quads, by the share of the way across it and along it. */
function surface(name, columns, rows, pointAt) {
  const [positions, indices] = [[], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const own = positions.length / 3;
      const ahead = own + columns + 1;
      positions.push(...pointAt(column / columns, row / rows));
      if (row < rows && column < columns) indices.push(own, ahead, ahead + 1, own, ahead + 1, own + 1);
    }
  }
  const part = { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
  return newObject(name, [{ ...part, material: newMaterial('Material') }]);
}

/** A road laid over hills, which poke through it, with kerbs, walls and trees; 150,000 triangles at `size` 1. */
function largeScene(size) {
  const finer = (count) => Math.round(count * Math.sqrt(size));
  const band = (name, lanes, edgeAt) =>
    surface(name, finer(lanes) || 1, finer(2500), (across, along) => beside(lap, along, ...edgeAt(across)));
  const leaves = newMaterial('leaves', { colour: [0.1, 0.4, 0.1, 1], doubleSided: true });
  const trees = Array.from({ length: finer(183) }, (_, i) => {
    const crown = { kind: 'sphere', centre: beside(lap, i / finer(183), i % 2 ? 25 : -25, 3), radius: 3 };
    return mesh(`tree.${i}`, trianglesOfSolid(crown), leaves);
  });
  const objects = [
    band('road', 4, (across) => [12 * across - 6]),
    band('kerb left', 1, (across) => [across - 7, 0.05 * (1 - across)]),
    band('kerb right', 1, (across) => [across + 6, 0.05 * across]),
    band('wall left', 1, (across) => [-15, 4 * across - 2]),
    band('wall right', 1, (across) => [15, 2 - 4 * across]),
    surface('terrain', finer(200), finer(200), (east, north) => {
      const [x, z] = [2000 * east - 1000, 1600 * north - 800];
      return [x, hills(x, z), z];
    }),
  ];
  return { objects: [...objects, ...trees] };
}

export async function* measure(yardstick) {
  for (const size of [0.044, 1, 11.8]) {
    const scene = largeScene(size);
    const [model, track] = ['large.glb', 'large.tra'].map((name) => join(scratch, name));
    writeFileSync(model, await writeGlb(scene));
    const { seconds, megabytes } = timeCommand(['track', 'build', model, '-o', track], 1);
    yield {
      job: `Track from a scene of ${formatNumber(triangleCountOf(partsOf(scene)))} triangles`,
      seconds,
      targetSeconds: size === 1 ? 5 * yardstick.seconds : undefined,
      note: `${formatNumber(megabytes)} MB${size === 1 ? ' of at most 1,024' : ''}`,
    };
  }
  // The largest model and the longest lap of Debian's torcs-data.
  for (const name of ['forza', 'spring']) {
    const model = `/usr/share/games/torcs/tracks/road/${name}/${name}.acc`;
    if (!existsSync(model)) continue;
    const { seconds } = timeCommand(['track', 'build', model, '-o', join(scratch, 'torcs.tra')], 1);
    yield { job: `Track from TORCS's ${name}`, seconds, targetSeconds: 5 * yardstick.seconds };
  }
}
