import {
  chmodSync,
  existsSync,
  lstatSync,
  promises,
  readFileSync,
  readdirSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { root } from '../../scripts/setup.js';
import { silent } from '../../src/base/reporter.ts';
import { encodePng } from '../../src/media/png.ts';
import { nodeFileSystem } from '../../src/node/file-system.ts';
import { createFiles, saveFile } from '../../src/node/save.ts';
import { raw } from '../support/bytes.js';
import { lacks, run, scratchFolder } from '../support/run.js';

const { open, rename } = promises;
const fail = (code) => Promise.reject(Object.assign(new Error(code), { code }));

// A drive that renames as Windows does, and is full for any file called "big".
beforeAll(() => {
  promises.rename = (from, to) =>
    existsSync(to) && !(statSync(to).mode & 0o200) ? fail('EPERM') : rename(from, to);
  promises.open = async (path, flags) => {
    const file = await open(path, flags);
    if (basename(path).startsWith('big'))
      file.writeFile = (bytes) => file.write(bytes, 0, 1).then(() => fail('ENOSPC'));
    return file;
  };
  syncBuiltinESMExports();
  return () => {
    Object.assign(promises, { open, rename });
    syncBuiltinESMExports();
  };
});

function oldFile(name) {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), 'old');
  return { folder, path: join(folder, name) };
}

describe('a disk that fills up', () => {
  it('is reported, and keeps the old file and no part of any other', async () => {
    const { folder, path } = oldFile('big.car');
    await expect(saveFile(path, raw.text('new'), silent)).rejects.toThrow(/The disk is full/);
    expect(readFileSync(path, 'utf8')).toBe('old');
    expect(readdirSync(folder, { recursive: true })).toEqual(['big.car', 'paddock-backups']);
  });

  it('leaves no half of a new folder', async () => {
    const folder = scratchFolder();
    const files = ['a.png', 'big.glb', 'c.wav'].map((name) => ({ name, bytes: raw.text(name) }));
    await expect(createFiles(folder, files)).rejects.toThrow(/The disk is full/);
    expect(readdirSync(folder)).toEqual([]);
  });

  it.skipIf(lacks('prlimit'))('fails the command when the system really makes a short write', () => {
    const { folder, path } = oldFile('a.tex');
    writeFileSync(
      join(folder, 'a.png'),
      encodePng({ width: 256, height: 256, data: new Uint8Array(2 ** 18).fill(255) }),
    );
    const command = [process.execPath, join(root, 'dist', 'cli', 'main.js'), 'convert', 'a.png', 'a.tex'];
    const { status, stderr } = run('prlimit', ['--fsize=10000', ...command], { cwd: folder });
    expect([status, stderr]).toEqual([1, expect.stringContaining('a.tex: The file is larger than')]);
    expect(readFileSync(path, 'utf8')).toBe('old');
    expect(readdirSync(folder)).toEqual(['a.png', 'a.tex', 'paddock-backups']);
  });
});

describe('the file that is replaced', () => {
  const inGame = async (path, bytes) => {
    await nodeFileSystem.write(`${path}.new`, bytes);
    await nodeFileSystem.rename(`${path}.new`, path);
  };
  it.each([
    ['loose', (path, bytes) => saveFile(path, bytes, silent)],
    ['in a game', inGame],
  ])('may be read-only, and stays so: %s', async (_, save) => {
    const { path } = oldFile('a.car');
    chmodSync(path, 0o444);
    await save(path, raw.text('new'));
    expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['new', 0o444]);
  });

  it.skipIf(process.platform === 'win32')('may be reached by a link, which stays one', async () => {
    const { folder, path } = oldFile('a.car');
    const link = join(folder, 'link.car');
    symlinkSync(path, link);
    await saveFile(link, raw.text('new'), silent);
    expect([readFileSync(path, 'utf8'), lstatSync(link).isSymbolicLink()]).toEqual(['new', true]);
  });
});
