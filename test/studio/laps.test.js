import { describe, expect, it } from 'vitest';
import { pointsOf } from '../../src/engine/line-query.ts';
import { openTrack } from '../../src/engine/track-file.ts';
import { built, estate, objFiles } from '../car/models.js';
import { records } from '../formats/samples/viper.js';
import { toyFiles, writeAll } from '../install/toy-game.js';
import { circling, replayFile, ringTrack } from '../support/replays.js';
import { scratchFolder } from '../support/run.js';
import { BROWSER_SUITE, button, downloadBy, dropFiles, lacksChromium, openStudio } from './browser.js';

describe.skipIf(lacksChromium)('the Laps page', BROWSER_SUITE, () => {
  it("shows a slot's records, compares and plays a replay, and teaches the AI a lap of it", async () => {
    const folder = writeAll(scratchFolder(), [
      ...toyFiles().filter(({ name }) => !name.endsWith('viper.car')),
      { name: 'Data/viper.car', bytes: (await built(objFiles(estate()), {}, 'viper')).bytes },
      { name: 'Data/kenyon.trk', bytes: (await ringTrack()).bytes },
      { name: 'Config/dundas.sco', bytes: records },
    ]);
    const page = await openStudio(folder, '#/laps');
    await page.getByLabel('Slot').selectOption({ label: 'Dundas' });
    await page.getByRole('row', { name: '1 First Viper 3:10.00' }).waitFor();

    const bytes = replayFile(circling(104, 20, 400, 20), circling(100, 25, 400, 10));
    await dropFiles(page.locator('.game-column'), [{ name: 'a.rpl', bytes }]);
    await button(page, '0:25.13').click();
    await button(page, '0:32.67').click();
    await page.getByText('=1+1, lap 1 of a.rpl loses 7.54 s against Me').waitFor();
    expect(Buffer.from((await downloadBy(button(page, 'CSV'))).bytes).toString()).toContain(`"'=1+1",viper`);

    await button(page, 'Play back').click();
    await page.getByRole('timer').waitFor();
    await page.keyboard.press('Space');
    await page.getByLabel('Time', { exact: true }).fill('11');
    await page.getByLabel('Follow').selectOption({ label: '=1+1' });
    await page.getByTitle('Speed').getByText('72').waitFor();
    await page.keyboard.press('Escape');

    await button(page, '0:25.13').click();
    await button(page, 'Teach the AI this line').click();
    const taught = openTrack(await downloadBy(button(page, 'Download')));
    for (const point of pointsOf(taught.need('forward')))
      expect(Math.abs(Math.hypot(...point) - 104)).toBeLessThan(1);
  });
});
