import { availableParallelism } from 'node:os';
import { type Checked, type FileCheckOptions, notOpened } from '../../jobs/check-files.ts';
import checkTarget from '../workers/check.ts';
import type { Target } from './targets.ts';

/** A worker has to load and warm up first, which a few files do not repay. */
const TARGETS_FOR_A_WORKER = 6;
const MOST_WORKERS = 7;

/**
 * Checks each target, one on each core at a time, so that memory does not grow with their number.
 * `workerFile` is the built `workers/check.js`. The results are in the order of the targets.
 */
export async function checkTargets(
  targets: readonly Target[],
  options: FileCheckOptions,
  workerFile: URL,
  onProgress: (done: number) => void,
): Promise<Checked[]> {
  const workers = Math.min(
    availableParallelism() - 1,
    MOST_WORKERS,
    Math.floor(targets.length / TARGETS_FOR_A_WORKER),
  );
  const pool =
    workers > 0
      ? new (await import('tinypool')).Tinypool({
          filename: workerFile.href,
          minThreads: workers,
          maxThreads: workers,
        })
      : undefined;
  const results = new Array<Checked>(targets.length);
  const waiting = targets.entries();
  let done = 0;
  const work = async (run: typeof checkTarget) => {
    for (const [index, target] of waiting) {
      results[index] = await run({ target, options }).catch((error: unknown) =>
        notOpened(target.path, error),
      );
      onProgress(++done);
    }
  };
  // This thread works too. Each worker has a second task queued, so that it never waits for this one to be free.
  const inPool = pool
    ? Array.from({ length: 2 * workers }, () => work((task) => pool.run(task) as Promise<Checked>))
    : [];
  await Promise.all([...inPool, work(checkTarget)]);
  await pool?.destroy();
  return results;
}
