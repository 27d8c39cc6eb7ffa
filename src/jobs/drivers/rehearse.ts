// Finds the lap time and the power with which each driver of a field really laps a track in a wanted time.
// The game only eases a driver off by about a quarter, and not at all in slow corners, so power does the rest.
import { sumOver } from '../../base/collections.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import type { Strength } from '../../engine/race/driver-profile.ts';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { type Drivers, driversFormat } from '../../formats/viper/drivers.ts';
import { clamp } from '../../geometry/scalar.ts';
import { rangeOf, smallest } from '../../geometry/series.ts';
import { type DriverChange, changeDrivers, driversOfGroup } from '../../install/drivers/edit.ts';
import { driverSettings, readSetting } from '../../install/drivers/settings.ts';
import { DRIVERS_MEMBER, rowsOf } from '../../install/mods/ai-data.ts';
import type { GameData } from '../race/game-data.ts';
import { prepareRace } from '../race/prepare.ts';
import { type CarResult, resultOf } from '../race/race-track.ts';

const MOST_RACES = 10;

/** Lap time goes with about the fourth root of power. */
const POWER_EXPONENT = 4;

/** More than this, in all, makes a car harder to drive than it makes it quick. */
const MOST_POWER = 2;

export interface Goal {
  strength: Strength;
  /** The drivers to change. The others race as they are. */
  numbers: readonly number[];
  lapTime: number;
  within: number;
  reverse?: boolean;
}

export interface Rehearsal {
  /** For each of the goal's drivers. */
  changes: DriverChange[];
  /** The quickest lap of each of their cars; infinite for one that finished none. */
  bestLaps: number[];
  /** Their laps after the first, and how many of those were on time. */
  laps: { all: number; onTime: number };
  isMet: boolean;
  caveat: string;
}

type Data = GameData & { drivers: Drivers; row: number };
type Change = DriverChange & { number: number; lapTime: number; trackPower: number };

const toleranceOf = ({ lapTime, within }: Goal) => Math.max(within / 2, lapTime / 100);

/** The drivers keep their order. Half of the gap lies between them, and the rest is left for chance. */
function firstChanges({ drivers, row: slotRow }: Data, goal: Goal): Change[] {
  const { strength: group, numbers, lapTime, within, reverse } = goal;
  const records = driversOfGroup(drivers, group);
  const now = (number: number, name: 'lapTime' | 'consistency' | 'trackPower') =>
    readSetting(records[number], name, rowsOf(slotRow)[reverse ? 1 : 0]) || 0;
  const order = numbers.toSorted((a, b) => now(a, 'lapTime') - now(b, 'lapTime'));
  return numbers.map((number) => {
    const place = order.length > 1 ? order.indexOf(number) / (order.length - 1) - 0.5 : 0;
    return {
      group,
      number,
      reverse,
      lapTime: Number((lapTime + (place * within) / 2).toFixed(2)),
      consistency: Number(clamp(now(number, 'consistency'), 0, within / 8).toFixed(2)),
      trackPower: clamp(now(number, 'trackPower'), ...driverSettings.trackPower.range),
    };
  });
}

/** The race that `paddock race` runs when it is given only a strength. */
function raceWith(track: NamedFile, data: Data, goal: Goal, changes: Change[]) {
  changeDrivers(data.drivers, changes, data.row);
  // The file rounds each value, and the least difference gives another race.
  const drivers = driversFormat.fromMember(driversFormat.toMember(DRIVERS_MEMBER, data.drivers));
  const prepared = prepareRace(
    track,
    { strength: goal.strength, reverse: goal.reverse },
    { ...data, drivers },
  );
  while (!prepared.race.isOver) prepared.race.step();
  const { cars, caveat, laps } = resultOf(prepared);
  const count = driversOfGroup(data.drivers, goal.strength).length;
  const carsOf = changes.map(({ number }) => cars.filter((_, car) => (car % AI_DRIVERS) % count === number));

  const isOnTime = (seconds: number) => Math.abs(seconds - goal.lapTime) <= toleranceOf(goal);
  const bests = carsOf.flat().map(({ lapSeconds }) => smallest(lapSeconds));
  const onTime = sumOver(carsOf.flat(), ({ lapSeconds }) => lapSeconds.slice(1).filter(isOnTime).length);
  const rehearsal: Rehearsal = {
    changes,
    bestLaps: bests,
    laps: { all: (laps - 1) * bests.length, onTime },
    isMet: bests.every(isOnTime) && rangeOf(bests) <= goal.within,
    caveat,
  };
  const miss = sumOver(bests, (seconds) => Math.min(Math.abs(seconds - goal.lapTime), goal.lapTime));
  return { rehearsal, cars: carsOf.map(([car]) => car), score: rehearsal.isMet ? onTime : -miss };
}

/** By how much to multiply a driver's power after this race. */
function powerFactor({ lapSeconds, offRoadMetres, wallHits, resets }: CarResult, change: Change, goal: Goal) {
  const best = smallest(lapSeconds);
  const factor = clamp((best / change.lapTime) ** POWER_EXPONENT, 0.5, 1.5);
  const isOff = (seconds: number) => Math.abs(seconds - change.lapTime) > goal.within / 4;
  if (!isOff(best) && !lapSeconds.slice(1).some(isOff)) return 1;
  // A driver that leaves the road is quicker with less power.
  if (offRoadMetres + wallHits + resets > 0) return Math.min(factor, 0.8);
  if (!isOff(best)) return 1;
  return factor > 1 ? Math.max(factor, 1.1) : Math.min(factor, 0.95);
}

/** The best of a few races. It leaves the last one's settings in `data`. */
export function rehearse(track: NamedFile, data: Data, goal: Goal, reporter: Reporter): Rehearsal {
  const records = driversOfGroup(data.drivers, goal.strength);
  const [least, most] = driverSettings.trackPower.range;
  let changes = firstChanges(data, goal);
  // How hard each driver's power is moved: more while it keeps going one way, and less once it has overshot.
  const moves = changes.map(() => ({ gain: 1, direction: 0 }));
  let best: ReturnType<typeof raceWith> | undefined;
  for (let count = 1; ; count++) {
    reporter.step(`Rehearsing the ${goal.strength} drivers, race ${count}`);
    const latest = raceWith(track, data, goal, changes);
    if (!best || latest.score > best.score) best = latest;
    const next = changes.map((change, index) => {
      const ceiling = clamp((100 * MOST_POWER) / records[change.number].powerScale || most, least, most);
      const [move, factor] = [moves[index], powerFactor(latest.cars[index], change, goal)];
      const direction = Math.sign(factor - 1);
      if (direction * move.direction !== 0) move.gain *= direction === move.direction ? 1.5 : 0.4;
      move.direction = direction;
      const wanted = change.trackPower * clamp(factor ** move.gain, 0.4, 1.5);
      return { ...change, trackPower: Number(clamp(wanted, least, ceiling).toFixed(1)) };
    });
    const { isMet, laps } = best.rehearsal;
    const isSettled = next.every(({ trackPower }, index) => trackPower === changes[index].trackPower);
    if ((isMet && laps.onTime >= 0.85 * laps.all) || isSettled || count === MOST_RACES) return best.rehearsal;
    changes = next;
  }
}
