// Changes to AI drivers, as a league pack and the journal store them.
import * as z from 'zod';
import { type Driver, type Drivers } from '../../formats/viper/drivers.ts';
import { readDrivers, rowsOf, withDrivers } from '../mods/ai-data.ts';
import { type LapTimes, lapTimes, slotRowNumber, standInDrivers } from '../mods/lap-times.ts';
import { slots } from '../mods/slots.ts';
import { settingsIn, settingsShape, writeSetting } from './settings.ts';

/** In the order of `aidriver.adr`, and as the language files spell them but for letter case. */
// prettier-ignore
export const DRIVER_GROUPS = ['easy', 'intermediate', 'hard', 'career1', 'career2', 'career3', 'career4', 'career5'] as const;
export type DriverGroup = (typeof DRIVER_GROUPS)[number];

const recordChange = z.strictObject({
  group: z.enum(DRIVER_GROUPS),
  /** From 0. The whole group when absent. */
  number: z.int().min(0).max(15).optional(),
  /** With a track, the settings are for its reversed races. */
  reverse: z.boolean().optional(),
  /** Lap times otherwise follow a change of pace or power. */
  keepsLapTimes: z.boolean().optional(),
  ...settingsShape,
});
type RecordChange = z.infer<typeof recordChange>;

export const driverChange = recordChange
  .extend({
    name: z.string().optional(),
    /** A slot. Without one, a setting that is kept for each track is set for all. */
    track: z.enum(slots.map(({ id }) => id)).optional(),
  })
  .refine(({ name, number }) => name === undefined || number !== undefined, 'A name is for one driver')
  .refine(({ lapTime, track }) => lapTime === undefined || track, 'A lap time is for one track');
export type DriverChange = z.infer<typeof driverChange>;

export const driversEdit = z.object({
  changes: z.array(recordChange),
  /** The slot, and the track in it as `set-lap-times` knows it; null for one that Paddock did not put there. */
  track: z.object({ row: slotRowNumber, seconds: lapTimes.shape.seconds.nullable() }).optional(),
});
export type DriversEdit = z.infer<typeof driversEdit>;

type AnyEdit = { kind: string };

export const isDriversEdit = <Edit extends AnyEdit>(edit: Edit): edit is Edit & DriversEdit =>
  edit.kind === 'set-drivers';

/** The track that the last of these edits to do so has put in a row. */
export function trackIn(edits: readonly AnyEdit[], row: number): LapTimes['seconds'] | null {
  const times = edits.filter(({ kind }) => kind === 'set-lap-times') as (AnyEdit & LapTimes)[];
  return times.findLast((each) => each.row === row)?.seconds ?? null;
}

/** What was set for one track lies idle while another is in its slot. */
export const isForAbsentTrack = (edit: AnyEdit, all: readonly AnyEdit[]): boolean =>
  isDriversEdit(edit) && !!edit.track && String(edit.track.seconds) !== String(trackIn(all, edit.track.row));

export function driversOfGroup({ groups }: Drivers, group: DriverGroup): Driver[] {
  const { drivers, driverCount } = groups[DRIVER_GROUPS.indexOf(group)];
  return drivers.slice(0, Math.max(0, driverCount));
}

/** The records that a change is for, each with its number. */
export const driversMeant = (drivers: Drivers, { group, number }: RecordChange) =>
  [...driversOfGroup(drivers, group).entries()].filter(([each]) => (number ?? each) === each);

/** A driver's rows for the races on one slot in one direction or, without a slot, for all. */
export const rowsMeant = ({ tracks }: Driver, slotRow?: number, reverse?: boolean): number[] =>
  slotRow === undefined ? [...tracks.keys()] : [rowsOf(slotRow)[reverse ? 1 : 0]];

/** Proportional to a driver's lap time. Top speed goes with the cube root of power, up to what the line asks for. */
const lapFactor = ({ speedScale, powerScale }: Driver) =>
  1 / (speedScale * Math.cbrt(Math.min(1, powerScale)));

function changeDriver(driver: Driver, change: RecordChange, slotRow?: number): void {
  const rows = rowsMeant(driver, slotRow, change.reverse);
  const before = lapFactor(driver);
  for (const [name, value] of settingsIn(change)) writeSetting(driver, name, value, rows);
  // The old lap times would hold a quicker driver back, and flatter a slower one in the results.
  const ratio = lapFactor(driver) / before;
  if (change.keepsLapTimes || !(ratio > 0 && Math.abs(ratio - 1) > 1e-6 && Number.isFinite(ratio))) return;
  for (const track of driver.tracks) if (track.targetLapTime > 0) track.targetLapTime *= ratio;
}

/** Changes `drivers` in place. */
export function changeDrivers(drivers: Drivers, changes: readonly RecordChange[], slotRow?: number): void {
  for (const change of changes)
    for (const [, driver] of driversMeant(drivers, change)) changeDriver(driver, change, slotRow);
}

/** `drivers.res` or a loose `aidriver.adr`, changed. */
export function withDriversEdit(file: Uint8Array, { changes, track }: DriversEdit): Uint8Array {
  const drivers = readDrivers(file) ?? standInDrivers();
  changeDrivers(drivers, changes, track?.row);
  return withDrivers(file, drivers);
}
