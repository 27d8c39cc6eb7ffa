import { join } from 'pathe';
import { pathsToTry } from '../../base/beside.ts';

/** A file that a project in the folder `home` names, looked for where the command would look. */
export async function fromFolder(home: string, written: string): Promise<Uint8Array | undefined> {
  // Loading it waits for the server, and a worker that waits as it starts misses its first call.
  const { readFolderFile } = await import('../shell/server.ts');
  for (const tail of pathsToTry(written)) {
    const bytes = await readFolderFile(join(home, ...tail)).catch(() => undefined);
    if (bytes) return bytes;
  }
  return undefined;
}

/** The names in a folder that such a project names; none if there is no such folder. */
export async function namesInFolder(home: string, written: string): Promise<string[]> {
  const { askServer } = await import('../shell/server.ts');
  return askServer('namesIn', join(home, written)).catch(() => []);
}
