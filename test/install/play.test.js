import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { root } from '../../scripts/setup.js';
import { encodeText } from '../../src/base/text.ts';
import { openGame } from '../../src/install/apply.ts';
import { findLaunch } from '../../src/install/launch.ts';
import { nodeFileSystem } from '../../src/node/file-system.ts';
import { play } from '../../src/node/play.ts';
import { scratchFolder } from '../support/run.js';
import { smallGame } from '../support/small-game.js';
import { toyFiles, writeAll } from './toy-game.js';

const launcher = readFileSync(join(root, 'scripts', 'stand-in', 'launcher.cjs'), 'utf8');
const withNode = { with: process.execPath };

function gameWith(program, name = 'Viper Racing.exe', build = '1.1') {
  const folder = writeAll(scratchFolder(), [...toyFiles(build), { name, bytes: encodeText(program) }]);
  chmodSync(join(folder, name), 0o755);
  return openGame(nodeFileSystem, folder);
}

afterEach(() => vi.unstubAllEnvs());

it('explains a crash, and not a later run that went well', async () => {
  const game = await gameWith(launcher);
  vi.stubEnv('STAND_IN_CRASH', '1');
  const { hasFailed, report } = await play(game, withNode);
  expect([hasFailed, report.headline]).toEqual([
    true,
    "The game stopped itself: Couldn't find sound wedgei.sfx",
  ]);
  vi.stubEnv('STAND_IN_CRASH', '');
  expect(await play(game, withNode)).toEqual({
    exitCode: 0,
    hasFailed: false,
    summary: 'The game ended normally.',
  });
});

it('does not blame an old log for a run that wrote none', async () => {
  const game = await gameWith('process.exitCode = 4');
  writeAll(game.root, [{ name: 'log/log.log', bytes: encodeText('Panic : Old news\r\n') }]);
  const { hasFailed, summary, report } = await play(game, withNode);
  expect([hasFailed, report]).toEqual([true, undefined]);
  expect(summary).toMatch(/no 3D hardware/);
});

it('waits for an engine that outlives its launcher', async () => {
  const engine = `setTimeout(() => {${launcher}\n}, 200)`;
  const start = `require('node:child_process').spawn(process.execPath, ['-e', ${JSON.stringify(engine)}], { stdio: 'inherit', detached: true }).unref()`;
  vi.stubEnv('STAND_IN_CRASH', '1');
  expect(await play(await gameWith(start), withNode)).toMatchObject({
    exitCode: 0,
    hasFailed: true,
    report: { kind: 'panic' },
  });
});

it.skipIf(process.platform === 'win32')('runs the modern engine for Linux by itself', async () => {
  const game = await gameWith(`#!${process.execPath}\n${launcher}`, 'viperport', '1.0');
  expect((await play(game)).summary).toBe('The game ended normally.');
});

it('says when the program to run it with is missing', async () => {
  const game = await gameWith('');
  await expect(play(game, { with: join(game.root, 'no-wine') })).rejects.toThrow(
    /could not be started.*--with/s,
  );
});

it('chooses the modern engine, and never race.bin', async () => {
  const program = encodeText('MZ');
  const { game } = await smallGame('1.0', { viperport: program, 'VIPERPORT.EXE': program });
  const onWindows = { ...game, fs: { ...game.fs, windows: { driveC: 'C:/' } } };
  const chosen = async (...given) => (await findLaunch(...given)).program;
  expect([await chosen(game), await chosen(onWindows), await chosen(onWindows, { original: true })]).toEqual([
    '/game/viperport',
    '/game/VIPERPORT.EXE',
    '/game/race.exe',
  ]);
  await expect(findLaunch((await smallGame()).game)).rejects.toThrow(/no Viper Racing.exe/);
});
