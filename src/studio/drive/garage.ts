import type { NamedFile } from '../../base/files.ts';
import { PRIMARY_CAR } from '../../engine/car-members.ts';
import { DRIVERS_FILE, DRIVERS_MEMBER } from '../../install/mods/ai-data.ts';
import { gameEntry, sharedArchives } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { connect } from '../work/connect.ts';
import type { Garage } from './drive.worker.ts';

export const garage = connect<Garage>('drive');

export const gameViper = () => gameEntry(`${PRIMARY_CAR}.car`);

/** Those that `paddock race --game` reads. */
export function raceFiles(): Promise<NamedFile[]> {
  const found = [gameViper(), ...['common.res', DRIVERS_FILE, DRIVERS_MEMBER].map(gameEntry)];
  return Promise.all(found.flatMap((entry) => entry?.read() ?? []));
}

/** What it takes to show a car on a track. */
export async function fetchOuting(track: NamedFile, entry: Entry) {
  const [file, shared] = await Promise.all([entry.read(), sharedArchives()]);
  const [course, car] = await Promise.all([garage.openCourse(track), garage.showCar(file, shared)]);
  return { course, car, file, shared };
}
