import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exampleCarScene } from '../../src/car/example/example.ts';
import { ROWS, bodyPoint } from '../../src/car/example/shape.ts';
import { writeGlb } from '../../src/media/model-file.ts';
import { partsOf, triangleCountOf } from '../../src/media/parts.ts';
import { sheet } from '../../src/scene/shapes.ts';
import { scratch, timeCommand } from '../timing.js';

/** The example car with a finely divided, slightly rippled skin, so that no triangle is lost for free. */
function denseCar(fineness) {
  const scene = exampleCarScene();
  const { parts } = scene.objects[0];
  parts[0] = sheet(
    [12 * Math.round(13 * fineness), Math.ceil((315 * fineness) / ROWS) * ROWS],
    parts[0].material,
    (u, v) => {
      const [x, y, z] = bodyPoint(12 * u - 6, v);
      return [x, y + 0.003 * Math.sin(40 * x) * Math.sin(30 * z), z];
    },
  );
  return scene;
}

async function wholeProcess(scene, repeats) {
  const model = join(scratch, 'car.glb');
  writeFileSync(model, await writeGlb(scene));
  const { seconds, megabytes } = timeCommand(
    ['car', 'build', model, '-o', join(scratch, 'bench.car')],
    repeats,
  );
  const triangles = triangleCountOf(partsOf(scene)).toLocaleString('en-US');
  return {
    job: `car build, ${triangles} triangles, whole process`,
    seconds,
    note: `${megabytes.toFixed(0)} MB`,
  };
}

export async function* measure(yardstick) {
  yield await wholeProcess(exampleCarScene());
  yield { ...(await wholeProcess(denseCar(1))), targetSeconds: 1.5 * yardstick.seconds };
  yield await wholeProcess(denseCar(3.1), 1);
}
