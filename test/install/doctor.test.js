import { describe, expect, it } from 'vitest';
import { standInEngine } from '../../scripts/stand-in/engine.js';
import { diagnose, planDoctorFixes } from '../../src/doctor/doctor.ts';
import { planUndo } from '../../src/install/history.ts';
import { planPatch, planRevert } from '../../src/install/patching/plan.ts';
import { rebuildEngine, repairs } from '../../src/patches/rebuild.ts';
import { expectSameBytes, hex, raw } from '../support/bytes.js';
import {
  archiveOf,
  carOf,
  lines,
  meshMember,
  replaced,
  settingsIn,
  smallGame,
  snapshot,
  textureMember,
} from '../support/small-game.js';

const CONFIG = '/game/Config/options.cfg';
const stock = standInEngine().bytes;
const exe = standInEngine('1.0').bytes;
const dll64 = replaced(stock, raw.text('PE\0\0\x4c\x01'), raw.text('PE\0\0\x64\x86'));
const patched = rebuildEngine(stock);
const noRepairs = { skip: repairs.map(({ id }) => id) };
const withMode = (width, height) =>
  replaced(
    stock,
    raw.join(hex('B8'), raw.u32(1024)),
    raw.join(hex('B8'), raw.u32(width), hex('B9'), raw.u32(height)),
  );
const cars = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`c${n}x.car`, carOf(`c${n}x`)]));

const codesOf = async (game) => (await diagnose(game)).findings.map(({ code }) => code);

