import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { car, track as goodTrack } from '../check/good.js';
import { expectSameBytes, raw } from '../support/bytes.js';
import { paddock, scratchFolder } from '../support/run.js';
import { snapshotOnDisk, toyFiles, writeAll } from './toy-game.js';

let track;
let pack;

beforeAll(() => {
  track = goodTrack().bytes;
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
    expect(snapshotOnDisk(game)).toEqual(before);

    expect(JSON.parse(paddock([...install, '--json']).stdout)).toMatchObject({ applied: true });
    expectSameBytes(readFileSync(join(game, 'DATA', 'LIMBO.TRK')), track);
    expect(paddock(['status'], { cwd: join(game, 'DATA') }).stdout).toMatch(/limbo.trk +Dayton +ours +Bean/);

    expect(paddock(['uninstall', 'bean', '--game', game]).status).toBe(0);
    expect(snapshotOnDisk(game)).toEqual(before);
    expect(paddock(['undo', '--game', game]).status).toBe(1);
    expect(paddock(['uninstall', '--game', game]).status).toBe(2);
  });

  it("makes a car the AI's, in a viper.car that passes the checker", () => {
    const game = writeAll(gameInCapitals(), [
      { name: 'DATA/VIPER.CAR', bytes: car('viper').bytes },
      { name: 'wedge.car', bytes: car('wedge').bytes },
    ]);
    const inGame = (...words) => paddock(words, { cwd: game });
    expect(inGame('install', 'wedge.car', '--ai').status).toBe(0);
    const { cars } = JSON.parse(inGame('status', '--json').stdout);
    expect(cars.filter(({ addOn }) => addOn === 'wedge').map(({ file }) => file)).toEqual([
      'VIPER.CAR',
      'wedge.car',
    ]);
    expect(inGame('check', join('DATA', 'VIPER.CAR')).status).toBe(0);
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
