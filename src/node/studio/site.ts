import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onFile } from '../files.ts';
import { expectEmptyFolder } from '../save.ts';

/** The folder of the built studio in the package at `root`. A checkout builds it when its source has changed. */
export async function builtSite(root: URL): Promise<string> {
  if (existsSync(new URL('src', root))) {
    const setup = (await import(new URL('scripts/setup.js', root).href)) as {
      ensureBuilt(target: string): Promise<void>;
    };
    await setup.ensureBuilt('studio');
  }
  return fileURLToPath(new URL('dist/studio', root));
}

/** Writes the studio as a static site, which any file server can host under any path. */
export async function exportSite(site: string, folder: string): Promise<void> {
  await expectEmptyFolder(folder);
  // In a checkout, another run may be rebuilding the site.
  const filter = (path: string) => !basename(path).includes('.tmp-');
  await onFile(folder, () => cp(site, folder, { recursive: true, filter }));
}
