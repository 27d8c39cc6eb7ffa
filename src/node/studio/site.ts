import { cp } from 'node:fs/promises';
import { basename } from 'node:path';
import { onFile } from '../files.ts';
import { expectEmptyFolder } from '../save.ts';

/** Writes the studio as a static site, which any file server can host under any path. */
export async function exportSite(site: string, folder: string): Promise<void> {
  await expectEmptyFolder(folder);
  // In a checkout, another run may be rebuilding the site.
  const filter = (path: string) => !basename(path).includes('.tmp-');
  await onFile(folder, () => cp(site, folder, { recursive: true, filter }));
}
