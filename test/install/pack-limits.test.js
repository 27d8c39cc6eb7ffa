// The limits on packs, tried through the command. A cap on the heap does not count bytes, so the peak is checked too.
import { linkSync, mkdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { root } from '../../scripts/setup.js';
import { inputLimits } from '../../src/base/limits.ts';
import { formatNumber } from '../../src/base/words.ts';
import { raw } from '../support/bytes.js';
import { dosZipOf, rar5Of, rarOf, sevenZipOf } from '../support/packs.js';
import { paddock, scratchFolder } from '../support/run.js';
import { toyFiles, toyTrack, writeAll } from './toy-game.js';

const MiB = 2 ** 20;
const MOST_MEBIBYTES = 300;
const PEAK_MEMORY = join(root, 'bench', 'peak-memory.cjs');

/** Installs what `prepare` writes at the path that it is given. */
function installInLittleMemory(prepare, ...options) {
  const cwd = scratchFolder();
  writeAll(join(cwd, 'game'), toyFiles());
  prepare(join(cwd, 'pack'));
  const env = {
    ...process.env,
    NODE_OPTIONS: `--max-old-space-size=200 --require ${JSON.stringify(PEAK_MEMORY)}`,
  };
  const words = ['install', 'pack', '--game', 'game', '--dry-run', '--force', ...options];
  const result = paddock(words, { cwd, env, timeout: 120_000 });
  rmSync(cwd, { recursive: true });
  expect(Number(result.stderr.trim().split('\n').at(-1))).toBeLessThan(MOST_MEBIBYTES);
  return result;
}

/** One file under many names, which takes little of the disk. */
function writeLinked(folder, files) {
  mkdirSync(folder);
  const [first, ...others] = files.map(({ name }) => join(folder, name));
  writeFileSync(first, '');
  truncateSync(first, files[0].size);
  for (const path of others) linkSync(first, path);
}

/** Their content is only enough to pass for no bomb, so a pack that is unpacked is called damaged instead. */
const listed = (count, size, extension) =>
  Array.from({ length: count }, (_, at) => ({ name: at + extension, size, bytes: raw.zeros(size / 128) }));

const inHalves = (files) => [
  { name: 'a.rar', bytes: rarOf(files.slice(0, files.length / 2)) },
  { name: 'b.7z', bytes: sevenZipOf(files.slice(files.length / 2)) },
];

const WRITERS = Object.entries({
  ZIP: (path, files) => writeFileSync(path, dosZipOf(files)),
  '7z': (path, files) => writeFileSync(path, sevenZipOf(files)),
  RAR: (path, files) => writeFileSync(path, rarOf(files)),
  'RAR 5': (path, files) => writeFileSync(path, rar5Of(files)),
  'pack of packs': (path, files) => writeFileSync(path, dosZipOf(inHalves(files))),
  'folder of packs': (path, files) => writeAll(path, inHalves(files)),
  folder: writeLinked,
});

function expectRefusal(limit, prepare) {
  const { status, stderr } = installInLittleMemory(prepare);
  expect(stderr).toContain(`${formatNumber(inputLimits[limit].most)} ${inputLimits[limit].what}`);
  expect(status).toBe(1);
}

describe.each([
  ['packBytes', () => listed(inputLimits.packBytes.most / (64 * MiB) + 1, 64 * MiB, '.tra')],
  ['packMods', () => listed(inputLimits.packMods.most + 1, MiB, '.tra')],
])('%s', (limit, files) => {
  test.each(WRITERS)('refuses a %s in little memory', (_, write) =>
    expectRefusal(limit, (path) => write(path, files())),
  );
});

test("packMods counts POD's circuits too", () =>
  expectRefusal('packMods', (path) => writeLinked(path, listed(inputLimits.packMods.most + 1, MiB, '.bl4'))));

describe('what the job does not need takes no memory', () => {
  const track = { name: 'oval.tra', bytes: toyTrack('oval') };
  const installed = { status: 0, stdout: expect.stringContaining('Install oval') };

  test.each([
    ['films', '.mp4', []],
    ['other mods', '.tra', ['--only', 'oval']],
  ])('%s in a folder', (_, extension, only) => {
    const prepare = (path) => {
      writeLinked(path, listed(8, 64 * MiB, extension));
      writeAll(path, [track]);
    };
    expect(installInLittleMemory(prepare, ...only)).toMatchObject(installed);
  });

  test('a film in a ZIP', () => {
    // The stored sound keeps the pack from being a bomb.
    const film = { name: 'oval.mp4', bytes: raw.zeros(MOST_MEBIBYTES * MiB), isDeflated: true };
    const zip = dosZipOf([film, { name: 'oval.wav', bytes: raw.zeros(2 * MiB) }, track]);
    expect(installInLittleMemory((path) => writeFileSync(path, zip))).toMatchObject(installed);
  });
});
