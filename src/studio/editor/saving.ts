// The ways for an open file to leave the page.
import { baseName } from '../../base/files.ts';
import { entryById, folderEntryId, removeFromLibrary } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { runTask, tell } from '../shell/activity.ts';
import { confirm } from '../shell/dialogs.tsx';
import { goTo } from '../shell/route.ts';
import { saveFiles } from '../shell/save.ts';
import { session } from '../shell/server.ts';
import { download } from '../ui/files.ts';

/** Whether it can be had again once it has been discarded. */
export const hasHome = ({ origin }: Entry) => origin === 'folder' || origin === 'example';

/** A file from elsewhere comes into a game by being installed, not saved. */
export const canSave = ({ origin }: Entry) => origin === 'folder' || (!!session.folder && !session.game);

export async function downloadEntry(entry: Entry): Promise<void> {
  const file = await runTask('Download', () => entry.read());
  if (!file) return;
  download(file);
  if (entry.origin !== 'folder') entry.markSaved(file.bytes);
}

async function saveInPlace(entry: Entry, bytes: Uint8Array): Promise<void> {
  if (!entry.isUnsaved.value) return tell('note', 'There are no edits to save');
  if (await saveFiles([{ name: entry.name, bytes, was: entry.savedBytes }])) entry.markSaved(bytes);
}

/** From then on it is edited there, unless more edits were made here meanwhile. */
async function saveIntoFolder(entry: Entry, bytes: Uint8Array): Promise<void> {
  const name = baseName(entry.name);
  if (!(await saveFiles([{ name, bytes }]))) return;
  entry.markSaved(bytes);
  if (entry.isUnsaved.value || !entryById(folderEntryId(name))) return;
  goTo('file', folderEntryId(name));
  if (!hasHome(entry)) removeFromLibrary(entry);
}

export async function saveEntry(entry: Entry): Promise<void> {
  const file = await runTask('Save', () => entry.read());
  if (file) await (entry.origin === 'folder' ? saveInPlace : saveIntoFolder)(entry, file.bytes);
}

/** Throws away the edits of a file that has a home, or takes one that has none out of the library. */
export async function discard(entry: Entry): Promise<void> {
  const warning = 'What has not been saved or downloaded will be lost.';
  if (entry.isUnsaved.value && !(await confirm(`Discard ${baseName(entry.name)}?`, warning, 'Discard')))
    return;
  if (hasHome(entry)) return entry.revert();
  goTo('library');
  removeFromLibrary(entry);
}
