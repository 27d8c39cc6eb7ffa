import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { root } from '../../scripts/setup.js';
import { allCommands } from '../../src/cli/command-table.ts';
import { loadProgram } from '../../src/cli/program.ts';
import { builtInSetup, setupFormat } from '../../src/formats/viper/setup.ts';
import { folderWith } from '../support/folder.js';
import { run, scratchFolder } from '../support/run.js';

/** A copy of the built command with nothing compiled yet, and a way to run `info` with it. */
function installed() {
  const folder = scratchFolder();
  cpSync(join(root, 'dist', 'cli'), folder, {
    recursive: true,
    filter: (path) => !path.endsWith('compiled'),
  });
  const file = join(folder, 'aidef.ccs');
  writeFileSync(file, setupFormat.toFile(builtInSetup()));
  const info = () => run(process.execPath, [join(folder, 'main.js'), 'info', file]);
  return { folder, compiled: join(folder, 'compiled'), info };
}

describe('starting the command', () => {
  it('has a row for every command file', () => {
    const names = readdirSync(join(root, 'src', 'cli', 'commands')).map((file) => file.slice(0, -3));
    expect(Object.keys(allCommands)).toEqual(names.map((name) => name.replace('-', ' ')));
  });

  it('takes a choice in any letter case, and still refuses a wrong one', async () => {
    const build = (await loadProgram(allCommands, ['track', 'build'])).commands[0].commands[0];
    build.configureOutput({ writeErr() {} }).parseOptions(['--theme', 'Autumn']);
    expect(build.opts()).toEqual({ theme: 'autumn' });
    expect(() => build.parseOptions(['--theme', 'Moon'])).toThrow(/Allowed choices are parkland/);
  });

  it('gives the same result from compiled code, from damaged code, and where none can be kept', () => {
    const { compiled, info } = installed();
    const { stdout } = info();
    expect(stdout).toMatch(/ bytes\n/);
    expect(info()).toMatchObject({ status: 0, stdout, stderr: '' });

    const cache = join(compiled, readdirSync(compiled)[0]);
    writeFileSync(cache, readFileSync(cache).subarray(0, 1000));
    expect(info()).toMatchObject({ status: 0, stdout, stderr: '' });
    expect(readFileSync(cache).length).toBeGreaterThan(1000);

    rmSync(compiled, { recursive: true });
    writeFileSync(compiled, 'not a folder');
    expect(info()).toMatchObject({ status: 0, stdout, stderr: '' });
  });

  it('never runs the code of an earlier bundle of the same length', () => {
    const { folder, info } = installed();
    info();
    const bundle = join(folder, 'bundles', 'info.js');
    writeFileSync(bundle, readFileSync(bundle, 'utf8').replaceAll('} bytes`', '} BYTES`'));
    expect(info().stdout).toMatch(/ BYTES\n/);
  });

  it('finishes its work when nobody reads its progress any more', async () => {
    const folder = scratchFolder();
    const words = ['track', 'build', join(root, 'examples', 'larkfield'), '-o', join(folder, 'a.tra')];
    const child = spawn(process.execPath, [join(root, 'dist', 'cli', 'main.js'), ...words]);
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await once(child, 'exit')).toEqual([0, null]);
    expect(readdirSync(folder).sort()).toEqual(['a.png', 'a.stp', 'a.tra']);
  });
});

describe('a checkout', () => {
  async function builtCheckout() {
    const folder = folderWith({
      'scripts/freshness.cjs': readFileSync(join(root, 'scripts', 'freshness.cjs')),
      'scripts/build/cli.js': '',
      'examples/larkfield/track.jsonc': '',
      'package.json': '{}',
      'src/info.ts': '',
      'src/other.ts': '',
      'dist/main.js': '',
    });
    const { isFresh, stamping } = createRequire(import.meta.url)(join(folder, 'scripts', 'freshness.cjs'));
    await stamping('cli', () => ({ info: ['src/info.ts'] }));
    // File times move in ticks.
    await sleep(30);
    return { folder, isFresh };
  }

  it.each([
    ['src/info.ts', { whole: false, info: false }],
    ['src/other.ts', { whole: false, info: true }],
    ['src/new.ts', { whole: false, info: true }],
    ['examples/larkfield/track.jsonc', { whole: false, info: true }],
    ['examples/larkfield/larkfield.tra', { whole: true, info: true }],
  ])('knows what is still fresh after %s is written', async (path, expected) => {
    const { folder, isFresh } = await builtCheckout();
    folderWith({ [path]: 'changed' }, folder);
    expect({ whole: isFresh('cli'), info: isFresh('cli', 'info') }).toEqual(expected);
  });
});
