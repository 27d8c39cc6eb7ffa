import { formatLapTime } from '../../base/lap-time.ts';
import type { Reporter } from '../../base/reporter.ts';
import { planDrivers } from '../../install/drivers/plan.ts';
import { type TrackChoice, readRoster, selectDrivers } from '../../install/drivers/roster.ts';
import { type DriverSettings, settingsIn } from '../../install/drivers/settings.ts';
import type { Game } from '../../install/game.ts';
import type { Plan } from '../../install/plan.ts';
import { fitLapTimes } from './lap-times.ts';

export type DriversRequest = DriverSettings & TrackChoice & { name?: string; within?: number };

/** Changes the drivers that `who` names. A lap time is rehearsed, with the other settings already made. */
export async function planDriversRequest(
  game: Game,
  who: string,
  request: DriversRequest,
  reporter: Reporter,
): Promise<Plan> {
  const { name, lapTime, within, reverse } = request;
  const roster = await readRoster(game, request);
  const { track } = roster;
  const drivers = selectDrivers(roster, who);
  const values = Object.fromEntries(settingsIn({ ...request, lapTime: undefined }));
  const isSet = name !== undefined || Object.keys(values).length > 0;
  const pending = isSet ? drivers.map((each) => ({ ...each, name, track, reverse, ...values })) : [];
  if (lapTime === undefined || !track) return planDrivers(game, pending);
  const fit = await fitLapTimes(game, { drivers, track, reverse, lapTime, within, pending }, reporter);
  const planned = await planDrivers(game, [...pending, ...fit.changes]);
  const title = `Have ${who === 'all' ? 'the field' : who} lap ${track}${reverse ? ', reversed,' : ''} in ${formatLapTime(lapTime)}`;
  return { ...planned, title, notes: [...(planned.notes ?? []), ...fit.notes] };
}
