// The `.cf` fields that follow from the body's shape.
import { type ResolvedCar, resolveSetup } from '../../engine/car-setup.ts';
import { type Axle, sagInches, wheelLoadPounds } from '../../engine/car-wheels.ts';
import { toSi } from '../../engine/physics/constants.ts';
import { standInTyre } from '../../engine/physics/stand-ins.ts';
import { frictionAt, tyreModel } from '../../engine/physics/tyre.ts';
import { METRES_PER_INCH } from '../../engine/units.ts';
import type { Physics } from '../../formats/viper/physics.ts';
import { GREATEST_WHEEL_LOAD } from '../../engine/physics/suspension.ts';

export interface AxleSize {
  /** Between the middles of its tyres. */
  track: number;
  tyreRadius: number;
  tyreWidth: number;
}

/** What the physics needs to know of a body, in metres. */
export interface Chassis extends Record<Axle, AxleSize> {
  length: number;
  width: number;
  /** From the underside to the roof. */
  height: number;
  wheelbase: number;
  /** From the road to the underside. */
  clearance: number;
}

/** How the tyres of an axle meet the road at rest, with the built-in set-up. */
export interface TyreContact {
  /** The friction of the stand-in tyre under this load. */
  friction: number;
  /** In degrees. */
  camber: number;
  toe: number;
}

/** The inner wheels lift at this sideways acceleration, as the Viper's do. Tyres give about 1.2. */
const TIPPING_G = 1.5;
export const LOWEST_CENTRE_INCHES = 0.1;

/** Half as much again as on the Viper. A narrower tyre would lose most of its grip as weight moves onto it. */
const MOST_POUNDS_PER_MILLIMETRE = 4.7;

const inches = (metres: number) => metres / METRES_PER_INCH;
const prefixOf = (axle: Axle) => (axle === 'front' ? 'f' : 'r');

export function tyreContactOf(physics: Physics, axle: Axle): TyreContact {
  const car = resolveSetup(physics);
  const side = prefixOf(axle);
  const tyre = tyreModel(standInTyre(), physics[`${side}tyre_width`], physics[`${side}grip_scale`], 1);
  // The game counts camber and toe from mid-travel, and a car rests elsewhere.
  const bumpInches = (sagInches(car, axle) - car[axle].clearanceInches) / 2;
  return {
    friction: frictionAt(tyre, (wheelLoadPounds(car, axle) * toSi.poundsForce) / tyre.widthFactor),
    camber: car[axle].camber + physics[`${side}bump_camber`] * bumpInches,
    toe: car[axle].toe + physics[`${side}bump_toe`] * bumpInches,
  };
}

/** Scales the grip, and moves the garage's ranges, until the tyres meet the road as `wanted` says. */
function withTyreContact(physics: Physics, axle: Axle, wanted: TyreContact): Physics {
  const side = prefixOf(axle);
  const found = tyreContactOf(physics, axle);
  const changed = { ...physics };
  if (wanted.friction > 0 && found.friction > 0)
    changed[`${side}grip_scale`] *= wanted.friction / found.friction;
  for (const angle of ['camber', 'toe'] as const) {
    for (const end of [1, 2] as const) changed[`${side}${angle}${end}`] += wanted[angle] - found[angle] || 0;
  }
  return changed;
}

function axleFields(car: ResolvedCar, axle: Axle, chassis: Chassis): Partial<Physics> {
  const { track, tyreRadius, tyreWidth } = chassis[axle];
  const side = prefixOf(axle);
  const width = Math.max(1000 * tyreWidth, wheelLoadPounds(car, axle) / MOST_POUNDS_PER_MILLIMETRE);
  // A rim and a sidewall that add up to the radius exactly.
  const rim = Math.max(1, Math.round(inches(1.32 * tyreRadius)));
  const sidewall = tyreRadius - (rim * METRES_PER_INCH) / 2;
  return {
    [`${side}track`]: inches(track),
    // Equal ends, so that no set-up can lift the body off its wheels.
    [`${side}ground_clearance1`]: inches(chassis.clearance),
    [`${side}ground_clearance2`]: inches(chassis.clearance),
    [`${side}tyre_width`]: width,
    [`${side}tyre_aspect`]: (100_000 * sidewall) / width,
    [`${side}tyre_rim`]: rim,
  };
}

/** A third of the way up the body, but lower in a tall or narrow car, which would otherwise roll over. */
function centreOfMassInches(car: ResolvedCar, { height, clearance, front, rear }: Chassis): number {
  // Tyre forces act below the road, by as much as the springs sag.
  const sag = (sagInches(car, 'front') + sagInches(car, 'rear')) / 2;
  // A heavy car must also keep its outer wheels below the most that they can carry.
  const load = (car.massPounds / 4) * toSi.poundsForce;
  const tipsAt = Math.max(TIPPING_G, load / Math.max(1, GREATEST_WHEEL_LOAD - load));
  const safeFromRolling = inches((front.track + rear.track) / 4 / tipsAt - clearance) - sag;
  return Math.max(LOWEST_CENTRE_INCHES, Math.min(safeFromRolling, inches(0.3 * height)));
}

/** The air pushes a little above the centre of mass, as on the Viper. */
export const centreFields = (inches: number) => ({ cm_height: inches, cp_height: 1.38 * inches });

/** Those of a solid box, reduced to what the stock cars have for their size. */
function inertiaFields({ length, width, height }: Chassis, massPounds: number) {
  const box = (a: number, b: number) => (massPounds * (inches(a) ** 2 + inches(b) ** 2)) / 144 / 12;
  return { mx: 0.92 * box(length, height), my: 0.85 * box(length, width), mz: 0.65 * box(width, height) };
}

/** Gives a car that has its mass and springs the size of a body. */
export function fittedToChassis(
  physics: Physics,
  chassis: Chassis,
  contactOf: (axle: Axle) => TyreContact,
): Physics {
  const car = resolveSetup(physics);
  const sized = {
    ...physics,
    ...axleFields(car, 'front', chassis),
    ...axleFields(car, 'rear', chassis),
    ...inertiaFields(chassis, physics.mass),
    width: inches(chassis.width),
    height: inches(chassis.height + chassis.clearance),
    wheelbase: inches(chassis.wheelbase),
    ...centreFields(centreOfMassInches(car, chassis)),
    cp_long: 0.53 * inches(chassis.wheelbase),
  };
  return withTyreContact(withTyreContact(sized, 'front', contactOf('front')), 'rear', contactOf('rear'));
}
