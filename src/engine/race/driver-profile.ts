// How one AI driver differs from another (docs/formats/viper-racing-ai.md).
import type { Driver } from '../../formats/viper/drivers.ts';
import { mix } from '../../geometry/scalar.ts';
import { resolveSetup } from '../car-setup.ts';
import type { CarParts } from '../physics/car-parts.ts';

/** The game's own defaults, for a record of `aidriver.adr` and for its row of one slot. */
export const DEFAULT_DRIVER = {
  recoveryTime: 0,
  decisionTicks: 1,
  brakeReleaseLag: 0.6,
  tractionLossTime: 0,
  aftershockTime: 0,
  throttleScale: 2.4,
  powerScale: 1,
  speedScale: 1,
  lockToLockTime: 1,
  mass: 0,
  gripScale: 1,
  overSpeedPedal: 1,
  hotEntryThreshold: 255,
  apexLiftThreshold: 255,
  bumpImpulse: 1,
  crashImpulse: 1,
  spoilerScale: 1,
  gearingSpeed: 144,
  targetLapTime: -1,
  steeringGain: 1,
  lapTimeSpread: 0,
};
export type DriverProfile = Readonly<typeof DEFAULT_DRIVER>;

/** In the order of the groups in `aidriver.adr`. */
export const RACE_STRENGTHS = ['easy', 'intermediate', 'hard'] as const;
export type Strength = (typeof RACE_STRENGTHS)[number];

/** For each strength, the least and the most. */
// prettier-ignore
const STAND_IN_RANGES = {
  recoveryTime:      [[0, 1],      [0, 1],       [0, 1]],
  decisionTicks:     [[2, 4],      [1, 3],       [1, 1]],
  brakeReleaseLag:   [[0.6, 0.85], [0.6, 0.8],   [0.1, 0.4]],
  tractionLossTime:  [[0.5, 1.5],  [0.25, 1],    [0.1, 0.7]],
  aftershockTime:    [[2, 4],      [2, 4],       [1.5, 2.5]],
  throttleScale:     [[1, 1.2],    [1, 2],       [2.3, 2.7]],
  powerScale:        [[0.75, 0.9], [0.95, 1.05], [0.95, 1.35]],
  speedScale:        [[0.8, 1.2],  [0.9, 1],     [1.02, 1.1]],
  lockToLockTime:    [[1.4, 2.2],  [1.1, 1.5],   [0.8, 1]],
  hotEntryThreshold: [[150, 200],  [200, 240],   [230, 250]],
  apexLiftThreshold: [[150, 200],  [200, 240],   [230, 250]],
};

/** A driver such as the game rolls when it has no `aidriver.adr`. */
export function standInDriver(strength: Strength, random: () => number): DriverProfile {
  const driver = { ...DEFAULT_DRIVER, overSpeedPedal: 0.8 };
  for (const [field, ranges] of Object.entries(STAND_IN_RANGES)) {
    const [least, most] = ranges[RACE_STRENGTHS.indexOf(strength)];
    driver[field as keyof typeof STAND_IN_RANGES] = mix(least, most, random());
  }
  for (const field of ['decisionTicks', 'hotEntryThreshold', 'apexLiftThreshold'] as const)
    driver[field] = Math.floor(driver[field]);
  return driver;
}

/** A record of `aidriver.adr`. `row` is the slot's, plus 8 when reversed; without one, the defaults stand for it. */
export function recordedDriver(record: Driver, row?: number): DriverProfile {
  const slot = row === undefined ? DEFAULT_DRIVER : record.tracks[row];
  const merged = { ...slot, ...record };
  const driver = { ...DEFAULT_DRIVER };
  for (const field of Object.keys(driver) as (keyof DriverProfile)[]) driver[field] = merged[field];
  driver.powerScale *= slot.powerScale;
  driver.spoilerScale *= slot.spoilerScale;
  return driver;
}

/** A car as its AI driver sets it up. */
export function tunedFor(driver: DriverProfile, parts: CarParts): CarParts {
  const { physics, setup } = parts;
  const tyreMetres = physics.rtyre_width * physics.rtyre_aspect * 0.00001 + physics.rtyre_rim * 0.0254;
  const first = (0.129575 * physics.redline * tyreMetres) / resolveSetup(physics, setup).finalDrive / 39;
  // The game's steps between the later gears are not known, so those of the set-up stand in.
  const later = ((first / setup.gears[0]) * DEFAULT_DRIVER.gearingSpeed) / driver.gearingSpeed;
  const grip = Math.max(1, driver.gripScale);
  return {
    ...parts,
    physics: {
      ...physics,
      mass: driver.mass > 100 ? driver.mass : physics.mass,
      fgrip_scale: grip * physics.fgrip_scale,
      rgrip_scale: grip * physics.rgrip_scale,
    },
    setup: {
      ...setup,
      powerScale: driver.powerScale,
      frontSpoiler: driver.spoilerScale * setup.frontSpoiler,
      rearSpoiler: driver.spoilerScale * setup.rearSpoiler,
      gears: setup.gears.map((ratio, gear) => (gear === 0 ? first : later * ratio)),
    },
  };
}
