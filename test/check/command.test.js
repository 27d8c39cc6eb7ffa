import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { standInEngine } from '../../scripts/stand-in/engine.js';
import { newArchive, writeArchive } from '../../src/formats/viper/archive.ts';
import { memberToFile } from '../../src/formats/viper/resource.ts';
import { fixFile } from '../../src/jobs/fix.ts';
import { expectSameBytes, raw } from '../support/bytes.js';
import { scratchFolder } from '../support/run.js';
import { warmPaddock } from '../support/warm-command.js';
import { body, box, car, codesOf, track, trackFrom } from './good.js';

function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), bytes);
  }
  const run = (...words) => warmPaddock(words, { cwd });
  return {
    cwd,
    run,
    read: (name) => new Uint8Array(readFileSync(join(cwd, name))),
    check(...words) {
      const { status, stdout, stderr } = run('check', '--json', ...words);
      return { status, stderr, ...JSON.parse(stdout) };
    },
  };
}

const denseCar = () => car().put('comet0.mod', body('comet.tex', 35)).bytes;

test('a folder is checked to its end, with progress, whatever lies in it', () => {
  const skin = memberToFile(car().member('comet1.tex'));
  const skins = Array.from({ length: 10 }, (_, i) => [`skins/skin${i}.tex`, skin]);
  const { check } = folderWith({
    ...Object.fromEntries(skins),
    'cars/car0.car': car('car0').bytes,
    'cars/car1.car': car('car1').bytes,
    'a-cut.tra': track().bytes.subarray(0, 5000),
    'bad.zip': raw.text('PK\x03\x04 and no more'),
    'pack.zip': zipSync({ 'mod/meteor.car': car().bytes, 'readme.txt': raw.text('hello') }),
    'paddock-backups/old.tra': raw.zeros(3),
  });
  const { status, stderr, files, findings } = check('.', 'absent.car');
  expect(findings.map(({ code, file }) => [code, file])).toEqual([
    ['file/unreadable', 'a-cut.tra'],
    ['file/not-opened', 'bad.zip'],
    ['car/renamed', join('pack.zip', 'mod', 'meteor.car')],
    ['file/not-opened', 'absent.car'],
  ]);
  expect({ status, files }).toEqual({ status: 1, files: 16 });
  expect(stderr).toContain('Checked 10 of 16');
});

test('people get the place, the effect and the remedy; warnings alone exit with 0', () => {
  const { status, stdout } = folderWith({ 'oval.tra': track().remove('aidef.ccs').bytes }).run(
    'check',
    '*.TRA',
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^oval.tra\n {2}warning track\/ai-setup-missing\n {4}aidef.ccs: .*\n {4}Effect: .*\n {4}Remedy: .*--fix does this.\n\n.*0 errors, 1 warning and 0 notes/,
  );
});

test('--fix says that it cannot repair inside a pack, and how to go on', () => {
  const { check, run } = folderWith({ 'pack.zip': zipSync({ 'meteor.car': car().bytes }) });
  expect(run('check', 'pack.zip').stdout).toMatch(
    /Remedy: .*Once the pack is extracted, --fix on the folder/,
  );
  const { status, repairs, findings } = check('pack.zip', '--fix');
  expect(status).toBe(1);
  expect(repairs).toMatchObject([
    { code: 'car/renamed', isDone: false, message: expect.stringMatching(/Extract it/) },
  ]);
  expect(findings[0]).not.toHaveProperty('fix');
});

test('limits are the strictest unless --engine says otherwise', () => {
  const { check, run } = folderWith({ 'comet.car': denseCar() });
  expect(codesOf(check('comet.car').findings)).toEqual(['mesh/too-many-vertices']);
  expect(check('comet.car', '--engine', '1.0')).toMatchObject({ status: 0, findings: [] });
  expect(run('check', 'comet.car', '--engine', '2').status).toBe(2);
});

test('an unpacked folder is checked as it would be packed, under its own name', () => {
  const { cwd, check, run } = folderWith({ 'comet.car': car().bytes });
  run('unpack', 'comet.car', '-o', 'work');
  const path = join(
    cwd,
    'work',
    readdirSync(join(cwd, 'work')).find((name) => name.startsWith('comet.cf')),
  );
  writeFileSync(path, readFileSync(path, 'utf8').replace('"mass": 3500', '"mass": 0'));
  expect(check('work').findings).toMatchObject([
    { code: 'physics/divisor', file: join('work', 'comet.car'), field: 'mass' },
  ]);
});

test("a folder of the old tools' files is checked as the track that its list makes", () => {
  const { members } = track().remove('track.bsp').archive;
  const { check } = folderWith({
    ...Object.fromEntries(members.map((member) => [member.name, memberToFile(member)])),
    'reslist.txt': members.map(({ name }) => `${name}\r\n`).join(''),
  });
  expect(codesOf(check('.').findings)).toEqual(['track/world-plane-missing']);
});

