import { join } from 'node:path';
import { expect, test } from 'vitest';
import { targetsIn, textFile } from '../../fuzz/case.js';
import { diceFor } from '../../fuzz/dice.js';
import { sweepOf } from '../../fuzz/mutate/files.js';
import { STRAY_SIZES } from '../../fuzz/mutate/strays.js';
import { root } from '../../scripts/setup.js';
import { decodeText } from '../../src/base/text.ts';
import { run } from '../support/run.js';

const PLANTED = join(import.meta.dirname, 'planted');
const fuzz = (...args) => run(process.execPath, [join(root, 'fuzz', 'run.js'), '--seed', '1', ...args]);

test('a short run of the fuzzer finds no fault', () => {
  const { status, stdout, stderr } = fuzz('--cases', '12');
  expect(stdout + stderr).toMatch(
    /^\d{4,} cases of \d+ targets from seed 1, \d\d% not refused: 0 kinds of fault\.\s*$/,
  );
  expect(status).toBe(0);
}, 600_000);

test.each(await targetsIn())(
  '$name takes its undamaged files, so that damage is what it tries',
  async ({ seeds, use }) => {
    const all = await seeds();
    expect(all.length).toBeGreaterThan(0);
    for (const [index, files] of all.entries()) await use(files, diceFor(index));
  },
);

test.each([
  ['crash', /TypeError/],
  ['leak', /It has undefined items/],
  ['refusal', /It has no items/],
  ['reserve', /Reserved \d+ MB/],
  ['hang', /Still running after 1 s\s+in countDown/],
])('a planted %s is found, with the command that repeats it', (name, words) => {
  const { status, stdout } = fuzz(name, '--from', PLANTED, '--cases', '60', '--case-seconds', '1', '--bail');
  expect(stdout).toMatch(words);
  expect(stdout).toMatch(new RegExp(`Repeat: npm run fuzz -- ${name} --seed \\d+ --cases 1`));
  expect(status).toBe(1);
});

test('the sweep makes each kind of number stray, alone and with its whole object', () => {
  const swept = sweepOf([textFile('a.obj', 'o a1', 'v 1 2', 'v 3 4', 'o b', 'v 5 6')]).map((files) =>
    decodeText(files()[0].bytes).replaceAll('\n', ';'),
  );
  expect(swept).toHaveLength(6 * STRAY_SIZES.length);
  expect(swept).toContain('o a1;v 1 100000;v 3 4;o b;v 5 6;');
  expect(swept).toContain('o a1;v 1000 2000;v 3000 4000;o b;v 5 6;');
  expect(swept).toContain('o a1;v 1 2;v 3 4;o b;v NaN 6;');
});

test('a sweep runs to its end', () => {
  expect(fuzz('outline/gpx', '--sweep').stdout).toMatch(/^\d\d cases of 1 targets .*: 0 kinds of fault/);
});

test('a fault that is found after the process has ended once repeats by its seed', () => {
  const found = fuzz('crash-after-end', '--from', PLANTED, '--cases', '20').stdout;
  const [, seed] = /The process ended[^]+TypeError[^]+--seed (\d+) --cases/.exec(found);
  expect(fuzz('crash-after-end', '--from', PLANTED, '--seed', seed, '--cases', '1').stdout).toMatch(
    /TypeError/,
  );
});
