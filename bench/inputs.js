// Made-up mods of any size, for the jobs that share them.
import { memoise } from '../src/base/memoise.ts';
import { exampleCarScene } from '../src/car/example/example.ts';
import { ROWS, bodyPoint } from '../src/car/example/shape.ts';
import { buildProject } from '../src/jobs/build-track.ts';
import { gridMesh } from '../src/assets/shapes.ts';

/** A winding loop with walls and scenery, and about three corners to the kilometre. */
export const windingTrack = memoise(async (length) => {
  const lobes = Math.round(length / 650);
  const points = Array.from({ length: length / 25 }, (_, i) => {
    const angle = (2 * Math.PI * 25 * i) / length;
    const radius = length / 8.2 + 95 * Math.sin(lobes * angle);
    return { x: radius * Math.cos(angle), z: radius * Math.sin(angle) };
  });
  return (await buildProject({ formatVersion: 1, points, length }, async () => undefined)).bytes;
});

/** The example car with a finely divided, slightly rippled skin, so that no triangle is lost for free. */
export function denseCar(fineness) {
  const scene = exampleCarScene();
  const { parts } = scene.objects[0];
  parts[0] = gridMesh(
    [12 * Math.round(13 * fineness), Math.ceil((315 * fineness) / ROWS) * ROWS],
    parts[0].material,
    (u, v) => {
      const [x, y, z] = bodyPoint(12 * u - 6, v);
      return [x, y + 0.003 * Math.sin(40 * x) * Math.sin(30 * z), z];
    },
  );
  return scene;
}
