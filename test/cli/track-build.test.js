import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { root } from '../../scripts/setup.js';
import { buildTrack } from '../../src/jobs/build-track.ts';
import { readInput } from '../../src/node/files.ts';
import { expectSameBytes } from '../support/bytes.js';
import { paddock, scratchFolder } from '../support/run.js';
import { lacksShared, referee, samplePath } from '../support/shared.js';
import { csvOf, kidney, traced } from '../track/outline/support.js';

const SLOW = { timeout: 120_000 };

test('a new project builds, with its pictures, to the same bytes as in the library', SLOW, async () => {
  const cwd = scratchFolder();
  expect(paddock(['track', 'new', 'ring'], { cwd }).status).toBe(0);
  expect(paddock(['track', 'new', 'ring'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not an empty folder'),
  });

  const result = JSON.parse(paddock(['track', 'build', 'ring', '--json'], { cwd }).stdout);
  expect(result).toMatchObject({ title: 'ring', track: join('ring', 'ring.tra'), warnings: [] });
  const stamp = readFileSync(join(cwd, result.menuPicture));
  expect([stamp.toString('latin1', 0, 4), stamp.length]).toEqual(['!IGM', 24_400]);
  expect(readFileSync(join(cwd, result.picture)).toString('latin1', 1, 4)).toBe('PNG');
  const { bytes } = await buildTrack(await readInput(join(cwd, 'ring', 'track.jsonc')));
  expectSameBytes(readFileSync(join(cwd, result.track)), bytes);
});

test('a refused outline writes nothing, and wrong usage is told apart', SLOW, () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'half.csv'), csvOf(traced(200, kidney).slice(0, 100)));
  const { status, stderr } = paddock(['track', 'build', 'half.csv'], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringContaining('half.csv: The line is not a loop')]);
  expect(paddock(['track', 'build', 'half.csv', '-o', 'half.csv'], { cwd }).status).toBe(2);
  expect(readdirSync(cwd)).toEqual(['half.csv']);
});

test('--watch outlives a mistake, and follows a source that is saved by renaming', SLOW, async () => {
  const cwd = scratchFolder();
  const save = (name, text) => {
    writeFileSync(join(cwd, 'saving.tmp'), text);
    renameSync(join(cwd, 'saving.tmp'), join(cwd, name));
  };
  const circle = (radius) => csvOf(traced(60, (a) => [radius * Math.cos(a), radius * Math.sin(a)]));
  mkdirSync(join(cwd, 'laps'));
  save(
    'ring.jsonc',
    '{ "formatVersion": 1, "source": "laps/lap.csv", "trees": 0, "buildings": false, "shadows": false }',
  );

  const child = spawn(
    process.execPath,
    [join(root, 'dist/cli/main.js'), 'track', 'build', 'ring.jsonc', '--watch'],
    { cwd },
  );
  onTestFinished(() => void child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  const untilSaid = (pattern) => vi.waitFor(() => expect(output).toMatch(pattern), { timeout: 50_000 });

  await untilSaid(/no file "laps\/lap.csv"[^]*Watching/);
  save('laps/lap.csv', circle(100));
  await untilSaid(/lap +628 m/);
  save('laps/lap.csv', circle(110));
  await untilSaid(/lap +691 m/);
});

describe.skipIf(lacksShared)('by the referee', () => {
  test('a real circuit passes and keeps its shape', SLOW, async () => {
    const source = samplePath('centrelines', 'csv', 'Norisring.csv');
    const track = join(scratchFolder(), 'noris.tra');
    writeFileSync(track, (await buildTrack(await readInput(source))).bytes);
    const report = referee(track, '--centreline', source);
    // The referee expects a schedule at the target speeds, which no car keeps to in a hairpin.
    expect(report.findings.filter(({ code }) => code !== 'line/schedule')).toEqual([]);
    expect(report.figures.fit).toMatchObject({ mirrored: false, reversed: false });
    expect(report.figures.fit.rmsMetres).toBeLessThan(1);
    expect(report.figures.fit.lengthRatio).toBeCloseTo(1, 2);
  });
});
