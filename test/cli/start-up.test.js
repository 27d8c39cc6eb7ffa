import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync } from 'node:fs';

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { root } from '../../scripts/setup.js';
import { allCommands } from '../../src/cli/command-table.ts';
import { loadProgram } from '../../src/cli/program.ts';

import { folderWith } from '../support/folder.js';
import { scratchFolder } from '../support/run.js';
import { smallTrackProject } from '../support/small-track.js';

describe('starting the command', () => {
  it('has a row for every command file', () => {
    const names = readdirSync(join(root, 'src', 'cli', 'commands')).map((file) => file.slice(0, -3));
    expect(Object.keys(allCommands)).toEqual(names.map((name) => name.replace('-', ' ')));
  });

  it('takes a choice in any letter case, and still refuses a wrong one', async () => {
    const build = (await loadProgram(allCommands, ['track', 'build'])).commands[0].commands[0];
    build.configureOutput({ writeErr() {} }).parseOptions(['--theme', 'Autumn']);
    expect(build.opts().theme).toBe('autumn');
    expect(() => build.parseOptions(['--theme', 'Moon'])).toThrow(/Allowed choices are parkland/);
  });

  it('finishes its work when nobody reads its progress any more', async () => {
    const folder = scratchFolder();
    const words = ['track', 'build', smallTrackProject(), '-o', join(folder, 'a.tra')];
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
      'scripts/freshness.js': readFileSync(join(root, 'scripts', 'freshness.js')),
      'scripts/build/cli.js': '',
      'examples/larkfield/track.jsonc': '',
      'package.json': '{ "type": "module" }',

      'src/other.ts': '',
      'dist/main.js': '',
    });
    const { isFresh, stamping } = await import(join(folder, 'scripts', 'freshness.js'));
    await stamping('cli', () => {});
    // File times move in ticks.
    await sleep(30);
    return { folder, isFresh };
  }

  it.each([
    ['src/other.ts', false],
    ['src/new.ts', false],
    ['examples/larkfield/track.jsonc', false],
    ['examples/larkfield/larkfield.tra', true],
  ])('knows what is still fresh after %s is written', async (path, expected) => {
    const { folder, isFresh } = await builtCheckout();
    folderWith({ [path]: 'changed' }, folder);
    expect(isFresh('cli')).toEqual(expected);
  });
});
