import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { standInEngine } from '../../../scripts/stand-in/engine.js';
import { explainCrash } from '../../../src/crash/explain.ts';
import { findLogs } from '../../../src/crash/find-logs.ts';
import { diagnose, planDoctorFixes } from '../../../src/doctor/doctor.ts';
import { listChanges, planUndo, readOriginal } from '../../../src/install/history.ts';
import { planOptions } from '../../../src/install/options/plan.ts';
import { planPatch } from '../../../src/install/patching/plan.ts';
import { engineStatus } from '../../../src/install/patching/status.ts';
import { rebuildEngine } from '../../../src/patches/rebuild.ts';
import { requestBetween } from '../../../src/patches/request.ts';
import { expectSameBytes, raw } from '../../support/bytes.js';
import { gameInMemory, lines, smallGame } from '../../support/small-game.js';

const [stock, exe] = [standInEngine().bytes, standInEngine('1.0').bytes];
const mode = { width: 1920, height: 1080 };
const OLD = '/c/Program Files/MGI/Viper98';
const onWindows = (files) => smallGame('1.0', files, { windows: { driveC: '/c' } });
const findingIn = async (game, wanted) => (await diagnose(game)).findings.find(({ code }) => code === wanted);

describe('the wanted patches', () => {
  it('lose the undone change and keep the others, with titles that say what each did', async () => {
    const { game, apply, read } = await smallGame();
    await apply(planPatch(game, { noSwerve: true, skip: ['wide-view'] }));
    await apply(planPatch(game, { keep: true, allUpgrades: true }));
    await apply(planPatch(game, { keep: true, mode, skip: ['all-upgrades'] }));
    expect((await listChanges(game)).map(({ title }) => title)).toEqual([
      'Patch race.bin: add 7 repairs and no-swerve',
      'Patch race.bin: add all-upgrades',
      'Patch race.bin: add mode (1920x1080); remove all-upgrades',
    ]);
    expect(await engineStatus(game)).toMatchObject({
      extras: { mode, noSwerve: true },
      skipped: ['wide-view'],
    });
    await apply(planUndo(game, 1));
    expectSameBytes(read('race.bin'), rebuildEngine(stock, { mode }));
    await apply(planUndo(game, 3));
    expectSameBytes(read('race.bin'), rebuildEngine(stock, { allUpgrades: true }));
  });

  it('keep the video mode selected when an earlier mode is undone', async () => {
    const { game, apply, text } = await smallGame();
    await apply(planPatch(game, { mode: { width: 1280, height: 720 } }));
    await apply(planPatch(game, { mode }));
    await apply(planUndo(game, 1));
    expect(text('/game/Config/options.cfg')).toBe('version 1\r\n[GX]\r\nvideo_mode 4\r\n');
  });

  it('become what the studio asks for, by a request that names only the difference', async () => {
    const { game, apply, read } = await smallGame();
    await apply(
      planPatch(game, { noSwerve: true, careerBall: true, ball: { speed: 2, size: 2 }, skip: ['wide-view'] }),
    );
    const wanted = { extras: { careerBall: true, ball: { size: 2 } }, skipped: ['bead-guard'] };
    const request = requestBetween(await engineStatus(game), wanted);
    expect(request).not.toHaveProperty('careerBall');
    await apply(planPatch(game, request));
    expectSameBytes(read('race.bin'), rebuildEngine(stock, { ...wanted.extras, skip: wanted.skipped }));
  });

  it("leave the player's files in Config for as long as a patch makes the game read them", async () => {
    const { game, apply, put, text } = await onWindows({
      [`${OLD}/career.dat`]: raw.text('season 1'),
      [`${OLD}/options.cfg`]: lines('version 1', 'player_name Ada'),
    });
    await apply(planDoctorFixes(game));
    put('Config/career.dat', raw.text('season 2'));
    put('Config/options.cfg', lines('version 1', 'player_name Ada', 'fog no'));
    await apply(planPatch(game, { mode }));
    await apply(planUndo(game, 1));
    expect(text('Config/career.dat')).toBe('season 2');
    expect(text('Config/options.cfg')).toBe(
      'version 1\r\nplayer_name Ada\r\nfog no\r\n[GX]\r\nvideo_mode 4\r\n',
    );
  });
});

function released(fixture) {
  const zip = unzipSync(readFileSync(new URL(`../../released/journals/${fixture}.zip`, import.meta.url)));
  return Object.entries(zip).map(([name, bytes]) => ({ name: `/${name}`, bytes }));
}

