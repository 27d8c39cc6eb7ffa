// What the user can do to an open file. Each edit is one step of undo.
import { type NamedFile, baseName } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { counted } from '../../base/words.ts';
import type { Part } from '../../jobs/studio/parts.ts';
import { entryById, folderEntryId, removeFromLibrary } from '../library/entries.ts';
import type { Entry } from '../library/entry.ts';
import { checkOptions, surveyor } from '../library/survey.ts';
import { runTask, tell } from '../shell/activity.ts';
import { confirm } from '../shell/dialogs.tsx';
import { goTo } from '../shell/route.ts';
import { saveFiles } from '../shell/save.ts';
import { session } from '../shell/server.ts';
import { download } from '../ui/files.ts';
import { connect } from '../work/connect.ts';
import type { Editor } from './editor.worker.ts';

export const editor = connect<Editor>('editor');

/** Draws the small pictures of a list of members, so that no edit waits behind them. */
export const illustrator = connect<Editor>('editor');

export function edit(
  entry: Entry,
  label: string,
  change: (file: NamedFile, reporter: Reporter) => Promise<Uint8Array>,
  done?: string,
): Promise<void> {
  return runTask(label, (reporter) => entry.edit(label, (file) => change(file, reporter)), done);
}

export function replacePart(entry: Entry, { name, index }: Part, given: NamedFile[]): Promise<void> {
  const change = (file: NamedFile, reporter: Reporter) => editor.replace(file, index, given, reporter);
  return edit(entry, `Replace ${baseName(name)}`, change, `Replaced ${baseName(name)}`);
}

/** Each file replaces the member of its name, or becomes a new one. */
export function addMembers(entry: Entry, given: readonly NamedFile[], name?: string): Promise<void> {
  return edit(entry, `Add ${name ?? counted(given.length, 'file')}`, async (file, reporter) => {
    let { bytes } = file;
    for (const each of given) bytes = await editor.add({ ...file, bytes }, each, name, reporter);
    return bytes;
  });
}

export function removeMember(entry: Entry, { name, index }: Part): Promise<void> {
  return edit(entry, `Remove ${name}`, (file) => editor.remove(file, index), `Removed ${name}`);
}

export function exportPart(part: Part, name: string): Promise<void> {
  return runTask(`Export ${name}`, async () => (await editor.convert(part, name)).forEach(download));
}

/** Makes every repair that has one right answer and, if `lossy`, those that give up detail too. */
export function fix(entry: Entry, lossy: boolean): Promise<void> {
  return edit(entry, 'Fix', async (file, reporter) => {
    const { bytes, repairs } = await surveyor.fix(file, { ...(await checkOptions()), lossy });
    for (const { isDone, member, message } of repairs)
      reporter[isDone ? 'note' : 'warn']([member, message].filter(Boolean).join(': '));
    return bytes;
  });
}

/** A file from elsewhere comes into a game by being installed, not saved. */
export const canSave = ({ origin }: Entry) => origin === 'folder' || (!!session.folder && !session.game);

export async function downloadEntry(entry: Entry): Promise<void> {
  const file = await runTask('Download', () => entry.read());
  if (!file) return;
  download(file);
  if (entry.origin !== 'folder') entry.markSaved(file.bytes);
}

/** Saves a file in its place. One from elsewhere goes into the opened folder, and is edited there from then on. */
export async function saveEntry(entry: Entry): Promise<void> {
  const { bytes } = await entry.read();
  if (entry.origin === 'folder' && !entry.isUnsaved.value) return tell('note', 'There are no edits to save');
  const name = entry.origin === 'folder' ? entry.name : baseName(entry.name);
  const namesake = entry.origin === 'folder' ? undefined : entryById(folderEntryId(name));
  const warning = 'The folder has a file of this name. It will be kept as a backup.';
  if (namesake && !(await confirm(`Replace ${name}?`, warning, 'Replace'))) return;
  if (!(await saveFiles([{ name, bytes }]))) return;
  entry.markSaved(bytes);
  if (entry.origin === 'folder' || entry.isUnsaved.value || !entryById(folderEntryId(name))) return;
  goTo('file', folderEntryId(name));
  if (entry.origin !== 'example') removeFromLibrary(entry);
}

/** Throws away the edits of a file that has a home, or takes one that has none out of the library. */
export async function discard(entry: Entry): Promise<void> {
  const warning = 'What has not been saved or downloaded will be lost.';
  if (entry.isUnsaved.value && !(await confirm(`Discard ${baseName(entry.name)}?`, warning, 'Discard')))
    return;
  if (entry.origin === 'folder' || entry.origin === 'example') return entry.revert();
  goTo('library');
  removeFromLibrary(entry);
}
