// A whole `.cf` from a brochure and a body. What neither gives is the Viper's value, scaled to this car.
import { type Physics, physicsFieldNames } from '../../formats/viper/physics.ts';
import { clamp } from '../../geometry/scalar.ts';
import { convert } from '../units.ts';
import type { Specification } from './specification.ts';
import { type Chassis, chassisFields, inertiaFields } from './chassis.ts';
import { gearingFields } from './gearing.ts';
import { torqueBalances } from './presets.ts';

const viper = { pounds: 3583, poundFeet: 490, redline: 6000, tyreRadius: 0.33 };

/** Fields that are not named anywhere here are 0. */
// prettier-ignore
const commonFields: Partial<Physics> = {
  fuel_consumption: 0.00347, fuel_capacity: 19,
  fdiff_stiff: 0.4, rdiff_stiff: 0.5, cdiff_stiff: 0.5,
  fcamber1: -4, fcamber2: 4, rcamber1: -4, rcamber2: 4,
  ftoe1: -4, ftoe2: 4, rtoe1: -4, rtoe2: 4,
  caster: 1, anti_dive: 0.1, anti_squat: 0.1, wheel_lock: 35,
  fbump_camber: -1, rbump_camber: -1.2, fbump_toe: -0.05,
  fgrip_scale: 1, rgrip_scale: 1, ftyre_stiffness_scale: 1, rtyre_stiffness_scale: 1,
  lat_drag: 15, vert_drag: 20,
};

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
    engine_drag: 0.037 * drag,
    trans_drag: 0.002 * drag,
    torque_balance: torqueBalances[specification.drive],
  };
}

/** The garage's ranges for one axle, in proportion to the weight that it carries. */
function axleFields(axle: 'f' | 'r', pounds: number, sportiness: number): Partial<Physics> {
  const load = pounds / (viper.pounds / 2);
  return {
    [`${axle}springs1`]: 200 * load * sportiness,
    [`${axle}springs2`]: 600 * load * sportiness,
    [`${axle}sway2`]: 500 * load * sportiness,
    [`${axle}bump1`]: 5 * load,
    [`${axle}bump2`]: 70 * load,
    [`${axle}rebound1`]: 5 * load,
    [`${axle}rebound2`]: 70 * load,
  };
}

function brakeFields(massPounds: number, tyreRadius: number): Partial<Physics> {
  const size = (massPounds / viper.pounds) * (tyreRadius / viper.tyreRadius);
  return { fbrake1: 750 * size, rbrake1: 750 * size, fbrake2: 3000 * size, rbrake2: 3000 * size };
}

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

export function derivePhysics(specification: Specification, chassis: Chassis): Physics {
  const { massPounds, frontWeightPercent, sportiness } = specification;
  const frontPounds = (massPounds * frontWeightPercent) / 100;
  const physics = {
    ...Object.fromEntries(physicsFieldNames.map((name) => [name, 0])),
    trailing: new Uint8Array(),
    mass: massPounds,
    weight_distribution: frontWeightPercent,
    rolling_resistance: (0.42 * massPounds) / viper.pounds,
    ...commonFields,
    ...chassisFields(chassis),
    ...inertiaFields(chassis, massPounds),
    ...engineFields(specification),
    ...axleFields('f', frontPounds, sportiness),
    ...axleFields('r', massPounds - frontPounds, sportiness),
    ...brakeFields(massPounds, chassis.front.tyreRadius),
    ...airFields(specification, chassis),
  } as Physics;
  return { ...physics, ...gearingFields(physics, specification) };
}
