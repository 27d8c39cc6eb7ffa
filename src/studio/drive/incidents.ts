import type { NamedFile } from '../../base/files.ts';
import type { RaceSettings } from '../../jobs/race/prepare.ts';
import type { RaceResult } from '../../jobs/race/race-track.ts';
import { sharedArchives } from '../library/entries.ts';
import { connect } from '../work/connect.ts';
import type { Garage } from './drive.worker.ts';

/** A worker of its own, so that a test drive never waits behind it. */
const worker = connect<Garage>('drive');

/** Races as `paddock race` does, with nothing on show. */
export const raceIncidents = async (track: NamedFile, settings: RaceSettings = {}): Promise<RaceResult> =>
  worker.race(track, settings, await sharedArchives());
