// "Make the field lap this track in about 1:30, within 2 s of each other."
import * as z from 'zod';
import { action, advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { type Remark, type Reporter, silent } from '../../base/reporter.ts';
import { validated } from '../../base/validation.ts';
import { GAP_SECONDS, LAP_SECONDS, formatLapTime } from '../../base/lap-time.ts';
import { formatSome } from '../../base/words.ts';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { RACE_STRENGTHS } from '../../engine/race/driver-profile.ts';
import { largest, smallest } from '../../geometry/series.ts';
import { type DriverChange, changeDrivers, driversOfGroup } from '../../install/drivers/edit.ts';
import { changesBySlot, whoIs } from '../../install/drivers/plan.ts';
import { type Selection, isSelected, readDriverRecords, rowOfSlot } from '../../install/drivers/roster.ts';
import { type Game, locate } from '../../install/game.ts';
import { slotFile, slotNamed } from '../../install/mods/slots.ts';
import { readGameData } from '../race/game-data.ts';
import { type Goal, type Rehearsal, rehearse } from './rehearse.ts';

export interface LapTimeRequest {
  /** Only those of a single race's strengths count. */
  drivers: readonly Selection[];
  /** A slot. */
  track: string;
  reverse?: boolean;
  /** In seconds. */
  lapTime: number;
  /** The most seconds between the quickest driver and the slowest. */
  within?: number;
  /** Other changes, which are to be made together with these. */
  pending?: readonly DriverChange[];
}

const times = z.object({
  lapTime: z.number().min(LAP_SECONDS.least).max(LAP_SECONDS.most),
  within: z.number().min(GAP_SECONDS.least).max(GAP_SECONDS.most).default(GAP_SECONDS.usual),
});

const rangeText = (laps: readonly number[]) =>
  [...new Set([smallest(laps), largest(laps)].map(formatLapTime))].join(' to ');

function notMet({ strength, lapTime, within }: Goal, { bestLaps }: Rehearsal, file: string): PaddockError {
  if (!bestLaps.every(Number.isFinite)) {
    return new PaddockError(`Not all of the ${strength} drivers can finish a lap of this track.`, {
      code: 'drivers/cannot-finish',
      file,
      remedy: advice`${action('race', { operand: file })} says why.`,
    });
  }
  const problem = `The ${strength} drivers cannot all lap in about ${formatLapTime(lapTime)}, within ${within} s`;
  return new PaddockError(`${problem}: the nearest that they came is ${rangeText(bestLaps)}.`, {
    code: 'drivers/lap-time-out-of-reach',
    file,
    remedy:
      largest(bestLaps) - lapTime > lapTime - smallest(bestLaps)
        ? advice`Allow more time or a wider ${option('within')}, or make them quicker with ${option('grip', 130)} and ${option('pace', 115)}.`
        : advice`Allow less time or a wider ${option('within')}, or make them slower with ${option('pace', 70)}.`,
  });
}

/** The changes with which AI drivers lap a track in a given time, in a simulated race. The error says how near they came. */
export async function fitLapTimes(
  game: Game,
  request: LapTimeRequest,
  reporter: Reporter = silent,
): Promise<{ changes: DriverChange[]; notes: Remark[] }> {
  const { lapTime, within } = validated(request, times);
  const slot = slotNamed(request.track);
  const path = await locate(game, slotFile(slot));
  const track = { name: slotFile(slot), bytes: await game.fs.read(path) };
  const { drivers } = await readDriverRecords(game);
  const data = { ...(await readGameData(game, track.name)), drivers, row: await rowOfSlot(game, slot) };
  for (const [id, changes] of changesBySlot(request.pending ?? []))
    if (id === undefined || id === slot.id) changeDrivers(drivers, changes, id ? data.row : undefined);

  const goals = RACE_STRENGTHS.flatMap((strength): Goal[] => {
    const numbers = [...driversOfGroup(drivers, strength).slice(0, AI_DRIVERS).keys()].filter((number) =>
      request.drivers.some((selection) => isSelected({ group: strength, number }, selection)),
    );
    return numbers.length > 0 ? [{ strength, numbers, lapTime, within, reverse: request.reverse }] : [];
  });
  if (goals.length === 0) {
    throw new PaddockError('Paddock rehearses only single races, and none of these drivers is in one.', {
      code: 'drivers/not-rehearsed',
      remedy: advice`Choose easy, intermediate or hard, or use ${option('pace')}.`,
    });
  }
  const rehearsals = goals.map((goal) => {
    const rehearsal = rehearse(track, data, goal, reporter);
    if (!rehearsal.isMet) throw notMet(goal, rehearsal, path);
    return rehearsal;
  });
  const notes = rehearsals.map(({ bestLaps, laps }, index) => ({
    code: 'drivers/rehearsed',
    text: `Best laps of the ${goals[index].strength} drivers: ${rangeText(bestLaps)}. Of ${laps.all} flying laps, ${laps.onTime} were on time.`,
  }));
  const quickened = rehearsals.flatMap(({ changes }) => changes.filter(({ pace }) => pace !== undefined));
  if (quickened.length > 0) {
    const text = `That takes a higher pace for ${formatSome(quickened.map(whoIs))}. Their lap times on other tracks stay.`;
    notes.push({ code: 'drivers/pace-raised', text });
  }
  return {
    changes: rehearsals.flatMap(({ changes }) => changes.map((change) => ({ ...change, track: slot.id }))),
    notes: [...notes, { code: 'drivers/simulated', text: rehearsals[0].caveat }],
  };
}
