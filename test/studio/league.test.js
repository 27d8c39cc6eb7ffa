import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { root } from '../../scripts/setup.js';
import { car, track } from '../check/good.js';
import { toyFiles, writeAll } from '../install/toy-game.js';
import { scratchFolder } from '../support/run.js';
import { BROWSER_SUITE, button, downloadBy, dropFiles, lacksChromium, openStudio, type } from './browser.js';

describe.skipIf(lacksChromium)('the racing pages', BROWSER_SUITE, () => {
  it('change a driver, pack a league, install it and play', async () => {
    const launcher = {
      name: 'Viper Racing.exe',
      bytes: readFileSync(join(root, 'scripts', 'stand-in', 'launcher.cjs')),
    };
    const files = toyFiles().filter(({ name }) => !name.endsWith('viper.car'));
    const folder = writeAll(scratchFolder(), [
      ...files,
      launcher,
      { name: 'Data/limbo.trk', bytes: track().bytes },
    ]);
    const page = await openStudio(folder, '#/drivers');
    const carryOut = async (verb) => {
      await button(page, `${verb}…`).click();
      await button(page.getByRole('dialog'), verb).click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    };

    await type(page, 'Name of driver 2', '<i>Ada');
    await page.getByLabel('Track', { exact: true }).selectOption({ label: 'Dayton' });
    await type(page, 'Grip of all', '105');
    await type(page, 'Lap in about', '0:40');
    await button(page, 'Rehearse').click();
    await page.getByText(/Best laps of the intermediate/).waitFor();
    await carryOut('Apply');

    await page.getByRole('link', { name: 'League' }).click();
    const mods = [track(), car()].map(({ name, bytes }) => ({ name, bytes }));
    await dropFiles(page.getByRole('region', { name: 'Make a pack' }), mods);
    await page.getByLabel('Slot for oval').selectOption({ label: 'Dundas' });
    await page.getByLabel('Laps').selectOption({ label: '8' });
    const pack = await downloadBy(button(page, 'Download the pack'));
    await dropFiles(page.getByRole('region', { name: 'Join a league' }), [pack]);
    await page.getByText('The league has 8 laps, and this game has 3 laps.').waitFor();
    await carryOut('Install');
    await page.getByText('This game matches the league My league.').waitFor();
    expect(readFileSync(join(folder, 'Data', 'english.lng'), 'latin1')).toContain('<i>Ada');

    if (process.platform === 'win32') return;
    vi.stubEnv('WINE', process.execPath).stubEnv('STAND_IN_CRASH', '1');
    onTestFinished(() => vi.unstubAllEnvs());
    await page.getByRole('link', { name: 'Play' }).click();
    await button(page, 'Play').click();
    await page.getByText("The game stopped itself: Couldn't find sound wedgei.sfx").waitFor();
  });
});
