import { describe, expect, it } from 'vitest';
import { standInEngine } from '../../../scripts/stand-in/engine.js';
import { planUndo } from '../../../src/install/history.ts';
import { planPatch, planRevert } from '../../../src/install/patching/plan.ts';
import { engineStatus } from '../../../src/install/patching/status.ts';
import { rebuildEngine } from '../../../src/patches/rebuild.ts';
import { windowsRegistry } from '../../../src/node/registry.ts';
import { expectSameBytes, raw } from '../../support/bytes.js';
import { lines, settingsIn, smallGame, snapshot } from '../../support/small-game.js';

const stock = standInEngine().bytes;
const mode = { width: 1920, height: 1080 };

describe('patching a game folder', () => {
  it('rebuilds from the original on every run, and reverts to the very same folder', async () => {
    const { game, apply, read, text, fs } = await smallGame();
    const before = snapshot(fs);
    await apply(planPatch(game, { mode, noSwerve: true }));
    expect(text('/game/Config/options.cfg')).toBe('version 1\r\n[GX]\r\nvideo_mode 4\r\n');
    expect([...fs.folders]).toEqual(expect.arrayContaining(['/game/log', '/game/Data/log']));
    expect(await engineStatus(game)).toMatchObject({ patchedBy: 'paddock', original: { source: 'journal' } });

    expect((await apply(planPatch(game))).warnings).toMatchObject([
      { code: 'patch/extras-dropped', text: expect.stringMatching(/loses mode and no-swerve/) },
    ]);
    expectSameBytes(read('race.bin'), rebuildEngine(stock));
    expect((await apply(planPatch(game))).applied).toBe(false);
    await apply(planRevert(game));
    expect(snapshot(fs)).toEqual(before);
    expect((await apply(planRevert(game))).applied).toBe(false);
  });

  it('keeps earlier extras when asked, and undoes one run at a time', async () => {
    const { game, apply, read } = await smallGame();
    await apply(planPatch(game, { mode, ball: { speed: 2 } }));
    await apply(planPatch(game, { keep: true, mode: undefined, maxVertices: 5000, ball: { size: 2 } }));
    expectSameBytes(
      read('race.bin'),
      rebuildEngine(stock, { mode, maxVertices: 5000, ball: { speed: 2, size: 2 } }),
    );
    await apply(planUndo(game));
    expectSameBytes(read('race.bin'), rebuildEngine(stock, { mode, ball: { speed: 2 } }));
  });

  it('keeps the log folders while any run that needs them is in force', async () => {
    const { game, apply, fs } = await smallGame();
    await apply(planPatch(game));
    await apply(planPatch(game, { noSwerve: true }));
    await apply(planUndo(game, 1));
    expect([...fs.folders]).toEqual(expect.arrayContaining(['/game/log', '/game/Data/log']));
  });

  it('follows a player who upgrades the engine between runs', async () => {
    const { game, apply, read, fs } = await smallGame();
    const upgraded = standInEngine('1.2.5').bytes;
    await apply(planPatch(game));
    fs.files.set('/game/Data/race.bin', upgraded);
    await apply(planPatch(game, { mode }));
    await apply(planPatch(game));
    expectSameBytes(read('race.bin'), rebuildEngine(upgraded));
    await apply(planRevert(game));
    expectSameBytes(read('race.bin'), upgraded);
  });

  it('does not revert an upgrade that came after the last run', async () => {
    const { game, apply, read, fs } = await smallGame();
    const upgraded = standInEngine('1.2.5').bytes;
    await apply(planPatch(game));
    fs.files.set('/game/Data/race.bin', upgraded);
    await apply(planRevert(game));
    expectSameBytes(read('race.bin'), upgraded);
  });

  it("rebuilds another tool's file from its backup, and refuses without one", async () => {
    const foreign = rebuildEngine(stock, { mode });
    const bare = await smallGame('1.1', { 'race.bin': foreign, 'race.bin.aspect-backup': foreign });
    expect(await engineStatus(bare.game)).toMatchObject({ patchedBy: 'another tool', original: undefined });
    for (const plan of [planPatch, planRevert])
      await expect(plan(bare.game)).rejects.toThrow(/no untouched copy/);

    const { game, apply, read } = await smallGame('1.1', {
      'race.bin': foreign,
      'BACKUPS/RACE.BIN.vrmod-original': stock,
    });
    await apply(planPatch(game));
    expectSameBytes(read('race.bin'), rebuildEngine(stock));
    await apply(planRevert(game));
    expectSameBytes(read('race.bin'), foreign);
    await apply(planRevert(game));
    expectSameBytes(read('race.bin'), stock);
  });

  it("patches only the live engine of 1.0, and brings the player's files along", async () => {
    const old = '/c/Program Files/MGI/Viper98';
    const files = {
      'race.bin': stock,
      [`${old}/options.cfg`]: lines('version 1', 'player_name Ada'),
      [`${old}/setups/dundas.csu`]: raw.text('setup'),
      [`${old}/paint0.tex`]: raw.text('old'),
      'Config/paint0.tex': raw.text('new'),
    };
    const { game, apply, read, text, fs } = await smallGame('1.0', files, {
      windows: { driveC: '/c' },
    });
    const before = snapshot(fs);
    await apply(planPatch(game, { mode }));
    expectSameBytes(read('race.bin'), stock);
    expect(['options.cfg', 'setups/dundas.csu', 'paint0.tex'].map((name) => text(`Config/${name}`))).toEqual([
      'version 1\r\nplayer_name Ada\r\n[GX]\r\nvideo_mode 4\r\n',
      'setup',
      'new',
    ]);
    await apply(planRevert(game));
    expect(snapshot(fs)).toEqual(before);
  });

  it('records DPI awareness beside other flags, without touching the launcher, and takes it back', async () => {
    const values = { '\\game\\Data\\race.bin': '~ DWM8And16BitMitigation' };
    const { game, apply, text } = await smallGame(
      '1.1',
      { '/game/Viper Racing.exe': raw.text('MZ') },
      { settings: settingsIn(values) },
    );
    expect((await apply(planPatch(game, { dpiAware: true }))).notes).toMatchObject([
      { code: 'patch/dpi-recorded' },
    ]);
    expect(values).toEqual({
      '\\game\\Data\\race.bin': '~ DWM8And16BitMitigation HIGHDPIAWARE',
      '\\game\\Viper Racing.exe': '~ HIGHDPIAWARE',
    });
    expect(text('/game/Viper Racing.exe')).toBe('MZ');
    await apply(planPatch(game, { dpiAware: false }));
    expect(values).toEqual({ '\\game\\Data\\race.bin': '~ DWM8And16BitMitigation' });
    await apply(planRevert(game));
    expect(values).toEqual({ '\\game\\Data\\race.bin': '~ DWM8And16BitMitigation' });
    await expect(planPatch((await smallGame()).game, { dpiAware: true })).rejects.toThrow(/Windows setting/);
  });
});

