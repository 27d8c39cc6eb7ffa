// What is simulated when no installed game supplies its own files (docs/formats/viper-physics.md).
import { type Physics, physicsFieldNames } from '../../formats/viper/physics.ts';
import { type Setup, builtInSetup } from '../../formats/viper/setup.ts';
import type { Tyre } from '../../formats/viper/tyre.ts';
import type { Bounds } from '../../geometry/vector.ts';
import { METRES_PER_INCH } from '../units.ts';

/** No value of the game's own tyre is published. These fit the hints that its engine gives. */
export function standInTyre(): Tyre {
  return {
    label: 'Stand-in',
    referenceWidth: 275,
    aspect: 40,
    rim: 17,
    mass: 0,
    inertia: 300,
    pacejka: [0.714, 1.4, 1, -0.2],
    friction: [
      { load: 900, coefficient: 1.19 },
      { load: 1800, coefficient: 0.98 },
    ],
    cornering: [
      { load: 900, stiffness: 300 },
      { load: 1800, stiffness: 450 },
    ],
    camberStiffnessScale: 0.1,
    longitudinalStiffnessScale: 1,
    longitudinalFrictionScale: 1,
    bestCamber: 3,
    bestCamberGain: 0.05,
    trailing: new Uint8Array(),
  };
}

/** Fields that are not named here are 0. */
// prettier-ignore
const viperFields: Partial<Physics> = {
  mass: 3583, mx: 64000, my: 64000, mz: 10000, weight_distribution: 48, cm_height: 13,
  width: 75.7, height: 47, ftrack: 61.6, rtrack: 62.6, wheelbase: 96.2,
  fground_clearance1: 5, fground_clearance2: 20, rground_clearance1: 5, rground_clearance2: 20,
  power_max: 450, power_rpm: 5200, torque_max: 490, torque_rpm: 3700, idle_speed: 1500, redline: 6000,
  engine_inertia: 11, engine_drag: 0.037, fuel_consumption: 0.00347, fuel_capacity: 19,
  rear_end_ratio1: 2.7, rear_end_ratio2: 4.7, torque_balance: 1, trans_drag: 0.002, num_gears: 6,
  fdiff_stiff: 0.4, rdiff_stiff: 0.5, cdiff_stiff: 0.5,
  fsprings1: 200, fsprings2: 600, rsprings1: 200, rsprings2: 600, fsway2: 500, rsway2: 500,
  fbump1: 5, fbump2: 70, rbump1: 5, rbump2: 70, frebound1: 5, frebound2: 70, rrebound1: 5, rrebound2: 70,
  fcamber1: -4, fcamber2: 4, rcamber1: -4, rcamber2: 4, ftoe1: -4, ftoe2: 4, rtoe1: -4, rtoe2: 4,
  caster: 1, anti_dive: 0.1, anti_squat: 0.1, wheel_lock: 35,
  fbump_camber: -1, rbump_camber: -1.2, fbump_toe: -0.05,
  ftyre_width: 275, ftyre_aspect: 40, ftyre_rim: 17, rtyre_width: 335, rtyre_aspect: 35, rtyre_rim: 17,
  fgrip_scale: 1, rgrip_scale: 1, ftyre_stiffness_scale: 1, rtyre_stiffness_scale: 1,
  fbrake1: 750, rbrake1: 750, fbrake2: 3000, rbrake2: 3000, rolling_resistance: 0.42,
  frontal_area: 19.3, cp_height: 18, cp_long: 51, drag_coefficient: 0.35, lat_drag: 15, vert_drag: 20,
  front_lift: -0.1, rear_lift: -0.15, fspoiler2: -0.8, rspoiler2: -1, fspoiler_drag: 0.2, rspoiler_drag: 0.2,
};

/** A bare `.cf` on the stand-in tyre, with a body in the Viper's proportions. */
export function standInParts(physics: Physics, setup: Setup = builtInSetup()) {
  const halfWidth = (METRES_PER_INCH * physics.width) / 2 || 0;
  const halfLength = 0.917 * METRES_PER_INCH * physics.wheelbase;
  const body: Bounds = { min: [-halfWidth, 0, -halfLength], max: [halfWidth, 1, halfLength] };
  return { physics, setup, frontTyre: standInTyre(), rearTyre: standInTyre(), body };
}

/** The Viper's values where they are published, and otherwise ones within the range of the game's cars. */
export function standInViper() {
  const fields = Object.fromEntries(physicsFieldNames.map((name) => [name, viperFields[name] ?? 0]));
  return standInParts({ ...fields, trailing: new Uint8Array() } as Physics);
}
