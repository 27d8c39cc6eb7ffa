import { once } from 'node:events';
import { join } from 'node:path';
import startSevenZip from '7z-wasm';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { describe, expect, it, onTestFinished } from 'vitest';
import { root } from '../../scripts/setup.js';
import { listFields } from '../../src/jobs/tune-car.ts';
import { checkFile } from '../../src/check/check.ts';
import { textureFormat } from '../../src/formats/viper/texture.ts';
import { filledImage } from '../../src/media/draw.ts';
import { encodePng } from '../../src/media/png.ts';
import { textureToImage } from '../../src/assets/texture.ts';
import { Mod, car, texture, track } from '../check/good.js';
import { snapshotOnDisk, toyFiles, writeAll } from '../install/toy-game.js';
import { circuitList, circuitRow } from '../pod/small-files.js';
import { expectSameBytes, raw } from '../support/bytes.js';
import { pixelAt } from '../support/media.js';
import { bytesAt, paddock, scratchFolder } from '../support/run.js';
import {
  BROWSER_SUITE,
  PATIENTLY,
  button,
  comeBack,
  downloadBy,
  dropFiles,
  dropFromDisk,
  isGuarded,
  lacksChromium,
  openPage,
  openStudio,
  pictureOf,
  shareOf,
  type,
} from './browser.js';

const fileOf = ({ name, bytes }) => ({ name, bytes });

const isMagenta = (red, green, blue) => Math.min(red, blue) > 2 * green + 60;

async function sevenZipOf(files) {
  const sevenZip = await startSevenZip({ print() {} });
  for (const { name, bytes } of files) sevenZip.FS.writeFile(`/${name}`, bytes);
  sevenZip.callMain(['a', '/pack.7z', ...files.map(({ name }) => `/${name}`)]);
  return { name: 'pack.7z', bytes: sevenZip.FS.readFile('/pack.7z') };
}

