import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { newTable, tableFormat } from '../../src/formats/viper/table.ts';
import { starterLayout } from '../../src/track/project/new-project.ts';
import { writeAll } from '../install/toy-game.js';
import { expectSameBytes, raw, textFile } from '../support/bytes.js';
import { OVAL } from '../support/places.js';
import { bytesAt, scratchFolder } from '../support/run.js';
import {
  BROWSER_SUITE,
  PATIENTLY,
  button,
  comeBack,
  dropFiles,
  isGuarded,
  lacksChromium,
  openStudio,
  type,
} from './browser.js';

const tableOf = (text) => tableFormat.toFile(newTable([32], [[text]]));
const projectOf = (title) =>
  JSON.stringify({ formatVersion: 1, title, ...starterLayout({ length: 800 }), trees: 0, buildings: false });

async function answer(page, question, choice) {
  const dialog = page.getByRole('dialog', { name: question });
  await button(dialog, choice).click();
  await dialog.waitFor({ state: 'hidden' });
}

describe.skipIf(lacksChromium)('unsaved work', BROWSER_SUITE, () => {
  it("outlasts a change on the disk, and replaces that only by the user's choice", async () => {
    const folder = writeAll(scratchFolder(), [{ name: 'a.tab', bytes: tableOf('first') }]);
    const page = await openStudio(join(folder, 'a.tab'));
    const cell = page.getByLabel('Text, row 1');
    await cell.fill('<b>mine</b>');
    expect(await isGuarded(page)).toBe(true);
    await cell.press('Enter');
    await page.getByText('Not saved').waitFor();

    writeFileSync(join(folder, 'a.tab'), tableOf('theirs'));
    await comeBack(page);
    await button(page, 'Save').click();
    await answer(page, 'Replace a.tab?', 'Cancel');
    expectSameBytes(bytesAt(folder, 'a.tab'), tableOf('theirs'));
    expect(await cell.inputValue()).toBe('<b>mine</b>');

    await button(page, 'Save').click();
    await answer(page, 'Replace a.tab?', 'Replace');
    await page.getByText('Not saved').waitFor({ state: 'hidden' });
    expectSameBytes(bytesAt(folder, 'a.tab'), tableOf('<b>mine</b>'));
    expectSameBytes(bytesAt(folder, 'paddock-backups', 'a.1.tab'), tableOf('theirs'));
    expect(await isGuarded(page)).toBe(false);

    const shows = (text) => expect.poll(() => cell.inputValue(), PATIENTLY).toBe(text);
    await type(page, 'Text, row 1', 'undone');
    await page.getByText('Not saved').waitFor();
    writeFileSync(join(folder, 'a.tab'), tableOf('on the disk'));
    await comeBack(page);
    await page.keyboard.press('Control+z');
    await shows('on the disk');
    await page.getByText('Not saved').waitFor({ state: 'hidden' });

    // A dropped file of the same name, saved over one that has edits.
    await type(page, 'Text, row 1', 'left behind');
    await page.getByText('Not saved').waitFor();
    await dropFiles(page.locator('.page-head'), [{ name: 'a.tab', bytes: tableOf('dropped') }]);
    await shows('dropped');
    await type(page, 'Text, row 1', 'x'.repeat(40));
    await button(page, 'Save').click();
    await page.locator('input:invalid:focus').waitFor();
    await type(page, 'Text, row 1', 'second');
    await button(page, 'Duplicate row 1').dblclick();
    await page.getByLabel('Text, row 3').waitFor();
    await button(page, 'Remove row 1').dblclick();
    await button(page, 'Save').click();
    await answer(page, 'Replace a.tab?', 'Replace');
    await page.getByText(/In your folder$/).waitFor();
    await shows('second');
    expect(tableFormat.read(bytesAt(folder, 'a.tab')).content.rows).toEqual([['second'], ['second']]);
  });

  it('in the designer gives way to no file, on the disk or dropped, without a question', async () => {
    const folder = writeAll(scratchFolder(), [
      { name: 'other/track.jsonc', bytes: raw.text(projectOf('First')) },
    ]);
    const path = join(folder, 'other', 'track.jsonc');
    const page = await openStudio(folder, '#/designer?entry=folder/other/track.jsonc');
    await button(page, 'Plan').click();
    const subtitle = (pattern) => page.locator('.page-title').getByText(pattern).waitFor();
    await subtitle(/^First/);

    writeFileSync(path, projectOf('From a text editor'));
    await comeBack(page);
    await subtitle(/^From a text editor/);
    expect(await isGuarded(page)).toBe(false);

    await type(page, 'Title', 'Mine');
    await page.getByRole('link', { name: 'Track designer unsaved' }).waitFor();
    writeFileSync(path, projectOf('Theirs'));
    await comeBack(page);
    await button(page, 'Save project').click();
    await answer(page, 'Replace other/track.jsonc?', 'Cancel');

    const drop = () =>
      dropFiles(page.locator('.plan'), [{ name: 'track.jsonc', bytes: raw.text(projectOf('Other')) }]);
    await drop();
    await answer(page, 'Discard your edits?', 'Cancel');
    await subtitle(/^Mine.*not saved$/);
    await drop();
    await answer(page, 'Discard your edits?', 'Discard');
    await subtitle(/^Other/);

    // Its title names the folder of the first project.
    await button(page, 'Save project').click();
    await answer(page, 'Replace other/track.jsonc?', 'Cancel');
    expect(readFileSync(path, 'utf8')).toBe(projectOf('Theirs'));

    const sourced = textFile(
      'track.jsonc',
      JSON.stringify({ formatVersion: 2, source: 'lap.csv', trees: 0 }),
    );
    await dropFiles(page.locator('.plan'), [sourced, textFile('lap.csv', ['x,y', ...OVAL].join('\n'))]);
    await button(page, 'Turn into points').click();
    await button(page, 'Stretch').waitFor();
    await subtitle(/^lap.*not saved$/);
  });
});
