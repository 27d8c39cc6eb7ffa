import { describe, expect, it } from 'vitest';
import { standInEngine } from '../../scripts/stand-in/engine.js';
import { decodeText } from '../../src/base/text.ts';
import { rebuildEngine } from '../../src/patches/rebuild.ts';
import { writeAll } from '../install/toy-game.js';
import { expectSameBytes } from '../support/bytes.js';
import { bytesAt, scratchFolder } from '../support/run.js';
import { smallGameFiles } from '../support/small-game.js';
import { BROWSER_SUITE, button, lacksChromium, openStudio, type } from './browser.js';

describe.skipIf(lacksChromium)('the Patches and Options pages', BROWSER_SUITE, () => {
  it('show what is applied after a reload, remove an extra that is unticked, and set up a race', async () => {
    const files = Object.entries(smallGameFiles()).map(([name, bytes]) => ({ name: `Data/${name}`, bytes }));
    const folder = writeAll(scratchFolder(), files);
    const page = await openStudio(folder, '#/patches');
    const [swerve, wideView] = ['no-swerve', 'wide-view'].map((id) =>
      page.getByTitle(id).getByRole('checkbox'),
    );
    async function patch() {
      await button(page, 'Patch…').click();
      await button(page.getByRole('dialog'), 'Patch').click();
      await page.getByRole('dialog').waitFor({ state: 'hidden' });
    }
    await swerve.check();
    await wideView.uncheck();
    await type(page, 'Screen size', '1280x720');
    await patch();

    await page.reload();
    expect([await swerve.isChecked(), await wideView.isChecked()]).toEqual([true, false]);
    expect(await page.getByLabel('Screen size').inputValue()).toBe('1280x720');
    await swerve.uncheck();
    await patch();
    const wanted = { mode: { width: 1280, height: 720 }, skip: ['wide-view'] };
    expectSameBytes(bytesAt(folder, 'Data/race.bin'), rebuildEngine(standInEngine().bytes, wanted));

    await page.getByRole('link', { name: 'Options' }).click();
    await page.getByLabel('Laps').selectOption('8');
    await page.getByLabel('Reversed').selectOption('Yes');
    await button(page, 'Apply…').click();
    await button(page.getByRole('dialog'), 'Apply').click();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    expect(decodeText(bytesAt(folder, 'Config/options.cfg'))).toMatch(/race_type 2\r\nis_reversed yes/);
  });
});
