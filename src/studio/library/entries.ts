import { signal } from '@preact/signals';
import { dirname } from 'pathe';
import { type NamedFile, baseName, sameName } from '../../base/files.ts';
import { memoise } from '../../base/memoise.ts';
import { tell } from '../shell/activity.ts';
import { askServer, session } from '../shell/server.ts';
import { guardUnsaved } from '../shell/unsaved.ts';
import { connect } from '../work/connect.ts';
import { Entry } from './entry.ts';
import type examplesWorker from './examples.worker.ts';

type ExampleName = keyof typeof examplesWorker;

const examples = connect<typeof examplesWorker>('examples');
const exampleBytes = memoise((name: ExampleName) => examples[name]());
const example = (name: ExampleName) => new Entry('example', name, () => exampleBytes(name));

const exampleTrack = example('larkfield.tra');
export const exampleCar = example('kestrel.car');

/** Everything in the library. */
export const entries = signal<readonly Entry[]>([exampleTrack, exampleCar]);
guardUnsaved('file', () => entries.value.some(({ isUnsaved }) => isUnsaved.value));

export const entryById = (id: string | undefined) => entries.value.find((entry) => entry.id === id);
export const folderEntryId = (path: string) => `folder/${path}`;

/** Puts a file in the library. One of the same name is replaced as an edit, which undo takes back. */
export function addToLibrary({ name, bytes }: NamedFile, origin: 'made' | 'dropped' = 'made'): Entry {
  const entry = new Entry(origin, name, () => Promise.resolve(bytes));
  const earlier = entryById(entry.id);
  if (!earlier) {
    entries.value = [...entries.value, entry];
    return entry;
  }
  if (earlier.isUnsaved.peek() && earlier.undoLabel.peek())
    tell('warning', `The new ${baseName(name)} has replaced one with unsaved edits`, [
      'Undo brings that one back.',
    ]);
  void earlier.edit(`Replace ${baseName(name)}`, () => Promise.resolve(bytes));
  return earlier;
}

export function removeFromLibrary(entry: Entry): void {
  entries.value = entries.value.filter((each) => each !== entry);
}

/** One of the files that lie beside the game's `common.res`, if the library has that. */
export function gameEntry(wanted: string): Entry | undefined {
  const named = (file: string) => entries.peek().filter(({ name }) => sameName(baseName(name), file));
  // Any deeper one is a spare.
  const common = named('common.res')
    .sort((a, b) => a.id.length - b.id.length)
    .at(0);
  return common && named(wanted).find(({ id }) => dirname(id) === dirname(common.id));
}

/** The game's archives in which tracks and cars find shared textures and wheels, where the library has them. */
export function sharedArchives(): Promise<NamedFile[]> {
  const found = ['race.res', 'common.res'].flatMap(
    (wanted) => entries.peek().find(({ name }) => sameName(baseName(name), wanted)) ?? [],
  );
  return Promise.all(found.map((entry) => entry.read()));
}

/** The size and time of each file when the folder was last listed. */
const stamps = new Map<string, string>();

/** Brings the library up to date with the opened folder. Unsaved edits are kept, whatever became of their file. */
export async function refreshFolder(): Promise<void> {
  if (!session.folder) return;
  const files = await askServer('list', undefined);
  const known = new Map(entries.peek().map((entry) => [entry.id, entry]));
  const changed: Entry[] = [];
  const listed = files.map(({ path, size, modified }) => {
    const entry = known.get(folderEntryId(path));
    if (entry && stamps.get(path) !== `${size} ${modified}`) changed.push(entry);
    stamps.set(path, `${size} ${modified}`);
    known.delete(folderEntryId(path));
    return entry ?? new Entry('folder', path);
  });
  const others = [...known.values()].filter(
    ({ origin, isUnsaved }) => origin !== 'folder' || isUnsaved.peek(),
  );
  entries.value = [...listed, ...others];
  for (const entry of others) if (entry.origin === 'folder') entry.markDeleted();
  await Promise.all(changed.map((entry) => entry.followDisk()));
}
