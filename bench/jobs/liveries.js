import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exampleCarSource } from '../../src/car/example/example.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { commandRow, scratch } from '../timing.js';

export async function* measure() {
  const [plain, painted] = ['racer.car', 'painted.car'].map((name) => join(scratch, name));
  writeFileSync(plain, (await buildCar(await exampleCarSource(), 'racer')).bytes);
  const paint = ['car', 'paint', plain, '--field', '-o', painted];
  yield await commandRow('car paint, a new skin and seven liveries, whole process', paint, 3);
  yield await commandRow(
    'car picture, the whole field, whole process',
    ['car', 'picture', painted, '--paint', 'all'],
    3,
  );
  yield await commandRow('car template, whole process', ['car', 'template', painted], 3);
}
