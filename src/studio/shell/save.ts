import type { NamedFile } from '../../base/files.ts';
import { listed } from '../../base/words.ts';
import { refreshFolder } from '../library/entries.ts';
import { download } from '../ui/files.ts';
import { runTask } from './activity.ts';
import { askServer, session } from './server.ts';

/** What `saveFiles` does here, for the label of a button. */
export const SAVE_VERB = session.folder ? 'Save' : 'Download';

/**
 * Saves files by their paths in the opened folder, with the command's backups, or else downloads them.
 * Tells the user how it went, and gives whether it worked.
 */
export async function saveFiles(files: readonly NamedFile[]): Promise<boolean> {
  if (!session.folder) {
    files.forEach(download);
    return true;
  }
  const names = listed(files.map(({ name }) => name));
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
