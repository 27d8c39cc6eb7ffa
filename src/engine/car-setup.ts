// How the game turns a `.cf` and a set-up into the car that races (docs/formats/viper-cars.md).
import { type Physics, physicsFieldNames } from '../formats/viper/physics.ts';
import { type Setup, builtInSetup } from '../formats/viper/setup.ts';
import type { Upgrade } from '../formats/viper/upgrades.ts';
import { mix } from '../geometry/scalar.ts';
import { total } from '../geometry/series.ts';
import { carLimits } from './car-members.ts';

export interface ResolvedAxle {
  clearanceInches: number;
  /** lb/in. */
  springs: number;
  sway: number;
  /** lb per in/s. */
  bump: number;
  rebound: number;
  /** Degrees. */
  camber: number;
  toe: number;
  /** At the tread of each tyre. */
  brakePounds: number;
  /** Added to the axle's lift coefficient; it also costs drag. */
  spoiler: number;
}

/** A car with its sliders, multipliers and additions applied. Units are those of the `.cf`. */
export interface ResolvedCar {
  physics: Physics;
  setup: Setup;
  massPounds: number;
  powerHp: number;
  torquePoundFeet: number;
  drive: 'front' | 'rear' | 'all';
  /** The forward gears that can be selected. */
  gears: number[];
  finalDrive: number;
  front: ResolvedAxle;
  rear: ResolvedAxle;
}

/** The values of `power_add1`, `power_add2` and so on. */
function series(physics: Physics, prefix: string): number[] {
  return physicsFieldNames.filter((name) => name.startsWith(prefix)).map((name) => physics[name]);
}

function gearsOf(physics: Physics, setup: Setup): number[] {
  const ratios = physics.gear_ratio1 !== 0 ? series(physics, 'gear_ratio') : setup.gears;
  // `num_gears` cannot take away the first four.
  const allowed = ratios.slice(0, Math.min(carLimits.gears, Math.max(4, physics.num_gears)));
  const end = allowed.findIndex((ratio) => !(ratio > 0.01));
  return end < 0 ? allowed : allowed.slice(0, end);
}

function spoilerOf(physics: Physics, setup: Setup, axle: 'f' | 'r'): number {
  const kit = setup.aeroKit === 1 ? 'low_drag' : setup.aeroKit === 2 ? 'downforce' : undefined;
  if (kit && physics[`fspoiler_${kit}`] !== 0) return physics[`${axle}spoiler_${kit}`];
  const slider = axle === 'f' ? setup.frontSpoiler : setup.rearSpoiler;
  return mix(physics[`${axle}spoiler1`], physics[`${axle}spoiler2`], slider);
}

function resolveAxle(physics: Physics, setup: Setup, axle: 'front' | 'rear'): ResolvedAxle {
  const side = axle === 'front' ? 'f' : 'r';
  const slid = (
    field: 'ground_clearance' | 'springs' | 'sway' | 'bump' | 'rebound' | 'camber' | 'toe',
    slider: number,
  ) => mix(physics[`${side}${field}1`], physics[`${side}${field}2`], slider);
  return {
    clearanceInches: slid('ground_clearance', setup[`${axle}Height`]),
    springs: slid('springs', setup[`${axle}Springs`]),
    sway: slid('sway', setup[`${axle}Sway`]),
    bump: slid('bump', setup[`${axle}Bump`]),
    rebound: slid('rebound', setup[`${axle}Rebound`]),
    camber: slid('camber', setup[`${axle}Camber`]),
    toe: slid('toe', setup[`${axle}Toe`]),
    // `fbrake2` is the upper end for both axles.
    brakePounds: mix(
      physics[`${side}brake1`],
      physics.fbrake2,
      axle === 'front' ? 1 - setup.brakeBias : setup.brakeBias,
    ),
    spoiler: spoilerOf(physics, setup, side),
  };
}

export function resolveSetup(physics: Physics, setup: Setup = builtInSetup()): ResolvedCar {
  const multiplied = series(physics, 'power_mult').reduce((product, factor) => product * (factor || 1), 1);
  const tuning =
    setup.powerScale * multiplied * (1 + total(series(physics, 'power_add')) / physics.power_max);
  return {
    physics,
    setup,
    massPounds: physics.mass + total(series(physics, 'mass_add')),
    powerHp: tuning * physics.power_max,
    torquePoundFeet: tuning * physics.torque_max,
    drive: physics.torque_balance < 0.01 ? 'front' : physics.torque_balance > 0.99 ? 'rear' : 'all',
    gears: gearsOf(physics, setup),
    finalDrive: mix(physics.rear_end_ratio1, physics.rear_end_ratio2, setup.finalDrive),
    front: resolveAxle(physics, setup, 'front'),
    rear: resolveAxle(physics, setup, 'rear'),
  };
}

/** The physics of a career car that owns these upgrades. Give them in the order of the `.ugs`: later ones win. */
export function applyUpgrades(physics: Physics, owned: readonly Upgrade[]): Physics {
  const upgraded = { ...physics };
  for (const { field, value } of owned.flatMap(({ changes }) => changes)) {
    if (typeof field === 'string') upgraded[field] = value;
  }
  return upgraded;
}
