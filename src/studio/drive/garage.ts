import type { NamedFile } from '../../base/files.ts';
import { sharedArchives } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { connect } from '../work/connect.ts';
import type { Garage } from './drive.worker.ts';

export const garage = connect<Garage>('drive');

/** What it takes to show a car on a track. */
export async function fetchOuting(track: NamedFile, entry: Entry) {
  const [file, shared] = await Promise.all([entry.read(), sharedArchives()]);
  const [course, car] = await Promise.all([garage.openCourse(track), garage.showCar(file, shared)]);
  return { course, car, file, shared };
}
