// From a model as it was exported to a body in the game's coordinates, with what had to be assumed.
import { scaling } from '../../mesh/scaling.ts';
import { IDENTITY, type Transform, Y, transformed } from '../../mesh/transform.ts';
import { within } from '../../base/error.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Vec3, subtract } from '../../geometry/vector.ts';
import type { AxleSize, Chassis } from '../physics/chassis.ts';
import type { BodyOptions, WheelOptions } from '../project.ts';
import { type CarMesh, objectNamesOf } from '../mesh/car-mesh.ts';
import { faceCount, meshBounds } from '../../mesh/mesh.ts';
import { countCorners, selected } from '../../mesh/select.ts';
import { readFigure } from '../units.ts';
import { objectsNamed } from './names.ts';
import { type NoseGuess, guessNose } from './nose.ts';
import { type FileAxis, opposite } from './orientation.ts';
import { withPieces } from './pieces.ts';
import { type Alignment, findAlignment } from './alignment.ts';
import type { AxleFit } from './wheels.ts';

const HALF_TURN: Transform = { ...IDENTITY, axes: [[-1, 0, 0], Y, [0, 0, -1]] };
const USUAL_LENGTH_METRES = 4.4;
const LEAST_CLEARANCE_METRES = 0.06;

/** What was found or assumed, as plain data. Axes are the model file's own. */
export interface Assumptions {
  up: FileAxis;
  nose: FileAxis;
  noseFrom: NoseGuess['from'] | 'given';
  /** If not, the model can be shown, but no car is built until the nose is given. */
  isNoseSure: boolean;
  wheelsFrom: Alignment['wheelsFrom'];
  axleCount: number;
  /** How far the model was turned to lie along an axis. */
  turnedDegrees: number;
  /** Objects, or those with pieces, that were taken for a floor or an odd wheel, or lay far from the car. */
  leftOut: string[];
  /** In the file's units. */
  modelLength: number;
  scale: number;
  /** How much higher than modelled the body had to be set, in metres. */
  lifted: number;
  chassis: Chassis;
}

export interface CarFit {
  /** In body coordinates, without the wheels. */
  body: CarMesh;
  /** The model's own left front wheel, where it has one. */
  wheel?: CarMesh;
  /** The objects that were taken for wheels, in whole or in part. */
  wheelObjects: Set<string>;
  /** Brings another part that was modelled with the body into body coordinates. */
  place(part: CarMesh): CarMesh;
  assumptions: Assumptions;
}

function metres(field: string, given: string | number | undefined, least: number, most: number) {
  if (given === undefined) return undefined;
  return within({ field }, () => readFigure(given, { unit: 'm', range: [least, most] }));
}

/** Bubble cars to buses are taken as they are. Ten units long and four wide is a car in other units. */
function scaleFor([width, , length]: Vec3, options: BodyOptions): number {
  const isPlausible = length >= 2.25 && (length <= 6.5 ? width <= 3 : length <= 13 && width <= 2.9);
  return (
    (metres('body.length', options.length, 1, 20) ?? (isPlausible ? length : USUAL_LENGTH_METRES)) / length
  );
}

function axleSize({ track, radius, width }: AxleFit, scale: number, options: WheelOptions): AxleSize {
  return {
    track: metres('wheels.track', options.track, 0.3, 4) ?? scale * track,
    tyreRadius: (metres('wheels.diameter', options.diameter, 0.2, 2.5) ?? 2 * scale * radius) / 2,
    // The game also takes a tyre's load rating from its width.
    tyreWidth: metres('wheels.width', options.width, 0.05, 1) ?? clamp(scale * width, 0.125, 0.6),
  };
}

function noseOf(alignment: Alignment, { nose }: BodyOptions, isKnown: boolean) {
  if (isKnown || (nose && nose !== 'flip'))
    return { isAtHighZ: nose !== 'flip', from: 'given', isSure: true } as const;
  const guess = guessNose(alignment);
  return nose ? ({ isAtHighZ: !guess.isAtHighZ, from: 'given', isSure: true } as const) : guess;
}

