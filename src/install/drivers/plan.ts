import { PaddockError } from '../../base/error.ts';
import { groupBy } from '../../base/collections.ts';
import type { Remark } from '../../base/reporter.ts';
import { validated } from '../../base/validation.ts';
import { formatSome, camelToWords } from '../../base/words.ts';
import type { Game } from '../game.ts';
import { editsInForce } from '../history.ts';
import { slotNamed } from '../mods/slots.ts';
import { renamingSteps } from '../options/drivers.ts';
import type { Plan, Step } from '../plan.ts';
import { type DriverChange, type DriversEdit, driverChange, driversOfGroup, trackIn } from './edit.ts';
import { readDriverRecords, rowOfSlot } from './roster.ts';
import { isPerTrack, settingsIn } from './settings.ts';

export const whoIs = ({ group, number }: DriverChange): string =>
  number === undefined ? group : `${group}:${number}`;

/** The changes to records, by slot. Those for every track come first, under `undefined`. */
export function changesBySlot(
  changes: readonly DriverChange[],
): [string | undefined, DriversEdit['changes']][] {
  const part = (change: DriverChange, track: string | undefined) => {
    const { group, number, reverse, keepsLapTimes } = change;
    const values = settingsIn(change).filter(
      ([name]) => (isPerTrack(name) ? change.track : undefined) === track,
    );
    const own = {
      group,
      number,
      ...(track ? { reverse } : { keepsLapTimes }),
      ...Object.fromEntries(values),
    };
    return values.length > 0 ? [{ track, own }] : [];
  };
  const parts = [
    ...changes.flatMap((change) => part(change, undefined)),
    ...changes.flatMap((change) => (change.track ? part(change, change.track) : [])),
  ];
  return [...groupBy(parts, ({ track }) => track)].map(([track, some]) => [
    track,
    some.map(({ own }) => own),
  ]);
}

const settingsSetBy = (changes: readonly DriverChange[]) => [
  ...new Set(changes.flatMap((change) => settingsIn(change).map(([name]) => camelToWords(name)))),
];

async function recordSteps(game: Game, changes: readonly DriverChange[], context: Context): Promise<Step[]> {
  const parts = changesBySlot(changes);
  if (parts.length === 0) return [];
  const { path, drivers } = await readDriverRecords(game);
  const absent = changes.find(({ group, number = 0 }) => number >= driversOfGroup(drivers, group).length);
  if (absent) throw new PaddockError(`The game has no driver ${whoIs(absent)}.`, { code: 'driver/unknown' });
  const edits = [
    ...(await editsInForce(game, path, context.undoes)),
    ...(context.earlier ?? []).flatMap((step) => (step.action === 'edit' ? [step.edit] : [])),
  ];
  const steps: Step[] = [];
  for (const [slot, own] of parts) {
    const row = slot === undefined ? undefined : await rowOfSlot(game, slotNamed(slot));
    const track = row === undefined ? undefined : { row, seconds: trackIn(edits, row) };
    const why = `${formatSome(settingsSetBy(own))}${slot ? ` for ${slot}` : ''}`;
    steps.push({ action: 'edit', path, edit: { kind: 'set-drivers', changes: own, track }, why });
  }
  return steps;
}

/** What else the plan does first. */
interface Context {
  undoes?: readonly number[];
  earlier?: readonly Step[];
}

export async function driverSteps(
  game: Game,
  changes: readonly DriverChange[],
  warnings: Remark[],
  context: Context = {},
): Promise<Step[]> {
  const renames = changes.flatMap(({ group, number, name }) =>
    name === undefined || number === undefined ? [] : [{ group, number, name }],
  );
  return [
    ...(renames.length > 0 ? await renamingSteps(game, renames, warnings) : []),
    ...(await recordSteps(game, changes, context)),
  ];
}

/** Changes AI drivers, and no other bytes but their lap times, which follow their pace and power. */
export async function planDrivers(game: Game, given: readonly DriverChange[]): Promise<Plan> {
  const changes = given.map((change) => validated(change, driverChange));
  const warnings: Remark[] = [];
  const steps = await driverSteps(game, changes, warnings);
  const what = [...(changes.some(({ name }) => name) ? ['name'] : []), ...settingsSetBy(changes)];
  const title = `Set ${formatSome(what)} of ${formatSome([...new Set(changes.map(whoIs))], 3)}`;
  const notes = changes.some(({ pace, power, keepsLapTimes }) => (pace ?? power) && !keepsLapTimes)
    ? [{ code: 'drivers/lap-times-follow', text: 'Their lap times on every track change in step.' }]
    : [];
  return { title, name: 'drivers', kind: 'drivers', steps, notes, warnings };
}
