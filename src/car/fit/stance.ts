// Stands a model on its wheels, with y up and its length along z. Which end is the nose is left open.
import { PaddockError } from '../../base/error.ts';
import { subtract } from '../../geometry/vector.ts';
import type { BodyOptions, WheelOptions } from '../project.ts';
import { type Placement, type Surface, placed, selected, surfaceBounds } from '../surface/surface.ts';
import {
  type Orientation,
  areSquare,
  likeliestOrientation,
  possibleOrientations,
  squaringTurn,
  standing,
} from './orientation.ts';
import { looseGroups, pieceOf, splitOff } from './pieces.ts';
import { sceneryAmong } from './scenery.ts';
import { archAxles, fusedAxles, proportionalAxles } from './underside.ts';
import { type AxleFit, findAxles } from './wheels.ts';

interface Wheeled {
  whole: Surface;
  body: Surface;
  /** From low z to high. */
  axles: AxleFit[];
  wheelsFrom: 'model' | 'fused' | 'arches' | 'proportions';
}

export interface Stance extends Wheeled, Orientation {
  /** What was done to the model, in order. */
  placements: Placement[];
  turnedDegrees: number;
  leftOut: string[];
}

const without = (whole: Surface, parts: readonly { vertices: number[] }[]) =>
  splitOff(
    whole,
    parts.flatMap(({ vertices }) => vertices),
  )[1];

/** Game models often carry their shadow as a sheet on the road, which would pass for the underside. */
function withoutShadow(body: Surface, { hubY, radius }: AxleFit): Surface {
  const { positions, indices } = body;
  const isAboveRoad = (corner: number) => positions[3 * indices[corner] + 1] > hubY - 0.94 * radius;
  return selected(
    body,
    (face) => isAboveRoad(3 * face) || isAboveRoad(3 * face + 1) || isAboveRoad(3 * face + 2),
  );
}

/** For a model with no loose wheels. */
function wheelsFromUnderside(whole: Surface, mayHaveWheels: boolean): Wheeled {
  const fused = mayHaveWheels && fusedAxles(whole);
  if (fused) {
    const body = without(whole, fused.axles);
    // Faces that joined a wheel to the body would hang down to the road.
    const positions = body.positions.map((value, at) =>
      at % 3 === 1 ? Math.max(value, fused.floor) : value,
    );
    return { whole, body: { ...body, positions }, axles: fused.axles, wheelsFrom: 'fused' };
  }
  const arches = archAxles(whole);
  return {
    whole,
    body: whole,
    axles: arches ?? proportionalAxles(whole),
    wheelsFrom: arches ? 'arches' : 'proportions',
  };
}

function standUp(
  model: Surface,
  groups: number[][],
  given: Partial<Orientation>,
  objects: WheelOptions['objects'],
) {
  const orientations = possibleOrientations(model, given);
  for (const orientation of objects === 'none' ? [] : orientations) {
    const whole = placed(model, standing(orientation));
    const axles = findAxles(whole, groups, Array.isArray(objects) ? objects : undefined);
    if (axles.length === 0) continue;
    return {
      ...orientation,
      whole,
      body: withoutShadow(without(whole, axles), axles[0]),
      axles,
      wheelsFrom: 'model' as const,
    };
  }
  if (Array.isArray(objects)) {
    throw new PaddockError('These objects do not make a front and a rear pair of wheels.', {
      field: 'wheels.objects',
      remedy: 'Name all the road wheels, or "none".',
    });
  }
  const orientation = likeliestOrientation(model, orientations);
  return { ...orientation, ...wheelsFromUnderside(placed(model, standing(orientation)), objects !== 'none') };
}

function expectSolid(model: Surface): void {
  const { min, max } = surfaceBounds(model);
  const size = subtract(max, min);
  if (Math.min(...size) > 0.01 * Math.max(...size)) return;
  throw new PaddockError('This model is flat, or has parts very far from the rest, so it cannot be a car.', {
    remedy: 'Export the car alone, or list the other objects under body.leaveOut.',
  });
}

export function findStance(
  exported: Surface,
  options: BodyOptions,
  objects: WheelOptions['objects'],
): Stance {
  const given = { up: options.up, nose: options.nose === 'flip' ? undefined : options.nose };
  if (given.up && given.nose && !areSquare(given.up, given.nose)) {
    throw new PaddockError(`The nose cannot point along ${given.nose} when up is ${given.up}.`);
  }
  const groups = looseGroups(exported);
  const scenery = sceneryAmong(groups.map((vertices) => pieceOf(exported, vertices)));
  const car = scenery.length > 0 ? without(exported, scenery) : exported;
  expectSolid(car);

  const turn = squaringTurn(car);
  const stood = standUp(
    turn ? placed(car, turn.placement) : car,
    car === exported ? groups : looseGroups(car),
    given,
    objects,
  );
  return {
    ...stood,
    placements: [turn?.placement ?? {}, standing(stood)],
    turnedDegrees: turn?.degrees ?? 0,
    leftOut: [...new Set(scenery.map(({ origin }) => origin.object.name))],
  };
}
