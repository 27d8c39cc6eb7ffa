// Saves, downloads or discards an open file.
import { baseName } from '../../base/files.ts';
import { entryById, folderEntryId, removeFromLibrary } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { runTask, tell } from '../shell/activity.ts';
import { confirm } from '../shell/dialogs.tsx';
import { goTo, route } from '../shell/route.ts';
import { saveFiles } from '../shell/save.ts';
import { session } from '../shell/server.ts';
import { download } from '../ui/files.ts';

/** Whether it can be read again once its edits have been discarded. */
export const canRevert = ({ origin }: Entry) => origin === 'folder' || origin === 'example';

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
  if (await saveFiles([{ name: entry.name, bytes, was: entry.basis }])) entry.markSaved(bytes);
}

/** Then opens the saved copy, unless more edits were made during the save. */
async function saveIntoFolder(entry: Entry, bytes: Uint8Array): Promise<void> {
  const name = baseName(entry.name);
  if (!(await saveFiles([{ name, bytes }]))) return;
  entry.markSaved(bytes);
  const inFolder = entryById(folderEntryId(name));
  if (inFolder?.isUnsaved.value) {
    // Its own edits were to the file that has just been replaced. Undo brings them back.
    await inFolder.edit(`Replace ${name}`, () => Promise.resolve(bytes));
    await inFolder.followDisk();
  }
  if (entry.isUnsaved.value || !inFolder) return;
  // The user may have gone to another page meanwhile.
  if (route.value.entry === entry.id) goTo('file', inFolder.id);
  if (!canRevert(entry)) removeFromLibrary(entry);
}

export async function saveEntry(entry: Entry): Promise<void> {
  const file = await runTask('Save', () => entry.read());
  if (file) await (entry.origin === 'folder' ? saveInPlace : saveIntoFolder)(entry, file.bytes);
}

/** Reloads a saved file, discarding its edits. A dropped or new one is removed from the library. */
export async function discard(entry: Entry): Promise<void> {
  const warning = 'What has not been saved or downloaded will be lost.';
  if (entry.isUnsaved.value && !(await confirm(`Discard ${baseName(entry.name)}?`, warning, 'Discard')))
    return;
  if (canRevert(entry)) return entry.revert();
  goTo('library');
  removeFromLibrary(entry);
}
