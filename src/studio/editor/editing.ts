// What the user can do to an open file. Each edit is one step of undo.
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatCount } from '../../base/words.ts';
import type { Part } from '../../jobs/studio/parts.ts';
import type { Entry } from '../library/entry.ts';
import { checkOptions, analyser } from '../library/analysis.ts';
import { runTask } from '../shell/activity.ts';
import { download } from '../ui/files.ts';
import { connect } from '../work/connect.ts';
import type editorWorker from './editor.worker.ts';

/** What each view of a part is given. */
export interface TabProps {
  entry: Entry;
  whole: Part;
  part: Part;
}

export const editor = connect<typeof editorWorker>('editor');

/** Draws the small pictures of a list of members, so that no edit waits behind them. */
export const thumbnailWorker = connect<typeof editorWorker>('editor');

type Change = (file: NamedFile, reporter: Reporter) => Promise<Uint8Array>;

export function edit(entry: Entry, label: string, change: Change, done?: string): Promise<void> {
  return runTask(label, (reporter) => entry.edit(label, (file) => change(file, reporter)), done);
}

/** For a text field, which shows a refusal itself: it is thrown, not told. */
export async function editByField(entry: Entry, label: string, change: Change): Promise<void> {
  let refusal: PaddockError | undefined;
  await edit(entry, label, (file, reporter) =>
    change(file, reporter).catch((error: unknown) => {
      if (!(error instanceof PaddockError)) throw error;
      refusal = error;
      return file.bytes;
    }),
  );
  if (refusal) throw refusal;
}

export function replacePart(entry: Entry, part: Part, given: NamedFile[]): Promise<void> {
  const name = baseName(part.name);
  const change = (file: NamedFile, reporter: Reporter) => editor.replace(file, part, given, reporter);
  return edit(entry, `Replace ${name}`, change, `Replaced ${name}`);
}

/** Each file replaces the member of its name, or becomes a new one. */
export function addMembers(entry: Entry, given: readonly NamedFile[]): Promise<void> {
  return edit(entry, `Add ${formatCount(given.length, 'file')}`, (file, reporter) =>
    editor.add(file, given, reporter),
  );
}

export function addMemberAs(entry: Entry, given: NamedFile, name: string): Promise<void> {
  return edit(entry, `Add ${name}`, (file, reporter) => editor.addAs(file, given, name, reporter));
}

export function removeMember(entry: Entry, part: Part): Promise<void> {
  return edit(entry, `Remove ${part.name}`, (file) => editor.remove(file, part), `Removed ${part.name}`);
}

export function exportPart(part: Part, name: string): Promise<void> {
  return runTask(`Export ${name}`, async () => (await editor.convert(part, name)).forEach(download));
}

/** Makes every repair that has one right answer and, if `lossy`, those that give up detail too. */
export function fix(entry: Entry, lossy: boolean): Promise<void> {
  return edit(entry, 'Fix', async (file, reporter) => {
    const { bytes, repairs } = await analyser.fix(file, { ...(await checkOptions()), lossy });
    for (const { code, isDone, member, message } of repairs)
      reporter[isDone ? 'note' : 'warn']([member, message].filter(Boolean).join(': '), { code });
    return bytes;
  });
}
