// What the Laps page has been given. It outlasts a visit to another page.
import { signal } from '@preact/signals';
import { type NamedFile, baseName, extensionOf, sameName } from '../../base/files.ts';
import type { LapChoice, Recording } from '../../jobs/laps/recorded-laps.ts';
import { addToLibrary, entries } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { isCar, isTrack } from '../library/kinds.ts';
import { connect } from '../work/connect.ts';
import type lapsWorker from './laps.worker.ts';

export const worker = connect<typeof lapsWorker>('laps');

export interface PickedLap extends Required<LapChoice> {
  file: NamedFile;
  recording: Recording;
}

export const files = signal<readonly NamedFile[]>([]);
/** One to chart, or two to compare. */
export const picked = signal<readonly PickedLap[]>([]);
/** Without one, a recording is on the library's file for its slot. */
export const chosenTrack = signal<Entry>();

export const isRecords = ({ name }: NamedFile) => extensionOf(name) === '.sco';

export const entryNamed = (name: string) =>
  entries.value.find((entry) => sameName(baseName(entry.name), name));

export const trackOf = ({ track }: Recording) => chosenTrack.value ?? entryNamed(`${track}.trk`);

export function closeFile(file: NamedFile): void {
  files.value = files.value.filter((each) => each !== file);
  picked.value = picked.value.filter((lap) => lap.file !== file);
}

/** Two drivers' ghosts may have one name, so no file replaces another. */
export function takeFiles(given: NamedFile[]): void {
  for (const file of given) {
    if (isTrack(file)) chosenTrack.value = addToLibrary(file, 'dropped');
    else if (isCar(file)) addToLibrary(file, 'dropped');
    else files.value = [...files.value, file];
  }
}

export const isSameLap = (a: PickedLap, b: PickedLap) =>
  a.file === b.file && a.car === b.car && a.lap === b.lap;

/** A third lap takes the place of the second. */
export function togglePicked(lap: PickedLap): void {
  const others = picked.value.filter((each) => !isSameLap(each, lap));
  picked.value = others.length < picked.value.length ? others : [...others.slice(0, 1), lap];
}
