import crc32 from 'crc-32';
import { join } from 'pathe';
import { pathsToTry } from '../../base/beside.ts';
import { memoise } from '../../base/memoise.ts';

async function lookFor(home: string, written: string): Promise<Uint8Array | undefined> {
  // Loading it waits for the server, and a worker that waits as it starts misses its first call.
  const { readFolderFile } = await import('../shell/server.ts');
  for (const tail of pathsToTry(written)) {
    const bytes = await readFolderFile(join(home, ...tail)).catch(() => undefined);
    if (bytes) return bytes;
  }
  return undefined;
}

/** Of the files that this worker has been asked for, by project folder and then as written. A missing file has none. */
const checksumsIn = memoise<string, Map<string, number | undefined>>(() => new Map());

/** A file that a project in the folder `home` names, looked for where the command would look. */
export async function fromFolder(home: string, written: string): Promise<Uint8Array | undefined> {
  const bytes = await lookFor(home, written);
  checksumsIn(home).set(written, bytes && crc32.buf(bytes));
  return bytes;
}

/** Whether any file that was asked for from `home` has since been changed, made or removed. It says so once. */
export async function hasChanged(home: string): Promise<boolean> {
  const before = new Map(checksumsIn(home));
  for (const written of before.keys()) await fromFolder(home, written);
  return [...before].some(([written, checksum]) => checksumsIn(home).get(written) !== checksum);
}

/** The names in a folder that such a project names; none if there is no such folder. */
export async function namesInFolder(home: string, written: string): Promise<string[]> {
  const { askServer } = await import('../shell/server.ts');
  return askServer('namesIn', join(home, written)).catch(() => []);
}
