// Every file that Paddock writes goes through here: in full under another name, and then renamed into place.
import { randomUUID } from 'node:crypto';
import { chmod, mkdir, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ABSENT, onFile, onFileUnless } from './files.ts';

const OWNER_MAY_WRITE = 0o200;

export interface WriteOptions {
  /** Wait until the bytes are on the disk. True by default. */
  sync?: boolean;
}

/** Writes every byte or fails, in which case part of the file may be left. */
export async function writeInFull(path: string, bytes: Uint8Array, { sync = true }: WriteOptions = {}) {
  const file = await open(path, 'w');
  try {
    // Unlike `write`, this carries on after a short write, and so meets the error of a full disk.
    await file.writeFile(bytes);
    if (sync) await file.sync();
  } finally {
    await file.close();
  }
}

/** Keeps renames in order across a power cut. Windows and some drives cannot do this, which is no fault. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r').catch(() => undefined);
  await folder?.sync().catch(() => {});
  await folder?.close();
}

/** On Windows a virus scanner holds each new file for a moment, and renaming or removing it fails meanwhile. */
async function withRetries(path: string, operation: () => Promise<void>): Promise<void> {
  for (let retries = process.platform === 'win32' ? 20 : 0; retries > 0; retries--) {
    if (await onFileUnless(['EPERM', 'EACCES', 'EBUSY'], path, () => operation().then(() => true))) return;
    await sleep(100);
  }
  await operation();
}

/** Does nothing if there is no such file. Node removes a read-only one on Windows too. */
export const removeFile = (path: string): Promise<void> =>
  onFileUnless(ABSENT, path, () => withRetries(path, () => rm(path, { force: true })));

/** Renames `from` over `to`, which keeps its permissions. */
export async function replaceFile(from: string, to: string, { sync = true }: WriteOptions = {}) {
  const old = await stat(to).catch(() => undefined);
  // Files copied from the disc are read-only, and Windows will not rename over those.
  if (old && !(old.mode & OWNER_MAY_WRITE)) await chmod(to, old.mode | OWNER_MAY_WRITE).catch(() => {});
  try {
    await withRetries(to, () => rename(from, to));
  } finally {
    if (old) await chmod(to, old.mode).catch(() => {});
  }
  if (sync) await syncFolder(dirname(to));
}

/** Makes missing folders and follows a link. If it fails, the old file is whole and nothing of the new one is left. */
export function writeAtomically(path: string, bytes: Uint8Array, options?: WriteOptions): Promise<void> {
  return onFile(path, async () => {
    const target = await realpath(path).catch(() => path);
    const draft = `${target}.tmp-${randomUUID().slice(0, 8)}`;
    await mkdir(dirname(target), { recursive: true });
    try {
      await writeInFull(draft, bytes, options);
      await replaceFile(draft, target, options);
    } catch (error) {
      await removeFile(draft).catch(() => {});
      throw error;
    }
  });
}
