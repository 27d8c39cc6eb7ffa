import { sameBytes } from '../../base/bytes.ts';
import type { NamedFile } from '../../base/files.ts';
import { formatList } from '../../base/words.ts';
import { refreshFolder } from '../library/entries.ts';
import { download } from '../ui/files.ts';
import { runTask } from './activity.ts';
import { confirm } from './dialogs.tsx';
import { askServer, readFolderFile, session } from './server.ts';

/** What `saveFiles` does here, for the label of a button. */
export const SAVE_VERB = session.folder ? 'Save' : 'Download';

interface FileToSave extends NamedFile {
  /** What the studio last read from this path or wrote to it. */
  was?: Uint8Array;
}

/** Whether the save would replace content that the user has not seen. */
async function overwritesUnseenChanges({ name, bytes, was }: FileToSave): Promise<boolean> {
  const onDisk = await readFolderFile(name).catch(() => undefined);
  return !!onDisk && !sameBytes(onDisk, bytes) && !(was && sameBytes(onDisk, was));
}

async function mayReplace(files: readonly FileToSave[]): Promise<boolean> {
  for (const file of files) {
    if (!(await overwritesUnseenChanges(file))) continue;
    const cause = file.was
      ? 'It has changed on the disk since you opened it here, and those changes are not in your version.'
      : 'The folder has another file of this name.';
    const wayBack = session.game ? 'The Changes page can bring it back.' : 'It will be kept as a backup.';
    if (!(await confirm(`Replace ${file.name}?`, `${cause} ${wayBack}`, 'Replace'))) return false;
  }
  return true;
}

/**
 * Saves files by their paths in the opened folder, with the command's backups, or else downloads them.
 * Tells the user how it went, and gives whether it worked.
 */
export async function saveFiles(files: readonly FileToSave[]): Promise<boolean> {
  if (!session.folder) {
    files.forEach(download);
    return true;
  }
  if (!(await mayReplace(files))) return false;
  const names = formatList(files.map(({ name }) => name));
  const saved = await runTask(
    `Saving ${names}`,
    async (reporter) => {
      await askServer('save', undefined, files, reporter);
      await refreshFolder();
      return true;
    },
    `Saved ${names}`,
  );
  return saved ?? false;
}
