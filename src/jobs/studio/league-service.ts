// What the studio's pages for drivers, leagues and laps ask of a game folder.
import type { NamedFile } from '../../base/files.ts';
import { type TrackChoice, readRoster } from '../../install/drivers/roster.ts';
import { type Game, expectViper } from '../../install/game.ts';
import { compareWithLeague } from '../../install/league/compare.ts';
import { readGameSetup } from '../../install/league/setup.ts';
import { type LapTimeRequest, fitLapTimes } from '../drivers/lap-times.ts';
import { topTensOfSlot } from '../laps/top-tens.ts';

export function leagueService(open: () => Promise<Game>) {
  const openViper = async () => expectViper(await open());
  return {
    roster: async (choice: TrackChoice) => readRoster(await openViper(), choice),
    fitLapTimes: async (request: LapTimeRequest) => fitLapTimes(await openViper(), request),
    topTens: async (slot: string) => topTensOfSlot(await openViper(), slot),
    gameSetup: async () => readGameSetup(await openViper()),
    compareWithLeague: async (_: undefined, files: NamedFile[]) =>
      compareWithLeague(await openViper(), files),
  };
}

export type LeagueService = ReturnType<typeof leagueService>;
