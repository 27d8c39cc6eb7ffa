import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../scripts/setup.js';

export const median = (runs) => runs.sort((a, b) => a.seconds - b.seconds)[runs.length >> 1];

/** A folder that is removed when the benchmark ends. */
export const scratch = mkdtempSync(join(tmpdir(), 'paddock-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** For commands, so that they leave nothing in the user's own cache. */
export const env = { ...process.env, PADDOCK_CACHE: join(scratch, 'cache') };

/** The median time of `work` in this process, in seconds. */
export async function timeCall(work, repeats = 5) {
  const runs = [];
  for (let i = 0; i < repeats; i++) {
    const start = performance.now();
    await work();
    runs.push({ seconds: (performance.now() - start) / 1000 });
  }
  return median(runs).seconds;
}

const PROBE = join(root, 'bench', 'peak-memory.cjs');

/** The median time and peak memory of `node ARGS` as a whole process. */
export function timeNode(args, repeats = 3) {
  const runs = Array.from({ length: repeats }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, ['--require', PROBE, ...args], {
      encoding: 'utf8',
      env,
      maxBuffer: 2 ** 28,
    });
    if (status !== 0) throw new Error(`node ${args.join(' ')} failed:\n${stderr}`);
    return {
      seconds: (performance.now() - start) / 1000,
      megabytes: Number(stderr.trim().split('\n').at(-1)),
    };
  });
  return median(runs);
}

/** The same for the command. */
export const timeCommand = (args, repeats) => timeNode([join(root, 'bin', 'paddock.js'), ...args], repeats);

/** A row of the table for one command as a whole process, with its peak memory. */
export function commandRow(job, args, repeats = 1) {
  const { seconds, megabytes } = timeCommand(args, repeats);
  return { job, seconds, note: `${megabytes.toFixed(0)} MB` };
}

/** A row for each `[command, ...arguments]`, run once and in order. `size` describes what they work on. */
export const commandRows = (size, table) =>
  table.map(([command, ...args]) => commandRow(`${command}, ${size}`, [...command.split(' '), ...args]));
