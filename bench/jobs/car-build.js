import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exampleCarScene } from '../../src/car/example/example.ts';
import { writeGlb } from '../../src/media/model-file.ts';
import { partsOf } from '../../src/media/parts.ts';
import { triangleCountOf } from '../../src/mesh/mesh.ts';
import { denseCar } from '../inputs.js';
import { commandRow, scratch } from '../timing.js';

async function wholeProcess(scene, repeats = 3) {
  const model = join(scratch, 'car.glb');
  writeFileSync(model, await writeGlb(scene));
  const job = `car build, ${triangleCountOf(partsOf(scene)).toLocaleString('en-US')} triangles, whole process`;
  return commandRow(job, ['car', 'build', model, '-o', join(scratch, 'bench.car')], repeats);
}

export async function* measure(yardstick) {
  yield await wholeProcess(exampleCarScene());
  yield { ...(await wholeProcess(denseCar(1))), targetSeconds: 2 * yardstick.seconds };
  yield await wholeProcess(denseCar(3.1), 1);
}
