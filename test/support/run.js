import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/setup.js';

/** A new empty folder, with a space and an accent in its path as users' folders have. */
export function scratchFolder() {
  return mkdtempSync(join(process.env.PADDOCK_TEST_SCRATCH, 'mód '));
}

/** Runs a program to its end and gives `{ status, stdout, stderr }`. */
export function run(program, args, options) {
  return spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28, ...options });
}

/** Runs the built command as a user would. */
export function paddock(args, options) {
  return run(process.execPath, [join(root, 'dist', 'cli', 'main.js'), ...args], options);
}

/** Whether a program that a test uses as a judge is installed; pass the result to `skipIf`. */
export function lacks(program, args = ['--version']) {
  return run(program, args).status !== 0;
}

export const bytesAt = (...path) => new Uint8Array(readFileSync(join(...path)));
