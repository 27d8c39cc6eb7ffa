// A whole `.cf` from a specification and a body. What neither gives is the Viper's value, scaled to this car.
import { resolveSetup } from '../../engine/car-setup.ts';
import { type Axle, tippingG, tyreRadius } from '../../engine/car-wheels.ts';
import { toSi } from '../../engine/physics/constants.ts';
import { standInTyre, standInViper } from '../../engine/physics/stand-ins.ts';
import { BUMP_STOP_METRES } from '../../engine/physics/suspension.ts';
import { type Physics, physicsFieldNames } from '../../formats/viper/physics.ts';
import { clamp } from '../../geometry/scalar.ts';
import { convert } from '../units.ts';
import type { Specification } from './specification.ts';
import {
  type Chassis,
  LOWEST_CENTRE_INCHES,
  type TyreContact,
  centreFields,
  fittedToChassis,
  tyreContactOf,
} from './chassis.ts';
import { gearingFields } from './gearing.ts';
import { torqueBalances } from './presets.ts';
import { METRES_PER_INCH } from '../../engine/units.ts';

const viper = { pounds: 3583, poundFeet: 490, redline: 6000, tyreRadius: 0.33, wheelbase: 2.44 };

/** Fields that are not named anywhere here are 0. */
// prettier-ignore
const commonFields: Partial<Physics> = {
  fuel_consumption: 0.00347, fuel_capacity: 19,
  fdiff_stiff: 0.4, rdiff_stiff: 0.5, cdiff_stiff: 0.5,
  fcamber1: -4, fcamber2: 4, rcamber1: -4, rcamber2: 4,
  ftoe1: -4, ftoe2: 4, rtoe1: -4, rtoe2: 4,
  caster: 1, anti_dive: 0.1, anti_squat: 0.1,
  fbump_camber: -1, rbump_camber: -1.2, fbump_toe: -0.05,
  fgrip_scale: 1, rgrip_scale: 1, ftyre_stiffness_scale: 1, rtyre_stiffness_scale: 1,
  lat_drag: 15, vert_drag: 20,
};

/** From about 0.15, the game's starter cannot turn the engine fast enough, and the car never leaves the grid. */
const MOST_ENGINE_DRAG = 0.1;

function engineFields(specification: Specification): Partial<Physics> {
  const size = specification.torquePoundFeet / viper.poundFeet;
  // These drags grow with rpm, and must take the same share of the torque at the redline.
  const drag = (size * viper.redline) / specification.redline;
  return {
    power_max: specification.powerHp,
    power_rpm: specification.powerRpm,
    torque_max: specification.torquePoundFeet,
    torque_rpm: specification.torqueRpm,
    idle_speed: specification.idleRpm,
    redline: specification.redline,
    engine_inertia: 11 * clamp(size, 0.5, 2),
    engine_drag: Math.min(0.037 * drag, MOST_ENGINE_DRAG),
    trans_drag: 0.002 * drag,
    torque_balance: torqueBalances[specification.drive],
  };
}

/** The garage's ranges for one axle, in proportion to the weight that it carries. */
function axleFields(axle: 'f' | 'r', pounds: number, stiffness: number): Partial<Physics> {
  const load = pounds / (viper.pounds / 2);
  return {
    [`${axle}springs1`]: 200 * load * stiffness,
    [`${axle}springs2`]: 600 * load * stiffness,
    [`${axle}sway2`]: 500 * load * stiffness,
    [`${axle}bump1`]: 5 * load,
    [`${axle}bump2`]: 70 * load,
    [`${axle}rebound1`]: 5 * load,
    [`${axle}rebound2`]: 70 * load,
  };
}

/** A low car needs stiffer springs than its kind, or it would corner on its bump stops. */
function stiffnessOf({ sportiness }: Specification, { clearance }: Chassis): number {
  return clamp(0.045 / (clearance - BUMP_STOP_METRES), sportiness, 2);
}

/** Of all four wheels and what drives some of them, in kg·m². */
const wheelInertia = (driven = 2) => 4 * standInTyre().inertia * toSi.poundSquareFeet + 10 * driven;

/** Brakes are a force at the tread. They must also stop the wheels, each of which acts as its inertia over its radius. */
function brakeFields(massPounds: number, tyreRadius: number): Partial<Physics> {
  const stopped = (pounds: number, radius: number) => pounds * toSi.poundsMass + wheelInertia() / radius;
  const size = stopped(massPounds, tyreRadius) / stopped(viper.pounds, viper.tyreRadius);
  return { fbrake1: 750 * size, rbrake1: 750 * size, fbrake2: 3000 * size, rbrake2: 3000 * size };
}

/** Upright, and with the Viper's grip, whatever the width of the model's tyres. */
const newTyreContact = (axle: Axle): TyreContact => ({
  ...tyreContactOf(standInViper().physics, axle),
  camber: 0,
  toe: 0,
});