describe.skipIf(lacksChromium)('the studio in Chromium', BROWSER_SUITE, () => {
  it('retextures a track, undoes and redoes it, and saves with a backup', async () => {
    const original = fileOf(track());
    const folder = writeAll(scratchFolder(), [original]);
    const page = await openStudio(join(folder, original.name));

    await page.getByRole('option', { name: 'lawn.tex' }).click();
    const magenta = { name: 'new.png', bytes: encodePng(filledImage(16, 16, [255, 0, 255])) };
    await dropFiles(page.getByRole('img', { name: 'lawn.tex' }), [magenta]);
    await page.getByText('Not saved').waitFor();
    expect(await isGuarded(page)).toBe(true);
    await button(page, '3D').click();
    const canvas = page.locator('.stage canvas').first();
    await expect
      .poll(async () => shareOf(await pictureOf(canvas), isMagenta), PATIENTLY)
      .toBeGreaterThan(0.001);

    await page.keyboard.press('Control+z');
    await page.getByText('Not saved').waitFor({ state: 'hidden' });
    await button(page, /^Redo Replace lawn.tex/).click();
    await page.getByText('Not saved').waitFor();
    await button(page, 'Save').click();
    await page.getByText('Not saved').waitFor({ state: 'hidden' });
    expect(await isGuarded(page)).toBe(false);

    const lawn = new Mod(original.name, bytesAt(folder, original.name)).read('lawn.tex');
    expect(pixelAt(textureToImage(lawn), 3, 3)).toEqual([255, 0, 255, 255]);
    expectSameBytes(bytesAt(folder, original.name), track().put('lawn.tex', lawn).bytes);
    expectSameBytes(bytesAt(folder, 'paddock-backups', 'oval.1.tra'), original.bytes);

    await page.getByLabel('Change', { exact: true }).selectOption({ label: 'Road' });
    await page.getByLabel('Into').selectOption({ label: 'Water' });
    await button(page, 'Change the surface').click();
    await page.getByText('road/water').waitFor();
  });

  it('installs a dropped 7z pack in the chosen slot, and undoes it exactly', async () => {
    const folder = writeAll(scratchFolder(), toyFiles());
    const before = snapshotOnDisk(folder);
    const page = await openStudio(folder);
    const readme = '<img src="none" onerror="throw 1"> Have fun';
    await dropFiles(page.getByText('Drop a pack here'), [
      await sevenZipOf([track(), { name: 'readme.txt', bytes: raw.text(readme) }]),
    ]);

    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Slot for oval').selectOption({ index: 2 });
    await dialog.getByRole('cell', { name: 'dundas.trk' }).waitFor();
    expect(await dialog.locator('pre').textContent()).toBe(readme);
    expect(snapshotOnDisk(folder)).toEqual(before);
    await button(dialog, 'Install').click();
    await dialog.waitFor({ state: 'hidden' });
    expectSameBytes(bytesAt(folder, 'Data', 'dundas.trk'), track().bytes);

    await page.getByRole('link', { name: 'Changes' }).click();
    await page
      .getByRole('region', { name: 'Changes in force' })
      .getByText(/\d:\d\d.* · .*dundas\.trk/)
      .waitFor();

    await button(page, 'Uninstall').click();
    await button(dialog, 'Uninstall').click();
    await page.getByText('Paddock has changed nothing here.').waitFor();
    expect(snapshotOnDisk(folder)).toEqual(before);

    writeAll(folder, [{ name: 'Data/outside.car', bytes: car('outside').bytes }]);
    await comeBack(page);
    await page.getByText('outside.car').waitFor();

    // A pack can be dropped on any page, and a hidden tick box is ignored.
    await dropFiles(page.getByRole('heading', { name: 'Changes', exact: true }), [
      await sevenZipOf([track(), car()]),
    ]);
    await dialog.getByText('More choices').click();
    await dialog.getByLabel('Have the AI drive this car too').check();
    await dialog.getByLabel('comet.car').uncheck();
    await button(dialog, 'Install').click({ trial: true });
  });

  it("edits POD's circuit list, after a damaged file has shown its error", async () => {
    const listWith = (second) =>
      circuitList(2, [circuitRow({ stem: 'Beltane' }), circuitRow({ stem: 'Nuke', number: 1, ...second })]);
    const files = [
      { name: 'Data/Binary/Scripts/CIRCUITS.BIN', bytes: listWith({}) },
      { name: 'cut.tra', bytes: track().bytes.subarray(0, 200) },
    ];
    const folder = writeAll(scratchFolder(), files);
    const page = await openStudio(join(folder, 'cut.tra'));
    await page.getByText('This file cannot be opened').waitFor();

    await page.getByRole('link', { name: 'Library' }).click();
    await page.getByRole('link', { name: 'CIRCUITS.BIN' }).click();
    await type(page, 'Laps, row 2', '300');
    await page.getByRole('alert').getByText('This must be a whole number').waitFor();
    await type(page, 'Laps, row 2', '5');
    await page.getByLabel('Name, row 2').fill('Nuclear Run');
    await page.keyboard.press('Control+s');
    await expect
      .poll(() => bytesAt(folder, files[0].name), PATIENTLY)
      .toEqual(listWith({ name: 'Nuclear Run', laps: 5 }));
    await page.getByText('Not saved').waitFor({ state: 'hidden' });

    await page.getByRole('link', { name: 'Changes' }).click();
    await page.getByRole('region', { name: 'Changes in force' }).getByText('Edit CIRCUITS.BIN').waitFor();
  });

  it('takes a dropped folder, keeps odd names as text, and badges a clash between mods', async () => {
    const odd = 'a&amp;b #1 50%.tra';
    const rival = car()
      .add(textureFormat.toMember('lawn.tex', texture()))
      .set('lawn.tex', { referenceCount: 2 });
    const mods = writeAll(join(scratchFolder(), 'mods'), [
      { name: `new/${odd}`, bytes: track().bytes },
      { name: 'new/comet.car', bytes: rival.bytes },
      { name: 'readme.txt', bytes: raw.text('Hello') },
    ]);
    const page = await openStudio(scratchFolder());
    await dropFromDisk(page.getByText('Drop a track'), mods);
    await page.getByRole('link', { name: odd }).click();
    await page.getByRole('heading', { name: odd }).waitFor();

    await page.getByRole('link', { name: 'Library' }).click();
    await page.getByRole('link', { name: /comet\.car.*(warning|error)/ }).click();
    const check = page.getByRole('region', { name: 'Check' });
    expect(await check.getByText(/^It hides/).textContent()).toBe(`It hides the lawn.tex of ${odd}.`);
  });

  it('works as a static site under a sub-path: the example, a fix, the dyno and downloads', async () => {
    const host = scratchFolder();
    expect(paddock(['studio', '--export', join(host, 'tools', 'paddock')]).status).toBe(0);
    const server = serve({
      fetch: new Hono().use(serveStatic({ root: host })).fetch,
      hostname: '127.0.0.1',
      port: 0,
      overrideGlobalObjects: false,
    });
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const page = await openPage(`http://127.0.0.1:${server.address().port}/tools/paddock/`, {
      examples: true,
    });

    await page.getByRole('link', { name: 'larkfield.tra' }).click();
    const example = await downloadBy(button(page, 'Download'));
    paddock(['track', 'build', join(root, 'examples', 'larkfield'), '-o', join(host, 'larkfield.tra')]);
    expectSameBytes(example.bytes, bytesAt(host, 'larkfield.tra'));

    const broken = fileOf(car().header({ preloadCount: 0 }));
    await page.getByRole('link', { name: 'Library' }).click();
    await dropFiles(page.getByText('Drop a track'), [broken]);
    await button(page, 'Fix').first().click();
    await page.getByText('archive/read-only-member').first().waitFor({ state: 'hidden' });
    await page.getByRole('option', { name: 'comet.cf' }).click();
    await type(page, 'Mass', '1000 kg');
    await page.getByRole('region', { name: 'Dyno' }).getByText('1,000 kg').waitFor();

    const tuned = await downloadBy(button(page, 'Download'));
    expect(listFields(tuned).find(({ name }) => name === 'mass').value).toBeCloseTo(2204.6, 1);
    expect(checkFile(tuned).filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});