describe('doctor', () => {
  it('finds what a stock game suffers from, the worst first', async () => {
    expect(await codesOf((await smallGame()).game)).toEqual([
      'engine/video-memory',
      'wrapper/no-sound-fix',
      'folder/no-setups',
      'engine/obstacle-wake',
      'engine/bead-guard',
      'engine/write-paths',
      'options/draw-distance',
    ]);
  });

  it.each([
    ['engine/missing', 'error', { 'race.bin': undefined }],
    ['engine/missing', 'error', { 'race.bin': stock.subarray(0, 501_000) }],
    ['engine/unknown-build', 'warning', { 'race.bin': standInEngine('1.1', { timeStamp: 1 }).bytes }],
    ['engine/signature', 'warning', { 'race.bin': replaced(stock, hex('C681AC04'), hex('00')) }],
    [
      'engine/faulty-patch',
      'error',
      { 'race.bin': replaced(patched, hex('DA742414C7'), new Uint8Array(20).fill(0x90)) },
    ],
    ['engine/no-original', 'note', { 'race.bin': patched }],
    ['engine/wrong-file-patched', 'error', { 'race.exe': standInEngine('1.0').bytes, 'race.bin': patched }],
    ['engine/module-assert', 'note', { 'race.exe': standInEngine('1.0').bytes }],
    ['engine/shared-user-folder', 'note', { 'race.exe': standInEngine('1.0').bytes }],
    ['mode/too-tall', 'error', { 'race.bin': withMode(1920, 1080) }],
    ['mode/too-wide', 'error', { 'race.bin': withMode(2560, 1000) }],
    ['mode/base-changed', 'error', { 'race.bin': replaced(stock, hex('B880020000'), hex('B800030000')) }],
    ['mode/label', 'warning', { 'race.bin': replaced(stock, '1024 x 768', raw.text('1280 x 720')) }],
    ['folder/not-data', 'error', {}, { data: '/game/Viper' }],
    ['folder/file-missing', 'error', { 'options.def': undefined }],
    ['folder/file-missing', 'error', { 'common.res': undefined }],
    ['folder/file-missing', 'error', { 'english.lng': undefined }],
    [
      'folder/too-many-languages',
      'error',
      Object.fromEntries([...'abcdefgh'].map((name) => [`${name}.lng`, raw.zeros(1)])),
    ],
    ['folder/no-log', 'error', { 'race.bin': patched }],
    ['folder/case-twins', 'warning', { 'VIPER.CAR': carOf('viper') }],
    ['folder/loose-backups', 'note', { 'dundas_AS_Spa.btr': raw.zeros(1) }],
    ['folder/launcher', 'note', { '/game/VIPER RACING.EXE': raw.zeros(1) }],
    ['desktop/scaled', 'warning', {}, { settings: settingsIn({ 'desktop-dpi': '0x90' }) }],
    ['wrapper/not-32-bit', 'error', { 'dsound.dll': stock, 'dsoal-aldrv.dll': dll64 }],
    ['wrapper/not-32-bit', 'error', { 'DDraw.dll': dll64 }],
    ['wrapper/drawing', 'note', { 'D3DImm.dll': stock }],
    ['wrapper/runtime', 'note', { 'race.exe': exe, 'dinput.dll': raw.text('viperport') }],
    ['folder/damaged-language', 'error', { 'spare.lng': raw.zeros(1) }],
    ['options/syntax', 'warning', { [CONFIG]: raw.text('version 1\nfog yes\n') }],
    ['options/syntax', 'warning', { [CONFIG]: lines('fog yes') }],
    ['options/syntax', 'warning', { [CONFIG]: lines('version 1', 'fog yes', 'FOG no') }],
    ['options/syntax', 'error', { 'options.def': lines('[GX]', 'video_mode 2') }],
    ['options/video-mode', 'note', { [CONFIG]: lines('version 1', '[GX]', 'video_mode 5') }],
    ['options/opponents', 'error', { [CONFIG]: lines('version 1', '[GAME]', 'ai_car_count 16') }],
    ['drivers/missing', 'warning', { 'drivers.res': raw.text('0TSR') }],
    ['drivers/stale-lines', 'warning', { 'bemidji.trk': archiveOf() }],
    ['archive/unreadable', 'error', { 'race.res': raw.text('junk') }],
    ['texture/black-texels', 'note', { 'race.res': archiveOf(textureMember('a.tex', 0, 0)) }],
    ['mesh/over-buffer', 'error', { 'big.car': carOf('big', meshMember('big1.mod', 1001)) }],
    ['car/misnamed', 'error', { 'viper - Copy.car': carOf('viper') }],
    ['car/beyond-list', 'warning', cars(13)],
    ['car/too-many', 'error', cars(32)],
  ])('reports %s as %s', async (code, severity, files, system) => {
    const { findings } = await diagnose((await smallGame('1.1', files, system)).game);
    expect(findings).toContainEqual(expect.objectContaining({ code, severity }));
  });

  it.each([
    ['wrapper/no-sound-fix', { 'race.bin': standInEngine('1.2.5').bytes }],
    ['wrapper/no-sound-fix', { 'dsound.dll': stock }],
    [
      'wrapper/no-sound-fix',
      {
        'race.exe': exe,
        'dinput.dll': raw.text('viperport'),
        'viperport.ini': lines('SDL = 1', 'audio=sdl'),
      },
    ],
    ['drivers/stale-lines', { 'heaven.trk': raw.zeros(2_734_649) }],
    ['mesh/over-buffer', { 'big.car': carOf('big', meshMember('big1.mod', 1000)) }],
    [
      'mesh/over-buffer',
      {
        'big.car': carOf('big', meshMember('big1.mod', 2000)),
        'race.bin': rebuildEngine(stock, { ...noRepairs, maxVertices: 2000 }),
      },
    ],
    ['car/beyond-list', cars(12)],
    ['folder/loose-backups', { 'race.bin.vrmod-original': stock }],
  ])('does not report %s without cause', async (code, files) => {
    expect(await codesOf((await smallGame('1.1', files)).game)).not.toContain(code);
  });

  it.each(['1.0', '1.1'])('fixes what it says it can in %s, as one change', async (build) => {
    const config = build === '1.0' ? '/c/Program Files/MGI/Viper98/options.cfg' : CONFIG;
    const files = { [config]: raw.text('[GAME]\ncar_count 9\ncar_count 20'), 'bemidji.trk': archiveOf() };
    const { game, apply, members, text, fs } = await smallGame(build, files, {
      windows: { driveC: '/c' },
    });
    const [before, driverFiles] = [snapshot(fs), [...members('drivers.res').keys()]];
    const unfixable = (await diagnose(game)).findings
      .filter(({ isFixable }) => !isFixable)
      .map(({ code }) => code);
    const { title } = await apply(planDoctorFixes(game));
    expect(title).toMatch(/add 8 repairs; .*tidy options.cfg; set 15 opponents; remove old AI lines/);
    expect(await codesOf(game)).toEqual(unfixable);
    expect(text(CONFIG)).toBe('version 1\r\n[GAME]\r\ncar_count 16\r\nai_car_count 15\r\nai_cars 15\r\n');
    expect([...members('drivers.res').keys()]).toEqual(driverFiles.filter((name) => !/^00[7f]/.test(name)));
    await apply(planUndo(game));
    expect(snapshot(fs)).toEqual(before);
  });

  it("keeps the player's extras and skipped repairs", async () => {
    const { game, apply, read } = await smallGame();
    await apply(planPatch(game, { noSwerve: true, skip: ['video-memory'] }));
    await apply(planDoctorFixes(game));
    expectSameBytes(read('race.bin'), rebuildEngine(stock, { noSwerve: true, skip: ['video-memory'] }));
    expect((await diagnose(game)).findings[0]).toMatchObject({
      code: 'engine/video-memory',
      isFixable: false,
    });
    await apply(planPatch(game, { keep: true, unskip: ['video-memory'] }));
    expectSameBytes(read('race.bin'), rebuildEngine(stock, { noSwerve: true }));
    await apply(planRevert(game));
    expectSameBytes(read('race.bin'), stock);
  });

  it('does not patch a file whose signatures do not fit', async () => {
    const { game } = await smallGame('1.1', { 'race.bin': replaced(stock, hex('C681AC04'), hex('00')) });
    expect((await diagnose(game)).findings[0]).toMatchObject({
      code: 'engine/video-memory',
      isFixable: false,
    });
    expect((await planDoctorFixes(game)).steps.map(({ action }) => action)).toEqual(['folder']);
  });
});