function airFields(specification: Specification, { width, height }: Chassis): Partial<Physics> {
  const wings = Math.max(0, 2 * specification.sportiness - 1.5);
  return {
    frontal_area: specification.frontalSquareFeet ?? convert(0.85 * width * height, 'm²', 'ft²'),
    drag_coefficient: specification.dragCoefficient,
    front_lift: -0.1 * specification.sportiness,
    rear_lift: -0.15 * specification.sportiness,
    fspoiler2: -0.8 * wings,
    rspoiler2: -wings,
    fspoiler_drag: 0.2,
    rspoiler_drag: 0.2,
  };
}

/** The body feels a fifth of the wheels' gyroscopic moment, as if its centre of mass were higher by this over its mass. */
const gyroscopicKgMetres = (hasFourDriven: boolean, tyreRadius: number) =>
  (0.2 * wheelInertia(hasFourDriven ? 4 : 2)) / tyreRadius;

/** Of half the track. With more, AI drivers roll a car in about one race of three, as it slides over a verge. */
const MOST_GYROSCOPIC_HEIGHT = 0.42;

export const leastSteadyKg = ({ drive }: Specification, { front, rear }: Chassis): number =>
  gyroscopicKgMetres(drive === 'all', rear.tyreRadius) /
  ((MOST_GYROSCOPIC_HEIGHT * (front.track + rear.track)) / 4);

/** As `tippingG`, with the wheels' gyroscopic moment. On a kart that is most of it. */
function tippingGAtSpeed(physics: Physics): number {
  const halfTrack = (METRES_PER_INCH * (physics.ftrack + physics.rtrack)) / 4;
  const moment = gyroscopicKgMetres(
    physics.torque_balance === torqueBalances.all,
    tyreRadius(physics, 'rear'),
  );
  const height = moment / (physics.mass * toSi.poundsMass);
  return 1 / (1 / tippingG(resolveSetup(physics)) + height / halfTrack);
}

const LEAST_TIPPING_G = 1.05;
/** A car that slides back from the verge onto the road is tripped by all the grip that its tyres have. */
const TRIPPING_G = 1.3;

/** A light car that would tip over gets the lowest centre of mass before it loses any grip. */
const withSafeCentre = (physics: Physics): Physics =>
  tippingGAtSpeed(physics) < TRIPPING_G ? { ...physics, ...centreFields(LOWEST_CENTRE_INCHES) } : physics;

/** Takes away the grip that would tip a light car over: most at the front, so that it runs wide rather than spins. */
function gripFields(physics: Physics): Partial<Physics> {
  const share = tippingGAtSpeed(physics) / LEAST_TIPPING_G;
  if (share >= 1) return {};
  return { fgrip_scale: 0.8 * share * physics.fgrip_scale, rgrip_scale: 1.15 * share * physics.rgrip_scale };
}

/**
 * Softens the front anti-roll bar until the inner front wheel stays down in a corner that is taken at 0.95 g while
 * gaining speed at 0.3 g. On three wheels the game's AI cannot brake, and in the end takes itself to be stuck.
 */
function swayFields(physics: Physics): Partial<Physics> {
  const car = resolveSetup(physics);
  const { front, rear } = car;
  const height = physics.ftrack / 2 / tippingG(car);
  const frontWeight = physics.weight_distribution / 100 - (0.3 * height) / physics.wheelbase;
  // Each axle takes a share of the moved weight that is its share of the stiffness in roll.
  const share = Math.min(0.9, (frontWeight * tippingGAtSpeed(physics)) / 0.95);
  const stiffest = ((rear.springs + 2 * rear.sway) * share) / (1 - share);
  return { fsway2: physics.fsway2 * clamp((stiffest - front.springs) / 2 / front.sway, 0, 1) };
}

export function derivePhysics(specification: Specification, chassis: Chassis): Physics {
  const { massPounds, frontWeightPercent } = specification;
  const stiffness = stiffnessOf(specification, chassis);
  const frontPounds = (massPounds * frontWeightPercent) / 100;
  const unsized = {
    ...Object.fromEntries(physicsFieldNames.map((name) => [name, 0])),
    trailing: new Uint8Array(),
    mass: massPounds,
    weight_distribution: frontWeightPercent,
    rolling_resistance: (0.42 * massPounds) / viper.pounds,
    // A short car turns as tightly as the Viper with less lock, and more would flick it over.
    wheel_lock: clamp((35 * chassis.wheelbase) / viper.wheelbase, 15, 35),
    ...commonFields,
    ...engineFields(specification),
    ...axleFields('f', frontPounds, stiffness),
    ...axleFields('r', massPounds - frontPounds, stiffness),
    ...brakeFields(massPounds, chassis.front.tyreRadius),
    ...airFields(specification, chassis),
  } as Physics;
  const physics = withSafeCentre(fittedToChassis(unsized, chassis, newTyreContact));
  return {
    ...physics,
    ...swayFields(physics),
    ...gripFields(physics),
    ...gearingFields(physics, specification),
  };
}
