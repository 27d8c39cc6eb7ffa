// A lock is a folder in which each process that wants it puts a claim, named after the process. Whoever
// then finds no other claim there has it. Because a claim says whose it is, a killed run holds nobody up,
// as it does with proper-lockfile, which goes by a lock's age alone.
import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, rmdir, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PaddockError } from '../base/error.ts';
import { ABSENT, onFileUnless } from './files.ts';

/** For a claim made on another machine, or whose process id has been reused. */
const STALE_MILLISECONDS = 10_000;
const REFRESH_MILLISECONDS = 1000;
const WAIT_MILLISECONDS = 20_000;

/** Windows and its Linux subsystem share a name, but not their process numbers. */
const MACHINE = `${process.platform}-${encodeURIComponent(hostname())}`;

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

async function isAbandoned(folder: string, claim: string): Promise<boolean> {
  const [machine, pid] = claim.split('@');
  if (machine === MACHINE && hasEnded(Number(pid))) return true;
  const stats = await onFileUnless(ABSENT, folder, () => stat(join(folder, claim)));
  return !stats || Math.abs(Date.now() - stats.mtimeMs) > STALE_MILLISECONDS;
}

async function withdraw(folder: string, claim: string): Promise<void> {
  await onFileUnless(ABSENT, folder, () => rm(join(folder, claim)));
  // It stays while another claim is in it.
  await rmdir(folder).catch(() => {});
}

/** The lock is written first, so this is where a folder without write permission is noticed. */
function makeLockFolder(folder: string): Promise<void> {
  const make = () =>
    mkdir(folder).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EACCES' && error.code !== 'EPERM') throw error;
      throw new PaddockError('You may not change this folder.', {
        code: 'game/read-only',
        remedy:
          'If it is in Program Files, move it to a folder such as C:\\Games, or run Paddock as an administrator.',
      });
    });
  return onFileUnless(['EEXIST'], dirname(folder), make);
}

async function tryToTake(folder: string, claim: string): Promise<boolean> {
  await makeLockFolder(folder);
  // The last holder may remove the folder just now.
  const claims = await onFileUnless(['ENOENT'], dirname(folder), async () => {
    await writeFile(join(folder, claim), '');
    return readdir(folder);
  });
  if (!claims) return false;
  for (const other of claims.filter((name) => name !== claim)) {
    if (!(await isAbandoned(folder, other))) return withdraw(folder, claim).then(() => false);
    await withdraw(folder, other);
  }
  return true;
}

/** Waits a while for the lock at `folder`, or refuses. Gives the function that releases it. */
export async function lock(folder: string, onWait: () => void): Promise<() => Promise<void>> {
  const claim = `${MACHINE}@${process.pid}@${randomUUID()}`;
  const deadline = Date.now() + WAIT_MILLISECONDS;
  for (let tries = 0; !(await tryToTake(folder, claim)); tries++) {
    if (tries === 0) onWait();
    if (Date.now() > deadline) {
      throw new PaddockError('Another Paddock is changing this folder.', {
        code: 'journal/locked',
        file: dirname(folder),
        remedy: 'Let it finish, then try again.',
      });
    }
    // A random wait, so that two processes that both backed off do not collide again.
    await sleep(50 + 100 * Math.random());
  }
  const refresh = () => void utimes(join(folder, claim), new Date(), new Date()).catch(() => {});
  const timer = setInterval(refresh, REFRESH_MILLISECONDS).unref();
  return () => {
    clearInterval(timer);
    return withdraw(folder, claim);
  };
}
