import { describe, expect, it } from 'vitest';
import { applyPlan } from '../../src/install/apply.ts';
import { findGame, locate, logFolders, userFolder } from '../../src/install/game.ts';
import { memoryFileSystem } from '../support/memory-file-system.js';
import { findForeignBackups } from '../../src/install/mods/foreign-backups.ts';
import { raw } from '../support/bytes.js';
import { planOf } from './toy-game.js';

const STOCK_EXE = raw.text('\0C:\\Program Files\\MGI\\Viper98\\\0');

const holding = (...paths) => memoryFileSystem(paths.map((name) => ({ name, bytes: STOCK_EXE })));

describe('a game folder', () => {
  it.each(['/Viper', '/viper/', '/Viper/DATA', '/VIPER/data', '/Viper/DATA/..'])(
    'is found from %s',
    async (given) => {
      const game = await findGame(
        holding('/Viper/DATA/COMMON.RES', '/Viper/DATA/RACE.BIN', '/Viper/CONFIG/A'),
        given,
      );
      expect(game).toMatchObject({ layout: 'data', root: '/Viper', data: '/Viper/DATA', engine: 'RACE.BIN' });
      expect(await userFolder(game)).toBe('/Viper/CONFIG');
      expect(await locate(game, '../config/New.cfg')).toBe('/Viper/CONFIG/New.cfg');
      expect(await logFolders(game)).toEqual(['/Viper/DATA/log', '/Viper/log']);
    },
  );

  it('runs race.exe if it has one, and then never looks above itself', async () => {
    const game = await findGame(holding('/v/Data/common.res', '/v/Data/race.bin', '/v/Data/Race.exe'), '/v');
    expect(game).toMatchObject({ layout: 'flat', root: '/v/Data', engine: 'Race.exe' });
    expect(await userFolder(game)).toBe('/v/Data/Config');
  });

  it('prefers the exact spelling of two that differ in case', async () => {
    const game = await findGame(holding('/v/common.res', '/v/A.car', '/v/a.car'), '/v');
    expect(await Promise.all(['a.car', 'A.car'].map((name) => locate(game, name)))).toEqual([
      '/v/a.car',
      '/v/A.car',
    ]);
  });

  it.each([
    ['/v/BEMIDJI.TRK', '/v'],
    ['/v/data/ui.res', '/v/data'],
  ])('with nothing but %s counts only if the user named it', async (path, data) => {
    expect(await findGame(holding(path), '/v', { isNamed: true })).toMatchObject({ root: '/v', data });
    await expect(findGame(holding(path), '/v')).rejects.toThrow(/not a Viper Racing folder/);
  });

  it('is found from its launcher', async () => {
    const fs = holding('/v/Viper Racing.exe', '/v/Data/common.res');
    expect(await findGame(fs, '/v/viper racing.exe')).toMatchObject({ root: '/v', data: '/v/Data' });
  });

  it('is refused with the reason', async () => {
    await expect(findGame(holding('/v/readme.txt'), '/v')).rejects.toThrow(/not a Viper Racing folder/);
    await expect(findGame(holding(), '/v')).rejects.toThrow(/no such folder/);
  });
});

describe("version 1.0's user folder", () => {
  const [real, virtual] = ['C:', 'C:/Local/VirtualStore'].map((root) => `${root}/Program Files/MGI/Viper98`);
  const onWindows = (...paths) => {
    const fs = holding('/v/common.res', '/v/race.exe', ...paths.map((path) => `${path}/options.cfg`));
    return { ...fs, windows: { driveC: 'C:/', localAppData: 'C:/Local' } };
  };

  it.each([
    [[real], real],
    [[real, virtual], virtual],
    [[], virtual],
  ])('on Windows with %j is %s', async (present, expected) => {
    expect(await userFolder(await findGame(onWindows(...present), '/v'))).toBe(expected);
  });

  it('is Config once the engine has been patched', async () => {
    const fs = onWindows(real);
    fs.files.set('/v/race.exe', raw.text('\0Config\\\0'));
    expect(await userFolder(await findGame(fs, '/v'))).toBe('/v/Config');
  });

  it('is in the prefix under Wine', async () => {
    const game = await findGame(holding('/w/drive_c/v/common.res', '/w/drive_c/v/race.exe'), '/w/drive_c/v');
    expect(await userFolder(game)).toBe('/w/drive_c/Program Files/MGI/Viper98');
  });
});

describe('a game in Program Files', () => {
  const [real, virtual] = ['C:', 'C:/Local/VirtualStore'].map((root) => `${root}/Program Files (x86)/Viper`);
  const gameWith = (...paths) => {
    const fs = holding(`${real}/Data/common.res`, `${real}/Config/paint0.tex`, ...paths);
    return findGame({ ...fs, windows: { driveC: 'C:/', localAppData: 'C:/Local' } }, real);
  };

  it('has its settings and logs where Windows redirects them', async () => {
    expect(await userFolder(await gameWith())).toBe(`${real}/Config`);
    const game = await gameWith(`${virtual}/Config/options.cfg`);
    expect(await userFolder(game)).toBe(`${virtual}/Config`);
    expect(await logFolders(game)).toEqual(
      expect.arrayContaining([`${virtual}/Data/log`, `${real}/Data/log`, 'C:/Local/VirtualStore', 'C:/']),
    );
  });

  it('is not given a file that a copy in VirtualStore would hide', async () => {
    const game = await gameWith(`${virtual}/Data/limbo.trk`);
    const write = (path) => applyPlan(game, planOf('a', { action: 'write', path, bytes: raw.text('a') }));
    await expect(write('limbo.trk')).rejects.toThrow(`Windows shows the game ${virtual}/Data/limbo.trk`);
    expect((await write('heaven.trk')).applied).toBe(true);
  });
});

it("finds other tools' backups in a game at the top of a drive", async () => {
  const game = await findGame(holding('D:/common.res', 'D:/Backups/race.bin.vrmod-original'), 'D:\\');
  expect(await findForeignBackups(game)).toMatchObject([{ path: 'Backups/race.bin.vrmod-original' }]);
});
