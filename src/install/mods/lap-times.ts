// The game credits an unfinished AI lap at the driver's stored lap time, so each must be one that the driver can do.
import * as z from 'zod';
import { sumBy } from '../../base/collections.ts';
import { seededRandom } from '../../base/random.ts';
import { decode } from '../../binary/index.ts';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { scheduledSeconds } from '../../engine/line-query.ts';
import { RACE_STRENGTHS, standInDriver } from '../../engine/race/driver-profile.ts';
import { openTrack } from '../../engine/track-file.ts';
import type { Archive } from '../../formats/viper/archive.ts';
import { type Driver, type Drivers, driversFormat } from '../../formats/viper/drivers.ts';
import type { LineNode } from '../../formats/viper/line.ts';
import { median } from '../../geometry/series.ts';
import { activeIn, readDrivers, rowsOf, withDrivers } from './ai-data.ts';

/** Older tools write speeds that no car reaches, so a line counts for no more than these. */
const TOP_SPEED = 80;
const MOST_LATERAL_ACCELERATION = 15;

/** For steering, traffic and moods. From simulated races (docs/formats/viper-engine.md). */
const ALLOWANCE = { estimated: 1.2, rehearsed: 1.04 };

/** What the five career groups get when there are no drivers; the game's own choice is not known. */
const CAREER_STRENGTHS = ['easy', 'easy', 'intermediate', 'intermediate', 'hard'] as const;

export const slotRowNumber = z.int().min(0).max(7);

export const lapTimes = z.object({
  row: slotRowNumber,
  /** What the default driver can do in a race: forward, then reversed. */
  seconds: z.tuple([z.number().positive(), z.number().positive()]),
  /** Every driver gets the best that it can do, without the gaps that the slot had between them. */
  ownPace: z.boolean().optional(),
});
export type LapTimes = z.infer<typeof lapTimes>;

/** Other tools' schedules follow exactly from the speeds, or are blank. One from a driven lap only comes near them. */
function isRehearsed(nodes: readonly LineNode[]): boolean {
  const steps = nodes.slice(1).map((next, i) => {
    const { schedule, speed, segmentLength } = nodes[i];
    return ((next.schedule - schedule) * (speed + next.speed)) / (2 * segmentLength);
  });
  return (
    Math.abs(median(steps) - 1) < 0.15 &&
    steps.filter((step) => Math.abs(step - 1) > 0.005).length > steps.length / 10
  );
}

export function lineSeconds(track: Archive): LapTimes['seconds'] | undefined {
  const [forward, reversed = forward] = (['forward', 'reverse'] as const).map((line) => {
    const nodes = openTrack(track).get(line)?.nodes ?? [];
    const seconds = sumBy(nodes, ({ segmentLength, speed, curvature }) => {
      const most = Math.min(TOP_SPEED, Math.sqrt(MOST_LATERAL_ACCELERATION / Math.abs(curvature)));
      return segmentLength / Math.max(Math.min(speed, most), 1);
    });
    if (!(seconds > 0 && Number.isFinite(seconds))) return undefined;
    return isRehearsed(nodes)
      ? ALLOWANCE.rehearsed * scheduledSeconds({ nodes })
      : ALLOWANCE.estimated * seconds;
  });
  return forward && reversed ? [forward, reversed] : undefined;
}

/** A driver's lap as a multiple of the line's. Top speed goes with the cube root of power. */
function slowness({ speedScale, powerScale, tracks }: Driver, row: number): number {
  const scales = [speedScale, Math.cbrt(powerScale * tracks[row].powerScale)].filter((scale) => scale > 0);
  return 1 / Math.min(1, ...scales);
}

/** Such drivers as the game rolls when it has none. */
export function standInDrivers(): Drivers {
  const content = decode(driversFormat.layout, new Uint8Array(driversFormat.layout.leastSize));
  const random = seededRandom(1);
  [...RACE_STRENGTHS, ...CAREER_STRENGTHS].forEach((strength, index) => {
    const group = content.groups[index];
    group.driverCount = AI_DRIVERS;
    group.drivers = group.drivers.map((blank) => {
      const { gearingSpeed, targetLapTime, steeringGain, lapTimeSpread, ...own } = standInDriver(
        strength,
        random,
      );
      const row = {
        powerScale: 1,
        gearingSpeed,
        targetLapTime,
        spoilerScale: 1,
        steeringGain,
        lapTimeSpread,
      };
      return { ...blank, ...own, car: 'viper', tracks: blank.tracks.map(() => ({ ...row })) };
    });
  });
  return content;
}

/** `drivers.res` or a loose `aidriver.adr`, with times for a new track. The drivers keep their order. */
export function withLapTimes(file: Uint8Array, { row: slotRow, seconds, ownPace }: LapTimes): Uint8Array {
  const drivers = readDrivers(file) ?? standInDrivers();
  const active = activeIn(drivers);
  rowsOf(slotRow).forEach((row, direction) => {
    const quickest = Math.min(
      ...active.map(({ tracks }) => tracks[row].targetLapTime).filter((time) => time > 0),
    );
    for (const driver of active) {
      const track = driver.tracks[row];
      const old = track.targetLapTime;
      const behindQuickest = old > 0 && !ownPace ? old / quickest : 0;
      track.targetLapTime = seconds[direction] * Math.max(slowness(driver, row), behindQuickest);
      if (old > 0) track.lapTimeSpread *= track.targetLapTime / old;
    }
  });
  return withDrivers(file, drivers);
}

/** Whether the row has no times or, for an add-on, any that is far quicker than its line allows. */
export function hasWrongLapTimes(drivers: Drivers | undefined, times: LapTimes, isAddOn: boolean): boolean {
  return rowsOf(times.row).some((row, direction) => {
    // A driver that aims above the line's speeds may be quicker than it by as much.
    const stored = (drivers ? activeIn(drivers) : []).map(
      ({ tracks, speedScale }) => tracks[row].targetLapTime * Math.max(1, speedScale),
    );
    return (
      stored.every((time) => time <= 0) ||
      (isAddOn && stored.some((time) => ALLOWANCE.estimated * time < times.seconds[direction]))
    );
  });
}
