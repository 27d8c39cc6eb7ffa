import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { decodeImage } from '../../src/media/image-file.ts';
import { built, estate, objFiles } from '../car/models.js';
import { writeAll } from '../install/toy-game.js';
import { scratchFolder } from '../support/run.js';
import {
  BROWSER_SUITE,
  PATIENTLY,
  button,
  downloadBy,
  lacksChromium,
  openStudio,
  pictureOf,
  shareOf,
  type,
} from './browser.js';

describe.skipIf(lacksChromium)("a car's paint tabs", BROWSER_SUITE, () => {
  it('give a template, preview a livery and paint the field, and the car is renamed', async () => {
    const { bytes } = await built(objFiles(estate()), {}, 'racer');
    const page = await openStudio(
      join(writeAll(scratchFolder(), [{ name: 'racer.car', bytes }]), 'racer.car'),
    );
    const magentaIn = (name) => async () =>
      shareOf(
        await pictureOf(page.getByRole('img', { name })),
        (red, green, blue) => red > 110 && blue > 110 && green < 50,
      );

    await button(page, 'Paints').click();
    await page.getByLabel('Size of the template').selectOption({ label: '256 pixels' });
    await page.getByLabel('Texture to paint').selectOption({ label: 'racer_a.tex' });
    const template = await downloadBy(button(page, 'Template'));
    expect(template.name).toBe('racer_a-template.png');
    expect((await decodeImage(template)).width).toBe(256);

    await button(page, 'Liveries').click();
    await button(page, '2').click();
    await type(page, 'Body colour', '#f0f');
    await expect.poll(magentaIn('Livery 2'), PATIENTLY).toBeGreaterThan(0.02);
    await button(page, 'Paint all seven').click();
    await page.getByText('Painted', { exact: true }).waitFor();
    await button(page, 'Paints').click();
    await page.getByLabel('Level shown').selectOption({ label: 'Level 5' });
    await expect.poll(magentaIn('The car in its paints'), PATIENTLY).toBeGreaterThan(0.004);

    await type(page, 'New file name', 'rival');
    await button(page, 'Make a renamed copy').click();
    await page.getByText('rival0.mod').waitFor();
  });
});
