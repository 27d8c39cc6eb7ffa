// Finds the lap time and the power with which each driver of a field really laps a track in a wanted time.
// The game only eases a driver off by about a quarter, and not at all in slow corners, so power does the rest.
// A driver that is too slow even so gets a higher pace, while its lap times hold it back on the other tracks.
import { sumBy } from '../../base/collections.ts';
import type { NamedFile } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import type { Strength } from '../../engine/race/driver-profile.ts';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { type Driver, type Drivers, driversFormat } from '../../formats/viper/drivers.ts';
import { clamp } from '../../geometry/scalar.ts';
import { median, rangeOf, smallest } from '../../geometry/series.ts';
import { type DriverChange, changeDrivers, driversOfGroup } from '../../install/drivers/edit.ts';
import { driverSettings, readSetting } from '../../install/drivers/settings.ts';
import { DRIVERS_MEMBER, rowsOf } from '../../install/mods/ai-data.ts';
import type { GameData } from '../race/game-data.ts';
import { prepareRace } from '../race/prepare.ts';
import { type CarResult, resultOf } from '../race/race-track.ts';

const MOST_RACES = 10;

/** A share of the laps. Mistakes and traffic spoil a few in any race. */
const ENOUGH_ON_TIME = 0.8;

/** Lap time goes with about the fourth root of power. */
const POWER_EXPONENT = 4;

/** More than this, in all, makes a car harder to drive than it makes it quick. */
const MOST_POWER = 2;

/** In per cent: the most that the game gives a hard driver of its own making. */
const MOST_PACE = 110;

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

const toleranceOf = ({ lapTime, within }: Goal) => Math.max(within / 2, 0.015 * lapTime);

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
  const onTime = sumBy(carsOf.flat(), ({ lapSeconds }) => lapSeconds.slice(1).filter(isOnTime).length);
  const rehearsal: Rehearsal = {
    changes,
    bestLaps: bests,
    laps: { all: (laps - 1) * bests.length, onTime },
    isMet: isOnTime(median(bests)) && rangeOf(bests) <= goal.within,
    caveat,
  };
  const miss = sumBy(bests, (seconds) => Math.min(Math.abs(seconds - goal.lapTime), goal.lapTime));
  return { rehearsal, cars: carsOf.map(([car]) => car), score: rehearsal.isMet ? onTime : -miss };
}

const leftRoad = ({ offRoadMetres, wallHits, resets }: CarResult) => offRoadMetres + wallHits + resets > 0;

/** By how much to multiply a driver's power after this race. */
function powerFactor(car: CarResult, change: Change, goal: Goal) {
  const { lapSeconds } = car;
  const best = smallest(lapSeconds);
  const factor = clamp((best / change.lapTime) ** POWER_EXPONENT, 0.5, 1.5);
  const isOff = (seconds: number) => Math.abs(seconds - change.lapTime) > goal.within / 4;
  if (!isOff(best) && !lapSeconds.slice(1).some(isOff)) return 1;
  // A driver that leaves the road is quicker with less power.
  if (leftRoad(car)) return Math.min(factor, 0.8);
  if (!isOff(best)) return 1;
  return factor > 1 ? Math.max(factor, 1.1) : Math.min(factor, 0.95);
}

/** Moves one driver's settings after each race: further while it keeps going one way, and less once it has overshot. */
function tunerFor(record: Driver, first: Change, goal: Goal) {
  const [least, most] = driverSettings.trackPower.range;
  const ceiling = clamp((100 * MOST_POWER) / record.powerScale || most, least, most);
  let [gain, lastDirection] = [1, 0];
  return (change: Change, car: CarResult): Change => {
    const factor = powerFactor(car, change, goal);
    const slowness = smallest(car.lapSeconds) / change.lapTime;
    const pace = readSetting(record, 'pace', 0);
    const mostPace = leftRoad(car) || pace < 100 ? 100 : MOST_PACE;
    const isSlow = slowness > 1 + goal.within / 4 / goal.lapTime;
    if (isSlow && pace < mostPace && change.trackPower >= first.trackPower) {
      const wanted = Math.ceil(pace * slowness ** 2 + 1);
      return { ...change, pace: clamp(wanted, driverSettings.pace.range[0], mostPace), keepsLapTimes: true };
    }
    const direction = Math.sign(factor - 1);
    if (direction * lastDirection !== 0) gain *= direction === lastDirection ? 1.3 : 0.4;
    lastDirection = direction;
    const wanted = change.trackPower * clamp(factor ** gain, 0.4, 1.5);
    return { ...change, trackPower: Number(clamp(wanted, least, ceiling).toFixed(1)) };
  };
}

/** The best of a few races. It leaves the last one's settings in `data`. */
export function rehearse(track: NamedFile, data: Data, goal: Goal, reporter: Reporter): Rehearsal {
  const records = driversOfGroup(data.drivers, goal.strength);
  let changes = firstChanges(data, goal);
  // What stays as the game has it is no change, and must not reach a league's pack as one.
  const row = rowsOf(data.row)[goal.reverse ? 1 : 0];
  const before = records.map((record) => ({
    trackPower: readSetting(record, 'trackPower', row),
    consistency: readSetting(record, 'consistency', row),
  }));
  const withoutUnchanged = ({ trackPower, consistency, ...rest }: DriverChange): DriverChange => {
    const old = before[rest.number ?? 0];
    return {
      ...rest,
      ...(trackPower !== old.trackPower && { trackPower }),
      ...(consistency !== old.consistency && { consistency }),
    };
  };
  const tuners = changes.map((change) => tunerFor(records[change.number], change, goal));
  let best: ReturnType<typeof raceWith> | undefined;
  for (let count = 1; ; count++) {
    reporter.step(`Rehearsing the ${goal.strength} drivers, race ${count}`);
    const latest = raceWith(track, data, goal, changes);
    if (!best || latest.score > best.score) best = latest;
    const next = changes.map((change, index) => tuners[index](change, latest.cars[index]));
    const { isMet, laps } = best.rehearsal;
    const isSettled = JSON.stringify(next) === JSON.stringify(changes);
    if ((isMet && laps.onTime >= ENOUGH_ON_TIME * laps.all) || isSettled || count === MOST_RACES)
      return { ...best.rehearsal, changes: best.rehearsal.changes.map(withoutUnchanged) };
    changes = next;
  }
}
