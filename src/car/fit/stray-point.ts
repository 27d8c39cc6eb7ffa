// A car is sized by the box round it, so one corner that was dragged far off would shrink all the rest.
import { advice, option } from '../../base/advice.ts';
import { maxBy, sumBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { type Bounds, type Vec3, boundsOf, distance, pointAt, subtract } from '../../geometry/vector.ts';
import { gathered } from '../../mesh/select.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';

/** With more gone, a plain box round a detailed driver might pass for stray points. */
const MOST_STRAYS = 3;
const AXES = [0, 1, 2];

const gapTo = ({ min, max }: Bounds, point: Vec3) =>
  Math.max(...AXES.map((axis) => Math.max(min[axis] - point[axis], point[axis] - max[axis])));

/** Refuses a model with a point that lies further from the rest than the rest is long. */
export function expectNoStrayPoint({ positions, origins, tags }: CarMesh): void {
  let rest = [...tags.keys()];
  const middle = AXES.map(
    (axis) => sumBy(rest, (vertex) => positions[3 * vertex + axis]) / rest.length,
  ) as Vec3;
  for (let strays = 0; strays < MOST_STRAYS && rest.length > 0; strays++) {
    const furthest = maxBy(rest, (vertex) => distance(pointAt(positions, vertex), middle));
    const point = pointAt(positions, furthest);
    rest = rest.filter((vertex) => point.some((value, axis) => value !== positions[3 * vertex + axis]));
    const box = boundsOf([gathered(positions, 3, rest)]);
    const size = subtract(box.max, box.min);
    if (Math.min(...size) <= 0 || gapTo(box, point) <= Math.max(...size)) continue;
    const { name } = origins[tags[furthest]].object;
    throw new PaddockError(`A point of "${name}" lies more than a car's length from the rest of the model.`, {
      code: 'car/stray-point',
      remedy: advice`Delete that point, or list the object in ${option('leaveOut')}.`,
    });
  }
}
