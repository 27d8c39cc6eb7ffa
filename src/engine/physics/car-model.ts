// A car's files turned into the constants that its laws use, in SI units (docs/formats/viper-physics.md).
import { PaddockError } from '../../base/error.ts';
import { physicsFieldNames } from '../../formats/viper/physics.ts';
import type { Tyre } from '../../formats/viper/tyre.ts';
import { type ResolvedCar, resolveSetup } from '../car-setup.ts';
import { type Axle, tyreRadius } from '../car-wheels.ts';
import { GRAVITY, METRES_PER_INCH } from '../units.ts';
import type { CarParts } from './car-parts.ts';
import { toSi } from './constants.ts';
import { engineModel } from './engine.ts';
import { tyreModel } from './tyre.ts';
import { Vector } from './vector.ts';

/** The drivetrain's share of a driven wheel's inertia, in kg·m². */
const DRIVEN_INERTIA = 10;

/** N·m for each rpm of difference, for each unit of `diff_stiff`. */
const LIMITED_SLIP = 1.35725;

const metres = (inches: number) => inches * METRES_PER_INCH;

/** Angles are in degrees, as in the `.cf`. Rates and forces are those of one wheel. */
function axleModel(car: ResolvedCar, axle: Axle, tyreFile: Tyre) {
  const { physics } = car;
  const isFront = axle === 'front';
  const side = isFront ? 'f' : 'r';
  const chosen = car[axle];
  const frontShare = physics.weight_distribution / 100;
  const staticLoad =
    (GRAVITY / 2) * car.massPounds * toSi.poundsMass * (isFront ? frontShare : 1 - frontShare);
  const spring = chosen.springs * toSi.poundsPerInch;
  const staticCompression = staticLoad / spring;
  const travel = metres(chosen.clearanceInches) + staticCompression;
  const footDepth = metres(physics.cm_height) + travel;
  const z = metres(physics.wheelbase) * (isFront ? 1 - frontShare : -frontShare);
  const strutTilt = isFront ? physics.anti_dive : -physics.anti_squat;
  const tyre = tyreModel(
    tyreFile,
    physics[`${side}tyre_width`],
    physics[`${side}grip_scale`],
    physics[`${side}tyre_stiffness_scale`],
  );
  const isDriven = isFront ? physics.torque_balance < 0.9 : physics.torque_balance > 0.1;
  return {
    isFront,
    /** From the centre of mass. */
    z,
    halfTrack: metres(Math.abs(physics[`${side}track`])) / 2,
    staticLoad,
    staticCompression,
    travel,
    /** From the centre of mass down to the bottom of the tyre at full droop, where all its forces act. */
    footDepth,
    strut: new Vector().set(0, Math.abs(z), strutTilt * footDepth).normalise(),
    spring,
    bump: chosen.bump * toSi.poundsPerInch,
    rebound: chosen.rebound * toSi.poundsPerInch,
    sway: chosen.sway * toSi.poundsPerInch,
    toe: chosen.toe,
    camber: chosen.camber,
    caster: isFront ? physics.caster : 0,
    bumpToe: physics[`${side}bump_toe`],
    bumpCamber: physics[`${side}bump_camber`],
    toeCompliance: physics[`${side}toe_compliance`],
    camberCompliance: physics[`${side}camber_compliance`],
    tyre,
    radius: tyreRadius(physics, axle),
    wheelInertia: tyre.inertia + (isDriven ? DRIVEN_INERTIA : 0),
    brakeForce: chosen.brakePounds * toSi.poundsForce,
    rollingResistance: 3.65 * physics.rolling_resistance,
    staticRollingResistance: 1.1125 * physics.static_rolling_resistance,
    limitedSlip: LIMITED_SLIP * physics[`${side}diff_stiff`],
  };
}
export type AxleModel = ReturnType<typeof axleModel>;

