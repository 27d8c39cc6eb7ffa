import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { nodeFileSystem } from '../../src/node/file-system.ts';
import { scratchFolder } from '../support/run.js';

describe('the real file system', () => {
  it('replaces a read-only file, as from a disc, which stays read-only', async () => {
    const folder = scratchFolder();
    const [from, to] = ['new', 'old'].map((name) => join(folder, name));
    for (const path of [from, to]) writeFileSync(path, path);
    chmodSync(to, 0o444);
    await nodeFileSystem.rename(from, to);
    expect([readFileSync(to, 'utf8'), statSync(to).mode & 0o222]).toEqual([from, 0]);
  });

  // macOS lets a running program be opened for writing.
  it.skipIf(process.platform === 'darwin')(
    'tells when a program is running, even a read-only one',
    async () => {
      const program = join(scratchFolder(), 'race.exe');
      copyFileSync(process.execPath, program);
      chmodSync(program, 0o555);
      expect(await nodeFileSystem.isRunning(program)).toBe(false);
      const child = spawn(program, ['-e', 'process.stdin.resume()']);
      await once(child, 'spawn');
      const isRunning = await nodeFileSystem.isRunning(program);
      child.stdin.end();
      await once(child, 'exit');
      expect([isRunning, statSync(program).mode & 0o222]).toEqual([true, 0]);
    },
  );
});