/** The size, the origin and the wheels of a body that stands with its nose at high z. The user's figures win. */
function measure(body: CarMesh, front: AxleFit, rear: AxleFit, options: BodyOptions, wheels: WheelOptions) {
  const { min, max } = meshBounds(body);
  const size = subtract(max, min);
  const scale = scaleFor(size, options);
  const wheelbase = metres('wheels.wheelbase', wheels.wheelbase, 0.5, 15) ?? scale * (front.z - rear.z);
  const overhang = metres('wheels.frontOverhang', wheels.frontOverhang, -1, 5);
  const originZ =
    overhang === undefined ? (scale * (front.z + rear.z)) / 2 : scale * max[2] - overhang - wheelbase / 2;
  const sizing = scaling(
    [scale, scale, scale],
    [(-scale * (min[0] + max[0])) / 2, -scale * min[1], -originZ],
  );

  const axles = { front: axleSize(front, scale, wheels), rear: axleSize(rear, scale, wheels) };
  const hubHeight = scale * ((front.hubY + rear.hubY) / 2 - min[1]);
  const modelled = (axles.front.tyreRadius + axles.rear.tyreRadius) / 2 - hubHeight;
  const rideHeight = metres('wheels.rideHeight', wheels.rideHeight, 0.02, 2);
  const clearance = rideHeight ?? Math.max(modelled, LEAST_CLEARANCE_METRES);
  const [width, height, length] = size.map((extent) => scale * extent);
  const chassis: Chassis = { length, width, height, wheelbase, clearance, ...axles };
  return { sizing, modelLength: size[2], scale, lifted: rideHeight ? 0 : clearance - modelled, chassis };
}

/** Without the right wheel, or an axle that reaches across to it. */
function leftWheelOf(pair: CarMesh): CarMesh | undefined {
  const wheel = selected(
    pair,
    (face) => countCorners(pair, face, (vertex) => pair.positions[3 * vertex] < 0) === 3,
  );
  return faceCount(wheel) > 0 ? wheel : undefined;
}

/** `known` spares the search for how the model stands and where its wheels are. */
export function fitCar(
  model: CarMesh,
  options: BodyOptions = {},
  wheels: WheelOptions = {},
  known?: Alignment,
): CarFit {
  if (Array.isArray(wheels.objects))
    objectsNamed(
      model.origins.map(({ object }) => object),
      wheels.objects,
    );
  const alignment = known ?? findAlignment(model, options, wheels.objects);
  const nose = noseOf(alignment, options, known !== undefined);
  const turn = nose.isAtHighZ ? IDENTITY : HALF_TURN;
  const axles = nose.isAtHighZ
    ? alignment.axles
    : alignment.axles.map((axle) => ({ ...axle, z: -axle.z })).reverse();
  const [rear, front] = [axles[0], axles[axles.length - 1]];
  const turned = transformed(alignment.body, turn);
  const { sizing, ...sizes } = measure(turned, front, rear, options, wheels);
  const { up, wheelsFrom, turnedDegrees, leftOut } = alignment;
  return {
    body: transformed(turned, sizing),
    wheel: leftWheelOf([turn, sizing].reduce(transformed, withPieces(alignment.whole, [front]))),
    wheelObjects: objectNamesOf(withPieces(alignment.whole, axles)),
    place: (part) => [...alignment.transforms, turn, sizing].reduce(transformed, part),
    assumptions: {
      up,
      nose: nose.isAtHighZ ? alignment.nose : opposite(alignment.nose),
      noseFrom: nose.from,
      isNoseSure: nose.isSure,
      wheelsFrom,
      axleCount: axles.length,
      turnedDegrees,
      leftOut,
      ...sizes,
    },
  };
}
