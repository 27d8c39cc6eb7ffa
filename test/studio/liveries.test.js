import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { built, estate, objFiles } from '../car/models.js';
import { writeAll } from '../install/toy-game.js';
import { scratchFolder } from '../support/run.js';
import {
  BROWSER_SUITE,
  PATIENTLY,
  button,
  lacksChromium,
  openStudio,
  pictureOf,
  shareOf,
  type,
} from './browser.js';

describe.skipIf(lacksChromium)("a car's paint tabs", BROWSER_SUITE, () => {
  it('preview a livery, paint the field, and show it from afar', async () => {
    const { bytes } = await built(objFiles(estate()), {}, 'racer');
    const page = await openStudio(
      join(writeAll(scratchFolder(), [{ name: 'racer.car', bytes }]), 'racer.car'),
    );
    const magentaIn = (name) => async () =>
      shareOf(
        await pictureOf(page.getByRole('img', { name })),
        (red, green, blue) => red > 110 && blue > 110 && green < 50,
      );

    await button(page, 'Liveries').click();
    await button(page, '2').click();
    await type(page, 'Body colour', '#f0f');
    await expect.poll(magentaIn('Livery 2'), PATIENTLY).toBeGreaterThan(0.02);
    await button(page, 'Paint all seven').click();
    await page.getByText('Painted', { exact: true }).waitFor();
    await button(page, 'Paints').click();
    await page.getByLabel('Level shown').selectOption({ label: 'Level 5' });
    await expect.poll(magentaIn('The car in its paints'), PATIENTLY).toBeGreaterThan(0.004);
  });
});
