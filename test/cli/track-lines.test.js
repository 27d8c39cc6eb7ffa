import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { sameBytes } from '../../src/base/bytes.ts';
import { readArchive } from '../../src/formats/viper/archive.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import { beanLoop, ribbonScene } from '../support/ribbon-scene.js';
import { scratchFolder } from '../support/run.js';
import { warmPaddock } from '../support/warm-command.js';
import { lacksShared, referee, samplePath } from '../support/shared.js';

let track, cwd;
beforeAll(() => {
  track = compileTrack(ribbonScene(beanLoop()));
  cwd = scratchFolder();
  writeFileSync(join(cwd, 'bean.tra'), track.bytes);
});

const lapSeconds = (...args) =>
  JSON.parse(warmPaddock(['track', 'lines', ...args, '--json'], { cwd }).stdout).lapSeconds;

it('changes only the two AI lines, and keeps the original', () => {
  writeFileSync(join(cwd, 'slow.tra'), track.bytes);
  expect(lapSeconds('slow.tra', '--pace', '0,8').forward / track.summary.lapSeconds).toBeCloseTo(1.25, 1);
  const { members } = readArchive(readFileSync(join(cwd, 'slow.tra')));
  const changed = members.filter(({ payload }, i) => !sameBytes(payload, track.archive.members[i].payload));
  expect(changed.map(({ name }) => name)).toEqual(['default.ili', 'rdefault.ili']);
  expect(sameBytes(readFileSync(join(cwd, 'paddock-backups', 'slow.1.tra')), track.bytes)).toBe(true);
});

it('takes a line from a CSV file', () => {
  writeFileSync(
    join(cwd, 'middle.csv'),
    ['x,y', ...beanLoop().map(({ position: [x, , z] }) => `${x},${z}`)].join('\n'),
  );
  expect(lapSeconds('bean.tra', '--line', 'middle.csv', '-o', 'middle.tra').forward).toBeGreaterThan(
    1.04 * track.summary.lapSeconds,
  );
});

it('refuses what is not a track, and writes nothing', () => {
  writeFileSync(join(cwd, 'notes.txt'), 'hello');
  const { status, stderr } = warmPaddock(['track', 'lines', 'notes.txt', '-o', 'never.tra'], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringContaining('not a Viper Racing track')]);
  expect(existsSync(join(cwd, 'never.tra'))).toBe(false);
});

it.skipIf(lacksShared)("gives vrmod's track lines that the referee has no complaint about", () => {
  lapSeconds(samplePath('peer/track/kidney.trk'), '-o', 'kidney.trk');
  const { findings, errors } = referee(join(cwd, 'kidney.trk'));
  // The schedule is that of a driven lap, where the referee expects the target speeds.
  expect([errors, findings.filter(({ code }) => /^(ai|line)\/(?!schedule)/.test(code))]).toEqual([0, []]);
});
