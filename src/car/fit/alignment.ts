// Stands a model on its wheels, with y up and its length along z. Which end is the nose is left open.
import { IDENTITY, type Transform, transformed } from '../../mesh/transform.ts';
import { advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { degrees, tenths } from '../../geometry/scalar.ts';
import { planLength } from '../../geometry/vector.ts';
import type { BodyOptions, WheelOptions } from '../project.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { sizeOf } from '../../mesh/mesh.ts';
import { countCorners, selected } from '../../mesh/select.ts';
import { someNames } from './names.ts';
import {
  type Orientation,
  arePerpendicular,
  likeliestOrientation,
  possibleOrientations,
  uprightRotation,
} from './orientation.ts';
import { type Piece, connectedVertexGroups, measurePieces, withoutPieces } from './pieces.ts';
import { sceneryAmong } from './scenery.ts';
import { expectNoStrayPoint } from './stray-point.ts';
import { axisAlignment } from './symmetry.ts';
import { archAxles, fusedWheels, proportionalAxles } from './underside.ts';
import { type AxleFit, belowWheels, findAxles, pitchOntoRoad, oddWheels } from './wheels.ts';

export interface Alignment extends Orientation {
  body: CarMesh;
  /** The body with the model's wheels. */
  whole: CarMesh;
  /** From low z to high. */
  axles: AxleFit[];
  wheelsFrom: 'model' | 'fused' | 'arches' | 'proportions' | 'torcs';
  /** What was done to the model, in order. */
  transforms: Transform[];
  turnedDegrees: number;
  leftOut: string[];
}

type Standing = Omit<Alignment, 'transforms' | 'turnedDegrees' | 'leftOut'> & {
  level?: Transform;
  oddWheels?: Piece[];
};

/** Game models often carry their shadow as a sheet on the road, which would pass for the underside. */
function withoutShadow(body: CarMesh, { hubY, radius }: AxleFit): CarMesh {
  const isAboveRoad = (vertex: number) => body.positions[3 * vertex + 1] > hubY - 0.94 * radius;
  return selected(body, (face) => countCorners(body, face, isAboveRoad) > 0);
}

/** Nothing unless the car has loose wheels, and lies with them downwards. */
function onOwnWheels(car: CarMesh, groups: number[][], names?: string[]) {
  const standingOn = (whole: CarMesh, pieces: Piece[], level?: Transform) => {
    const axles = findAxles(whole, pieces, names);
    if (axles.length === 0) return undefined;
    const body = withoutShadow(withoutPieces(whole, axles), axles[0]);
    return { whole, body, axles, level, wheelsFrom: 'model' as const };
  };
  const pieces = measurePieces(car, groups);
  const level = pitchOntoRoad(car, pieces, names);
  const levelled = level && transformed(car, level);
  return (
    (levelled && standingOn(levelled, measurePieces(levelled, groups), level)) ?? standingOn(car, pieces)
  );
}

function onEstimatedWheels(body: CarMesh) {
  const arches = archAxles(body);
  return {
    body,
    axles: arches ?? proportionalAxles(body),
    wheelsFrom: arches ? 'arches' : 'proportions',
  } as const;
}

/** For a model that does not stand on loose wheels. Any that it has would stay in the body, beside the game's. */
function expectNoAxlesMissed(whole: CarMesh, pieces: readonly Piece[], names?: string[]): void {
  const below = belowWheels(whole, pieces, names).map(({ origin }) => origin.object.name);
  if (below.length > 0) {
    throw new PaddockError(
      `The wheels cannot touch the road, because of what lies below them in ${someNames(below)}.`,
      {
        code: 'car/wheels-off-road',
        remedy: advice`Delete that, or list it in ${option('leaveOut')}. If they are no wheels, add ${option('wheels', 'none')}.`,
      },
    );
  }
  if (names) {
    throw new PaddockError('These objects do not make a front and a rear pair of wheels.', {
      code: 'car/wheels-unpaired',
      field: 'wheels.objects',
      remedy: 'Name all the road wheels, or "none".',
    });
  }
}

function standUp(
  model: CarMesh,
  groups: number[][],
  given: Partial<Orientation>,
  objects: WheelOptions['objects'],
): Standing {
  const orientations = possibleOrientations(model, given);
  if (objects !== 'none') {
    for (const orientation of orientations) {
      const found = onOwnWheels(transformed(model, uprightRotation(orientation)), groups, objects);
      if (found) return { ...orientation, ...found };
    }
  }
  const orientation = likeliestOrientation(model, orientations);
  const whole = transformed(model, uprightRotation(orientation));
  if (objects === 'none') return { ...orientation, whole, ...onEstimatedWheels(whole) };
  const pieces = measurePieces(whole, groups);
  expectNoAxlesMissed(whole, pieces, objects);
  const fused = fusedWheels(whole);
  if (fused) return { ...orientation, whole, ...fused, wheelsFrom: 'fused' };
  const odd = oddWheels(whole, pieces);
  return { ...orientation, whole, oddWheels: odd, ...onEstimatedWheels(withoutPieces(whole, odd)) };
}

/** The angle of a turn, from the trace of its matrix. */
function degreesOf({ axes: [x, y, z] }: Transform): number {
  return degrees(Math.acos(Math.min(1, (x[0] + y[1] + z[2] - 1) / 2)));
}

function expectSolid(model: CarMesh): void {
  const size = sizeOf(model);
  if (Math.min(...size) > 0.01 * Math.max(...size)) return;
  throw new PaddockError('This model is flat, or has parts very far from the rest, so it cannot be a car.', {
    code: 'car/flat-model',
    remedy: advice`Export the car alone, or list the other objects in ${option('leaveOut')}.`,
  });
}

export function findAlignment(
  exported: CarMesh,
  options: BodyOptions,
  objects: WheelOptions['objects'],
): Alignment {
  const given = { up: options.up, nose: options.nose === 'flip' ? undefined : options.nose };
  if (given.up && given.nose && !arePerpendicular(given.up, given.nose)) {
    throw new PaddockError(`The nose cannot point along ${given.nose} when up is ${given.up}.`, {
      code: 'car/nose-along-up',
    });
  }
  const groups = connectedVertexGroups(exported);
  const scenery = sceneryAmong(measurePieces(exported, groups));
  const car = withoutPieces(exported, scenery);
  expectNoStrayPoint(car);
  expectSolid(car);

  const square = axisAlignment(car);
  const stood = standUp(
    transformed(car, square),
    car === exported ? groups : connectedVertexGroups(car),
    given,
    objects,
  );
  const { level = IDENTITY, oddWheels: odd = [] } = stood;
  return {
    ...stood,
    transforms: [square, uprightRotation(stood), level],
    turnedDegrees: tenths(planLength(degreesOf(square), degreesOf(level))),
    leftOut: [...new Set([...scenery, ...odd].map(({ origin }) => origin.object.name))],
  };
}
