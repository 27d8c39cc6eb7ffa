// What the engine reads of an AI driver, in a player's words and units (docs/formats/viper-racing-ai.md).
import * as z from 'zod';
import { capitalised, camelToWords } from '../../base/words.ts';
import { KILOGRAMS_PER_POUND } from '../../engine/objects.ts';
import { TICK } from '../../engine/physics/constants.ts';
import type { Driver } from '../../formats/viper/drivers.ts';

type TrackRow = Driver['tracks'][number];
type NumberField<T> = { [Key in keyof T]-?: T[Key] extends number ? Key : never }[keyof T];

interface Unit {
  unit: string;
  shown(stored: number): number;
  stored(shown: number): number;
}

const scaled = (unit: string, factor = 1): Unit => ({
  unit,
  shown: (stored) => stored * factor,
  stored: (shown) => shown / factor,
});

const percent = scaled('%', 100);
const seconds = scaled('s');

/** The game rolls 0 to 254, and the mood is set when the roll is above the stored threshold. */
const chance: Unit = {
  unit: '%',
  shown: (threshold) => (100 * Math.max(0, 254 - threshold)) / 255,
  stored: (share) => Math.max(0, Math.round(254 - (255 * share) / 100)),
};

const ticks: Unit = {
  unit: 'ms',
  shown: (count) => 1000 * TICK * Math.max(1, count),
  stored: (milliseconds) => Math.round(milliseconds / 1000 / TICK),
};

export type Setting = Unit & { about: string; range: readonly [least: number, most: number] } & (
    { field: NumberField<Driver> } | { trackField: NumberField<TrackRow> }
  );

// prettier-ignore
const table = {
  pace:           { field: 'speedScale',        ...percent, range: [30, 150],  about: "how fast it aims to go, as a share of the racing line's speeds" },
  power:          { field: 'powerScale',        ...percent, range: [10, 300],  about: "its share of the car's power" },
  consistency:    { trackField: 'lapTimeSpread', ...seconds, range: [0, 10],   about: 'how far its lap time varies, either way' },
  lateBraking:    { field: 'hotEntryThreshold', ...chance,  range: [0, 100],   about: 'how much of the time it brakes too late' },
  lifting:        { field: 'apexLiftThreshold', ...chance,  range: [0, 100],   about: 'how much of the time it lifts before an apex' },
  reaction:       { field: 'decisionTicks',     ...ticks,   range: [16, 160],  about: 'the time between its decisions, in steps of 16' },
  grip:           { field: 'gripScale',         ...percent, range: [100, 200], about: "its share of the tyres' grip" },
  downforce:      { field: 'spoilerScale',      ...percent, range: [0, 300],   about: "its share of the set-up's spoilers" },
  mass:           { field: 'mass', ...scaled('kg', KILOGRAMS_PER_POUND), range: [0, 7000], about: "replaces the car's mass; under 46 leaves it" },
  throttle:       { field: 'throttleScale',     ...percent, range: [50, 400],  about: 'how hard it presses the throttle; above 104 it never really lifts' },
  braking:        { field: 'overSpeedPedal',    ...percent, range: [0, 100],   about: 'how hard it first brakes when too fast' },
  brakeRelease:   { field: 'brakeReleaseLag',   ...percent, range: [0, 99],    about: 'how slowly it lets go of the brake; under 80 counts as 80' },
  steeringTime:   { field: 'lockToLockTime', ...scaled('s', 0.5), range: [0.1, 3], about: 'from lock to lock, at the quickest reaction' },
  steering:       { trackField: 'steeringGain', ...percent, range: [20, 300],  about: 'how sharply it turns toward its target' },
  gearing:        { trackField: 'gearingSpeed', ...scaled('mph'), range: [60, 300], about: 'roughly the speed that its gears are chosen for' },
  bumpTolerance:  { field: 'bumpImpulse',       ...percent, range: [10, 1000], about: 'how hard a hit must be to unsettle it' },
  bumpTime:       { field: 'tractionLossTime',  ...seconds, range: [0, 10],    about: 'without traction control after such a hit' },
  crashTolerance: { field: 'crashImpulse',      ...percent, range: [10, 1000], about: 'how hard a hit must be to stun it' },
  crashTime:      { field: 'aftershockTime',    ...seconds, range: [0, 10],    about: 'stunned after such a hit' },
  recovery:       { field: 'recoveryTime',      ...seconds, range: [0, 10],    about: 'added to its wait when stuck or scared' },
  trackPower:     { trackField: 'powerScale',   ...percent, range: [2, 400],   about: 'multiplies its power on one track' },
  trackDownforce: { trackField: 'spoilerScale', ...percent, range: [0, 300],   about: 'multiplies its downforce on one track' },
  lapTime:        { trackField: 'targetLapTime', ...seconds, range: [5, 3600], about: 'it eases off when ahead of this' },
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof table;
export type DriverSettings = Partial<Record<SettingName, number>>;

export const driverSettings: Record<SettingName, Setting> = table;
export const settingNames = Object.keys(table) as SettingName[];

export const settingsShape = Object.fromEntries(
  Object.entries(driverSettings).map(([name, { range }]) => [
    name,
    z.number().min(range[0]).max(range[1]).optional(),
  ]),
) as Record<SettingName, z.ZodOptional<z.ZodNumber>>;

export const settingLabel = (name: SettingName): string => capitalised(camelToWords(name));

export const isPerTrack = (name: SettingName): boolean => 'trackField' in driverSettings[name];

/** The settings that have a value, in the table's order. */
export const settingsIn = (values: DriverSettings): [SettingName, number][] =>
  settingNames.flatMap((name) => (values[name] === undefined ? [] : [[name, values[name]]]));

/** Rounded to hundredths, which hides the error of a stored float. */
export function readSetting(driver: Driver, name: SettingName, row: number): number {
  const setting = driverSettings[name];
  const stored = 'field' in setting ? driver[setting.field] : driver.tracks[row][setting.trackField];
  return Math.round(100 * setting.shown(stored)) / 100;
}

export function writeSetting(
  driver: Driver,
  name: SettingName,
  value: number,
  rows: readonly number[],
): void {
  const setting = driverSettings[name];
  if ('field' in setting) driver[setting.field] = setting.stored(value);
  else for (const row of rows) driver.tracks[row][setting.trackField] = setting.stored(value);
}
