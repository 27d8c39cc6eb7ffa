import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { rebuildEngine } from '../../src/patches/rebuild.ts';
import { expectSameBytes } from '../support/bytes.js';
import { paddock, scratchFolder } from '../support/run.js';
import { lines, smallGameFiles } from '../support/small-game.js';
import { smallTrackProject } from '../support/small-track.js';

const files = smallGameFiles();

/** In capitals, as when it is copied from the disc. */
function gameOnDisk() {
  const root = scratchFolder();
  mkdirSync(join(root, 'DATA'));
  for (const [name, bytes] of Object.entries(files))
    writeFileSync(join(root, 'DATA', name.toUpperCase()), bytes);
  return {
    root,
    engine: () => readFileSync(join(root, 'DATA', 'RACE.BIN')),
    run: (...words) => paddock([...words, '--game', root]),
  };
}

describe('the commands that fix a game', () => {
  it('patch applies its options, shows its state and reverts', () => {
    const { root, engine, run } = gameOnDisk();
    expect(
      run('patch', '--mode', '1920X1080', '--no-swerve', '--ball-speed', '1,5', '--skip', 'wide-view').status,
    ).toBe(0);
    const options = {
      mode: { width: 1920, height: 1080 },
      noSwerve: true,
      ball: { speed: 1.5 },
      skip: ['wide-view'],
    };
    expectSameBytes(engine(), rebuildEngine(files['race.bin'], options));
    expect(run('patch', '--status').stdout).toMatch(/patched by Paddock[^]*mode +patched .*1920x1080/);
    expect(run('patch', '--revert', '--no-swerve').status).toBe(2);
    expect(run('patch', '--revert').status).toBe(0);
    expectSameBytes(engine(), files['race.bin']);
    expect(readdirSync(root)).toEqual(['DATA']);
  });

  it('doctor fails on an error until --fix has dealt with it', () => {
    const { run } = gameOnDisk();
    expect(run('doctor')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('[engine/video-memory]'),
    });
    const fixed = run('doctor', '--fix', '--json');
    expect([fixed.status, JSON.parse(fixed.stdout).fix.applied]).toEqual([0, true]);
  });

  it('options changes settings and shows them', () => {
    const { run } = gameOnDisk();
    expect(run('options', '--draw-distance', '5000m', '--driver', 'Easy:2=Ada').status).toBe(0);
    expect(run('options').stdout).toMatch(/5,000 m\n.*640x480 \(default\)[^]*2=Ada/);
  });

  it('crash finds the log, or from one log the other and the game', () => {
    const { root, run } = gameOnDisk();
    const log = join(root, 'log', 'log.log');
    mkdirSync(join(root, 'log'));
    writeFileSync(log, lines("Panic : Couldn't find sound viperi.sfx"));
    writeFileSync(join(root, 'log', 'except.log'), '');
    for (const { stdout } of [run('crash'), paddock(['crash', join(root, 'log', 'except.log')])])
      expect(stdout).toMatch(/likely mod +VIPER.CAR/);
  });
});

it('tells how to take back the very track that was built into a slot, and not just its picture', () => {
  const { root, run } = gameOnDisk();
  const slot = join(root, 'DATA', 'BEMIDJI.TRK');
  writeFileSync(slot, 'the stock track');
  const { stderr } = paddock(['track', 'build', smallTrackProject(), '-o', slot]);
  const [, advice] = /To take it back, use `paddock (.*) --game/.exec(stderr);
  expect(run(...advice.split(' '), '--yes').status).toBe(0);
  expect(readFileSync(slot, 'latin1')).toBe('the stock track');
});
