import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MILLISECONDS = 10;
/** A file that is still the same after this has been written whole. If not, the rest starts another build. */
const SETTLE_MILLISECONDS = 3;

/** Differs whenever the file has been written, replaced or removed. */
export function versionOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return 'missing';
  }
}

/**
 * Waits until a file is no longer at the version given for it, and has then stopped changing.
 * It polls by path, because a system's own watch loses a file that an editor saves by renaming.
 */
export async function untilChanged(versions: ReadonlyMap<string, string>): Promise<void> {
  const known = [...versions.values()].join();
  let previous = known;
  for (;;) {
    await sleep(previous === known ? POLL_MILLISECONDS : SETTLE_MILLISECONDS);
    const current = [...versions.keys()].map(versionOf).join();
    if (current !== known && current === previous) return;
    previous = current;
  }
}
