import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type Checked, type FileCheckOptions, notOpened } from '../../jobs/check-files.ts';
import { type Result, type SharedWork, checkShare } from './share.ts';
import type { Target } from './targets.ts';

/** Starting a worker costs more than it saves on fewer files. */
const TARGETS_FOR_A_WORKER = 12;
const MOST_WORKERS = 7;

/** Settles when the worker ends, with its error if it died. */
function inWorker(file: URL, workerData: SharedWork, onResult: (result: Result) => void): Promise<unknown> {
  return new Promise((resolve) => {
    let failure: unknown;
    new Worker(file, { workerData })
      .on('message', onResult)
      .on('error', (error) => (failure = error))
      .on('exit', () => resolve(failure));
  });
}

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
  const work = { targets, options, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const results = new Map<number, Checked>();
  const onResult = ({ index, checked }: Result) => onProgress(results.set(index, checked).size);
  const length = Math.min(
    availableParallelism() - 1,
    MOST_WORKERS,
    Math.floor(targets.length / TARGETS_FOR_A_WORKER),
  );
  const workers = Array.from({ length }, () => inWorker(workerFile, work, onResult));
  await checkShare(work, onResult);
  // A worker that dies loses only the target that it had taken.
  const failure = (await Promise.all(workers)).find(Boolean);
  return targets.map(({ path }, index) => results.get(index) ?? notOpened(path, failure));
}
