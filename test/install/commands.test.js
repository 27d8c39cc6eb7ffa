import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { root } from '../../scripts/setup.js';
import { silent } from '../../src/base/reporter.ts';
import { compileTrack } from '../../src/track/compile/compile.ts';
import { expectSameBytes, raw } from '../support/bytes.js';
import { beanLoop, ribbonScene } from '../support/ribbon-scene.js';
import { paddock, run, scratchFolder } from '../support/run.js';
import { snapshotOnDisk, toyFiles, writeAll } from './toy-game.js';

let track;
let pack;

beforeAll(() => {
  track = compileTrack(ribbonScene(beanLoop()), silent).bytes;
  const bytes = zipSync({ 'Bean/Bean.tra': track, 'Bean/readme.txt': raw.text('Hello') }, { level: 1 });
  pack = join(writeAll(scratchFolder(), [{ name: 'bean-v2.zip', bytes }]), 'bean-v2.zip');
});

/** As copied from the disc. */
const gameInCapitals = () =>
  writeAll(
    scratchFolder(),
    toyFiles().map(({ name, bytes }) => ({ name: name.toUpperCase(), bytes })),
  );

describe('the command', () => {
  it('shows, installs, lists and uninstalls a pack', () => {
    const game = gameInCapitals();
    const before = snapshotOnDisk(game);
    const install = ['install', pack, '--game', game, '--slot', 'Dayton'];

    const shown = paddock([...install, '--dry-run']);
    expect(shown.stdout).toMatch(/conflict: [^]*replace +LIMBO.TRK[^]*dry run/);
    expect(shown.stderr).toContain('--lift-lap-times');
    expect(snapshotOnDisk(game)).toEqual(before);

    expect(JSON.parse(paddock([...install, '--json']).stdout)).toMatchObject({ applied: true });
    expectSameBytes(readFileSync(join(game, 'DATA', 'LIMBO.TRK')), track);
    expect(paddock(['status'], { cwd: join(game, 'DATA') }).stdout).toMatch(/limbo.trk +Dayton +ours +Bean/);

    expect(paddock(['uninstall', 'bean', '--game', game]).status).toBe(0);
    expect(snapshotOnDisk(game)).toEqual(before);
    expect(paddock(['undo', '--game', game]).status).toBe(1);
    expect(paddock(['uninstall', '--game', game]).status).toBe(2);
  });

  it('follows the guide on the stand-in game, and ends in the original bytes', () => {
    const folder = scratchFolder();
    const script = ['scripts/tool.js', 'tsx', 'scripts/stand-in-game.js', folder];
    expect(run(process.execPath, script, { cwd: root })).toMatchObject({ status: 0 });
    const game = join(folder, 'game');
    const before = snapshotOnDisk(game);
    const inGame = (...words) => paddock([...words, '--game', game]);

    expect(inGame('install', join(folder, 'sample-pack.zip'), '--slot', 'limbo', '--ai')).toMatchObject({
      status: 0,
    });
    expect(inGame('patch').status).toBe(0);
    const { tracks, cars } = JSON.parse(inGame('status', '--json').stdout);
    const added = [...tracks, ...cars].filter(({ state }) => state !== 'stock');
    expect(added.map(({ file, addOn }) => `${addOn} in ${file}`)).toEqual([
      'Kidney_Park in limbo.trk',
      'wedge in viper.car',
      'wedge in wedge.car',
    ]);
    expect(paddock(['check', join(game, 'Data', 'viper.car')]).status).toBe(0);
    inGame('uninstall', '--all');
    expect(snapshotOnDisk(game)).toEqual(before);
  });

  // The sixth rename is the journal's.
  it.each([
    [2, 'rolled back'],
    [6, 'finished'],
  ])('recovers from a real kill after %i renames: %s', (renames, ending) => {
    const game = gameInCapitals();
    const before = snapshotOnDisk(game);
    const preload = new URL('kill-after-renames.js', import.meta.url);
    const env = { ...process.env, NODE_OPTIONS: `--import=${preload}`, KILL_AFTER: renames };
    expect(paddock(['install', pack, '--game', game, '--slot', 'limbo'], { env }).status).not.toBe(0);
    expectSameBytes(readFileSync(join(game, 'DATA', 'LIMBO.TRK')), track);

    const halfDone = snapshotOnDisk(game);
    expect(paddock(['uninstall', '--all', '--dry-run', '--game', game]).stderr).toContain('cut short');
    expect(snapshotOnDisk(game)).toEqual(halfDone);

    const { stderr } = paddock(['uninstall', '--all', '--game', game]);
    expect(stderr).toContain(`is now ${ending}`);
    expect(stderr).not.toContain('Waiting');
    expect(snapshotOnDisk(game)).toEqual(before);
  });
});
