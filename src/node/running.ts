import { chmod, open, stat } from 'node:fs/promises';

const OWNER_WRITE = 0o200;

const errorOnOpening = (program: string) =>
  open(program, 'r+').then(
    (file) => file.close(),
    ({ code }: NodeJS.ErrnoException) => code,
  );

/** Windows and Linux do not let a running program be opened for writing. One under Wine goes unseen. */
export async function isRunning(program: string): Promise<boolean> {
  const mode = (await stat(program).catch(() => undefined))?.mode;
  // Both refuse a read-only file, as copied from the disc, before they look whether it is running.
  const isReadOnly = mode !== undefined && !(mode & OWNER_WRITE);
  if (isReadOnly) await chmod(program, mode | OWNER_WRITE).catch(() => {});
  const code = await errorOnOpening(program);
  if (isReadOnly) await chmod(program, mode).catch(() => {});
  return code === 'EBUSY' || code === 'ETXTBSY';
}
