// What was exported with a car and is no part of it: the floor that it was shown on, and things that lie far off.
import { maxBy, sumBy } from '../../base/collections.ts';
import { total } from '../../geometry/series.ts';
import { type Bounds, boundsOf, subtract } from '../../geometry/vector.ts';
import { vocabulary, wordsAbout } from './names.ts';
import type { Piece } from './pieces.ts';

const AXES = [0, 1, 2];

const unionOf = (boxes: readonly Bounds[]): Bounds => boundsOf(boxes.flatMap(({ min, max }) => [min, max]));

/** A sheet that reaches past all the rest on every side, or a podium that does so by far. */
function floorAmong(pieces: readonly Piece[]): Piece[] {
  const floor = maxBy(pieces, ({ size }) => total(size));
  const rest = unionOf(pieces.filter((piece) => piece !== floor));
  const thinAxis = floor.size.indexOf(Math.min(...floor.size));
  const thickness = floor.size[thinAxis] / total(floor.size);
  const isSheet = thickness < 0.015 || vocabulary.backdrop.test(wordsAbout(floor.origin));
  const reachesPast = (axis: number) => {
    const margin = Math.min(rest.min[axis] - floor.min[axis], floor.max[axis] - rest.max[axis]);
    return axis === thinAxis || margin > (isSheet ? 0 : 0.1 * floor.size[axis]);
  };
  return pieces.length > 1 && (isSheet || thickness < 0.06) && AXES.every(reachesPast) ? [floor] : [];
}

/** Pieces that lie more than a quarter of a car's length from the cluster that holds most of the model. */
function straysAmong(pieces: readonly Piece[]): Piece[] {
  let car: Bounds = maxBy(pieces, ({ vertices }) => vertices.length);
  let strays = [...pieces];
  for (;;) {
    const reach = 0.25 * Math.max(...subtract(car.max, car.min));
    const isNear = ({ min, max }: Bounds) =>
      AXES.every((axis) => min[axis] <= car.max[axis] + reach && max[axis] >= car.min[axis] - reach);
    const near = strays.filter(isNear);
    if (near.length === 0) break;
    strays = strays.filter((piece) => !isNear(piece));
    car = unionOf([car, ...near]);
  }
  const vertexCount = (some: readonly Piece[]) => sumBy(some, ({ vertices }) => vertices.length);
  return vertexCount(strays) < 0.4 * vertexCount(pieces) ? strays : [];
}

export function sceneryAmong(pieces: readonly Piece[]): Piece[] {
  const floor = floorAmong(pieces);
  const found = new Set(floor.length > 0 ? floor : straysAmong(pieces));
  return found.size > 0 ? [...found, ...sceneryAmong(pieces.filter((piece) => !found.has(piece)))] : [];
}