describe('the Windows registry', () => {
  const key = 'HKCU\\Software\\Microsoft\\Windows NT\\CurrentVersion\\AppCompatFlags\\Layers';
  const program = 'C:\\Viper Racing\\race.exe';

  it("reads what reg prints, and writes through reg's words", async () => {
    const calls = [];
    const registry = windowsRegistry(async (words) => {
      if (words[0] !== 'query') return (calls.push(words), '');
      const value = words[3] === 'AppliedDPI' ? 'REG_DWORD    0x90' : 'REG_SZ    ~ WIN98';
      return `\r\n${words[1]}\r\n    ${words[3]}    ${value}\r\n\r\n`;
    });
    expect([await registry.read(program), Number(await registry.read('desktop-dpi'))]).toEqual([
      '~ WIN98',
      144,
    ]);
    await registry.write(program, '~ HIGHDPIAWARE');
    await registry.write(program, undefined);
    expect(calls).toEqual([
      ['add', key, '/v', program, '/t', 'REG_SZ', '/d', '~ HIGHDPIAWARE', '/f'],
      ['delete', key, '/v', program, '/f'],
    ]);
  });

  it('reports a refused write', async () => {
    await expect(windowsRegistry(async () => undefined).write(program, '~ X')).rejects.toThrow(/refused/);
  });
});
