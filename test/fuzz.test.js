import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../scripts/setup.js';
import { run } from './support/run.js';

const fuzz = (...args) => run(process.execPath, [join(root, 'fuzz', 'run.js'), '--seed', '1', ...args]);

test('a short run of the fuzzer finds no fault', () => {
  const { status, stdout, stderr } = fuzz('--cases', '12');
  expect(stdout + stderr).toMatch(/^\d{4,} cases of \d+ targets from seed 1: 0 kinds of fault\.\s*$/);
  expect(status).toBe(0);
}, 600_000);

test('the watchdog ends a case that takes too long, and says how to repeat it', () => {
  const { status, stdout } = fuzz('build/track-model', '--cases', '1', '--case-seconds', '0');
  expect(stdout).toMatch(/Still running[^]+npm run fuzz -- build\/track-model --seed 1 --cases 1/);
  expect(status).toBe(1);
});