describe('patches that the first release journalled', () => {
  // On 1.0 in a Wine prefix: --no-swerve, then --keep --all-upgrades, then --keep --ball-speed 2, all without wide-view.
  const files = released('patched');
  const skip = ['wide-view'];

  it('are undone one by one, and the career stays', async () => {
    const { game, apply, read, put, text, fs } = await gameInMemory(files, '/drive_c/Viper');
    const original = await readOriginal(game, 'race.exe');
    put('Config/career.dat', raw.text('season 2'));
    expect((await engineStatus(game)).skipped).toEqual(skip);
    await apply(planUndo(game, 1));
    expectSameBytes(
      read('race.exe'),
      rebuildEngine(original, { allUpgrades: true, ball: { speed: 2 }, skip }),
    );
    expect(text('Config/career.dat')).toBe('season 2');
    for (const id of [3, 2]) await apply(planUndo(game, id));
    expectSameBytes(read('race.exe'), original);
    expect([...fs.files.keys()].filter((path) => path.includes('paddock-journal'))).toEqual([]);
  });

  it.each([
    ['options-patched', 'version 1\r\n[GAME]\r\ncar_count 5\r\n'],
    ['options-played-patched', 'version 1\r\n[GAME]\r\ncar_count 5\r\nrealism 2\r\n'],
  ])('let an earlier option be undone in Config too: %s', async (name, expected) => {
    const { game, apply, text } = await gameInMemory(released(name), '/drive_c/Viper');
    await apply(planUndo(game, 1));
    expect(text('Config/options.cfg')).toBe(expected);
  });

  it('have a ball speed that reaches only the aeroplane, which the doctor mends', async () => {
    const { game, apply, read } = await gameInMemory(files, '/drive_c/Viper');
    const original = await readOriginal(game, 'race.exe');
    expect((await findingIn(game, 'engine/faulty-patch')).message).toMatch(/speed 2, in only part/);
    await apply(planDoctorFixes(game));
    const all = { noSwerve: true, allUpgrades: true, ball: { speed: 2 }, skip };
    expectSameBytes(read('race.exe'), rebuildEngine(original, all));
  });
});

describe('the modern engine', () => {
  const port = raw.text('viperport');
  const skip = ['edge-tables', 'raster-bounds', 'wide-view', 'bead-guard'];

  it.each([
    ['viperport.exe', rebuildEngine(exe, { skip, noSwerve: true })],
    ['dinput.dll', rebuildEngine(exe, { skip, noSwerve: true, allUpgrades: true })],
    ['viperport', exe],
  ])('as %s gets only the patches that it accepts', async (file, expected) => {
    const { game, apply, read } = await onWindows({ [file]: port });
    const { warnings } = await apply(planPatch(game, { noSwerve: true, allUpgrades: true, mode }));
    expectSameBytes(read('race.exe'), expected);
    expect(warnings).toMatchObject([{ code: 'patch/modern-engine', text: expect.stringContaining('mode') }]);
    expect(read('Config/options.cfg')).toBeUndefined();
    const engineFindings = (await diagnose(game)).findings.filter(({ code }) => code.startsWith('engine/'));
    expect(engineFindings).toEqual([]);
  });

  it("blames a mode's height only when that is why it is left out", async () => {
    const { game } = await onWindows({ viperport: port });
    const blamesHeight = async (height) =>
      (await planPatch(game, { mode: { width: 1280, height } })).warnings[0].text.includes('1,024 rows');
    expect([await blamesHeight(720), await blamesHeight(1080)]).toEqual([false, true]);
  });

  it('refuses an earlier patch, which crash explains and the doctor mends', async () => {
    const { game, apply, read, put } = await onWindows();
    await apply(planPatch(game, { noSwerve: true }));
    put('viperport.exe', port);
    put('log/log.log', lines('Panic : increase MAX_FILES'));
    put(
      'viperport.log',
      lines(
        '12:00:01.250 standalone: FAIL: 00421840 advance_bead has a rewrite, but the install left it original',
        ...new Array(9).fill('12:00:01.300 standalone: filled'),
        '12:00:01.400 standalone: NOT starting the game: 1 checks failed',
      ),
    );
    expect((await explainCrash(await findLogs(game), game)).causes).toMatchObject([{ code: 'port-refused' }]);
    expect(await findingIn(game, 'engine/refused-by-port')).toMatchObject({
      severity: 'error',
      isFixable: true,
    });
    await apply(planDoctorFixes(game));
    expectSameBytes(read('race.exe'), rebuildEngine(exe, { skip, noSwerve: true }));
  });

  it('has its options set in Config, or in the old folder while it has yet to copy that', async () => {
    const pathsWith = async (files) => {
      const { game } = await onWindows({ 'viperport.exe': port, ...files });
      return (await planOptions(game, { opponents: 3 })).steps.map(({ path }) => path);
    };
    const old = { [`${OLD}/career.dat`]: port };
    expect(await pathsWith({ ...old, 'Config/career.dat': port })).toEqual(['/game/Config/options.cfg']);
    expect(await pathsWith({})).toEqual(['/game/Config/options.cfg']);
    expect(await pathsWith(old)).toEqual([`${OLD}/options.cfg`]);
  });

  it('counts as the running game', async () => {
    const isRunning = async (program) => program === '/game/VIPERPORT.EXE';
    const { game, apply } = await smallGame('1.0', { 'VIPERPORT.EXE': port }, { isRunning });
    await expect(apply(planOptions(game, { opponents: 3 }))).rejects.toThrow(/running/);
  });
});