/** Each figure, times the square of a speed, is a force. */
function airModel({ physics, front, rear }: ResolvedCar, frontZ: number, rearZ: number) {
  const constant = 0.645 * 0.093025 * physics.frontal_area;
  const wing = (z: number, lift: number, spoiler: number, drag: number) => ({
    point: new Vector().set(0, -metres(physics.cm_height), z),
    lift: constant * (lift + spoiler),
    drag: constant * Math.abs(spoiler) * drag,
  });
  const { lat_drag, vert_drag, drag_coefficient, cp_height, cm_height, cp_long } = physics;
  return {
    bodyDrag: new Vector().set(lat_drag, vert_drag / 2, drag_coefficient).scale(constant),
    centreOfPressure: new Vector().set(0, metres(cp_height - cm_height), frontZ - metres(cp_long)),
    front: wing(frontZ, physics.front_lift, front.spoiler, physics.fspoiler_drag),
    rear: wing(rearZ, physics.rear_lift, rear.spoiler, physics.rspoiler_drag),
  };
}
export type AirModel = ReturnType<typeof airModel>;

const UNUSED_FIELDS = /^(width|height|fuel_|trans_inertia|rbrake2)/;

/** The game divides by most of these, and crashes where that gives no number. */
function assertDrivable(car: ResolvedCar, { frontTyre, rearTyre, body }: CarParts): void {
  const { physics } = car;
  const refuse = (field: string, problem: string) => {
    throw new PaddockError(`${problem}, so the car cannot be simulated.`, {
      code: 'simulation/bad-car',
      field,
    });
  };
  for (const field of physicsFieldNames) {
    if (!Number.isFinite(physics[field]) && !UNUSED_FIELDS.test(field)) refuse(field, 'It is not a number');
  }
  const { mx, my, mz, wheelbase, power_max, power_rpm, redline, engine_inertia } = physics;
  const { weight_distribution, ftyre_width, rtyre_width, fgrip_scale, rgrip_scale } = physics;
  const positives = {
    ...{ mass: car.massPounds, mx, my, mz, wheelbase, weight_distribution },
    ...{ power_max, power_rpm, redline, engine_inertia, rear_end_ratio1: car.finalDrive },
    ...{ fsprings1: car.front.springs, rsprings1: car.rear.springs, gear_ratio1: car.gears[0] ?? 0 },
    ...{ ftyre_width, rtyre_width, fgrip_scale, rgrip_scale },
    referenceWidth: Math.min(frontTyre.referenceWidth, rearTyre.referenceWidth),
  };
  for (const [field, value] of Object.entries(positives)) {
    if (!(value > 0)) refuse(field, `It comes to ${value}, and must be above 0`);
  }
  if (weight_distribution >= 100) refuse('weight_distribution', 'The rear axle carries nothing');
  if (power_rpm === physics.torque_rpm) refuse('power_rpm', 'It equals torque_rpm');
  if (![...body.min, ...body.max].every(Number.isFinite)) refuse('vertices', 'The body has no size');
}

export function carModel(parts: CarParts) {
  const { physics } = parts;
  const car = resolveSetup(physics, parts.setup);
  assertDrivable(car, parts);
  const front = axleModel(car, 'front', parts.frontTyre);
  const rear = axleModel(car, 'rear', parts.rearTyre);
  const wheelbase = metres(physics.wheelbase);
  return {
    mass: car.massPounds * toSi.poundsMass,
    inertia: new Vector().set(physics.mx, physics.my, physics.mz).scale(toSi.poundSquareFeet),
    /** From the model's origin. */
    centreOfMass: new Vector().set(0, metres(physics.cm_height), wheelbase / 2 - front.z),
    /** Of the model's origin above the road, at rest. */
    rideHeight: metres(car.front.clearanceInches + car.rear.clearanceInches) / 2,
    wheelbase,
    frontAxleZ: front.z,
    /** In radians. */
    lock: physics.wheel_lock * parts.setup.wheelLock * 0.0174,
    front,
    rear,
    air: airModel(car, front.z, rear.z),
    engine: engineModel(car),
    redline: physics.redline,
    gears: car.gears,
    finalDrive: car.finalDrive,
    drive: car.drive,
    /** The game takes the number of lb·ft as it is. */
    clutchCapacity: 4 * car.torquePoundFeet,
    /** N·m for each rpm. */
    gearboxDrag: physics.trans_drag * toSi.poundFeet || 0.002,
    centreLimitedSlip: LIMITED_SLIP * physics.cdiff_stiff,
  };
}
export type CarModel = ReturnType<typeof carModel>;