test('--fix keeps a backup, says what it did and checks again; --dry-run changes nothing', () => {
  const { bytes } = car().header({ preloadSlack: -9 });
  const { check, run, read } = folderWith({ 'comet.car': bytes });
  expect(check('comet.car', '--fix', '--dry-run')).toMatchObject({
    status: 1,
    repairs: [{ code: 'archive/preload-short' }],
  });
  expectSameBytes(read('comet.car'), bytes);

  const { status, stdout, stderr } = run('check', 'comet.car', '--fix');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^fixed comet.car: Laid the archive out again.*\n.*nothing found/);
  expect(stderr).toContain(join('paddock-backups', 'comet.1.car'));
  expectSameBytes(read('paddock-backups/comet.1.car'), bytes);
  expectSameBytes(read('comet.car'), car().bytes);
});

test.each([[[]], [['--raw']]])(
  '--fix repairs a folder from unpack %j, and leaves the rest of it alone',
  async (flags) => {
    const broken = track()
      .remove('track.bsp')
      .add({ ...track().member('lawn.tex'), name: 'sixteenchars.tex' });
    const { cwd, check, run, read } = folderWith({ 'oval.tra': broken.bytes });
    run('unpack', 'oval.tra', '-o', 'work', ...flags);
    const before = readdirSync(join(cwd, 'work'));
    expect(check('work', '--fix')).toMatchObject({ status: 0, findings: [], repairs: { length: 2 } });
    const backups = readdirSync(join(cwd, 'work', 'paddock-backups'));
    expect(backups.filter((name) => !/^(manifest|paddock-original|reslist)/.test(name))).toEqual([
      expect.stringMatching(/^sixteenchars/),
    ]);
    expect(readdirSync(join(cwd, 'work')).length).toBe(before.length + 2);

    expect(run('pack', 'work', '-o', 'packed.tra').stderr).toBe('');
    expectSameBytes(read('packed.tra'), (await fixFile({ name: 'oval.tra', bytes: broken.bytes })).bytes);
  },
);

test('--round-trip counts files and members by format, and names those that fail', () => {
  const cut = car('cut').set('cut2.mod', { payload: raw.zeros(3) });
  const { roundTrips } = folderWith({ 'comet.car': car().bytes, 'cut.car': cut.bytes }).check(
    '.',
    '--round-trip',
  );
  const rowOf = (id) => roundTrips.find(({ format }) => format === id);
  expect(rowOf('viper/archive')).toMatchObject({ files: 2, members: 0, read: 2, identical: 2 });
  expect(rowOf('viper/mesh')).toEqual({
    format: 'viper/mesh',
    files: 0,
    members: 16,
    read: 15,
    identical: 15,
    failures: [{ file: 'cut.car', member: 'cut2.mod' }],
  });
});

test('a game folder sets the limits, and its repairs are one change that undo takes back', () => {
  const tracks = {
    'Data/limbo.trk': track().remove('track.bsp').bytes,
    'Data/heaven.trk': track().remove('aidef.ccs').bytes,
  };
  const { check, run, read } = folderWith({
    'Data/race.bin': standInEngine('1.2.5').bytes,
    'Data/common.res': writeArchive(newArchive([])),
    'Data/comet.car': denseCar(),
    'Data/Backups/old.car': raw.zeros(3),
    ...tracks,
  });
  expect(check('.', '--fix', '--yes')).toMatchObject({
    status: 0,
    files: 4,
    repairs: { length: 2 },
    findings: [{ code: 'paint/red-in-chooser' }],
  });
  expect(read('Data/limbo.trk').length).toBe(track().bytes.length);
  run('undo', '--yes');
  for (const [name, bytes] of Object.entries(tracks)) expectSameBytes(read(name), bytes);
});

test('each of two game folders is judged by its own engine, and apart from the other', () => {
  const game = (folder, build) => ({
    [`${folder}/Data/race.bin`]: standInEngine(build).bytes,
    [`${folder}/Data/common.res`]: writeArchive(newArchive([])),
    [`${folder}/Data/comet.car`]: denseCar(),
  });
  const { engine, findings } = folderWith({ ...game('new', '1.2.5'), ...game('old', '1.1') }).check('.');
  expect(engine).toBe('Viper Racing 1.2.5 and Viper Racing 1.1');
  expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([
    { code: 'mesh/too-many-vertices', file: expect.stringMatching(/old.Data.comet/) },
  ]);
});

test('track compare names what changed and what was left behind', () => {
  const { run } = folderWith({
    'old.tra': track().bytes,
    'new.tra': trackFrom(({ visuals }) => visuals.pop()).bytes,
  });
  expect(run('track', 'compare', 'old.tra', 'new.tra').stdout).toMatch(
    /Drawn triangles +2 removed[^]*compare\/invisible\n +track.sol, at \(228/,
  );
});

test('track compare gives the first few places, and every one with --all', () => {
  const posts = [100, 200, 300, 400, 500].map((metres) => box(track().spot(metres, 8), [0.5, 1, 0.5]));
  const { run } = folderWith({
    'old.tra': track().bytes,
    'new.tra': trackFrom(({ solids }) => solids.push(...posts)).bytes,
  });
  const places = (...more) =>
    run('track', 'compare', 'old.tra', 'new.tra', ...more).stdout.match(/track\.sol, at/g);
  expect([places().length, places('--all').length]).toEqual([3, 5]);
});
