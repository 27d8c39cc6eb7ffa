import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encodeText } from '../../src/base/text.ts';

import { readArchive, writeArchive } from '../../src/formats/viper/archive.ts';
import { filledImage } from '../../src/media/draw.ts';
import { encodePng } from '../../src/media/png.ts';
import { buildProject } from '../../src/jobs/build-track.ts';
import { renderTrack } from '../../src/render/track.ts';
import { trackDisplay } from '../../src/studio/viewer/display/track.ts';
import { viewAlong } from '../../src/studio/viewer/viewpoints.ts';
import { readProject } from '../../src/track/project/schema.ts';
import { starterLayout } from '../../src/track/project/new-project.ts';
import { writeAll } from '../install/toy-game.js';
import { box, estate, objFiles, wheels } from '../car/models.js';
import { paddock, scratchFolder } from '../support/run.js';
import {
  BROWSER_SUITE,
  PATIENTLY,
  button,
  comeBack,
  dropFiles,
  hurry,
  lacksChromium,
  openStudio,
  pictureOf,
  shareOf,
  type,
} from './browser.js';

const screenOf = (page) => page.locator('.screen[aria-busy=false]').last();

const pictureOn = (page) => pictureOf(screenOf(page));

const expectShareOf = (page, passes) =>
  expect.poll(async () => shareOf(await pictureOn(page), passes), PATIENTLY);

const isGrass = (red, green, blue) => green > red + 15 && green > blue + 25;

/** Quick to build. */
const SMALL = {
  formatVersion: 1,
  ...starterLayout({ length: 800 }),
  trees: 0,
  buildings: false,
  shadows: false,
};

const BLUE = 'newmtl paint\nKd 0.02 0.15 0.7\nnewmtl black\nKd 0.1 0.1 0.1\n';
const blueCar = objFiles(estate(), { materials: BLUE });

/** Adds what has been made to the library, saves it from there, and gives the bytes on the disk. */
async function savedFromLibrary(page, folder, name) {
  await button(page, 'Add to library').click();
  await button(page, 'Save').click();
  await expect.poll(() => existsSync(join(folder, name)), PATIENTLY).toBe(true);
  return readFileSync(join(folder, name));
}

function madeByCommand(args, name) {
  const output = join(scratchFolder(), name);
  expect(paddock([...args, '-o', output]).status).toBe(0);
  return readFileSync(output);
}

describe.skipIf(lacksChromium)('in the browser', BROWSER_SUITE, () => {
  test('the viewer agrees with the software renderer, and retextures the surface under a drop', async () => {
    const folder = scratchFolder();
    const built = await buildProject(
      { formatVersion: 1, title: 'Left to right', ...starterLayout({ length: 800 }), shadows: false },
      async () => {},
    );
    const archive = readArchive(built.bytes);
    archive.members.find(({ name }) => name === 'sky2.tex').name = 'lost.tex';
    writeFileSync(join(folder, 'ring.tra'), writeArchive(archive));
    const page = await openStudio(folder, '#/file?entry=folder/ring.tra');

    await button(page, 'Go to the start line').click();
    await page.getByText('As the game draws it').waitFor();

    const shown = await pictureOn(page);
    const camera = viewAlong(trackDisplay(archive).lap, 0);
    const { data } = renderTrack(archive, { camera, width: shown.width, height: shown.height, samples: 1 });
    const agrees = (red, green, blue, at) =>
      [red, green, blue].every((byte, i) => Math.abs(byte - data[at + i]) < 24);
    expect(shareOf(shown, agrees)).toBeGreaterThan(0.9);
    expect(shareOf(shown, (red, green, blue) => red === 255 && green + blue === 0)).toBeGreaterThan(0.01);

    await page.getByLabel('Place on the lap').fill('10');
    const { width, height } = await screenOf(page).boundingBox();
    await screenOf(page).click({ position: { x: width / 2, y: 0.8 * height } });
    await page.locator('.workbench-bar').getByText('road.tex').waitFor();
    await dropFiles(screenOf(page), [
      { name: 'pink.png', bytes: encodePng(filledImage(64, 64, [255, 0, 255])) },
    ]);
    const isPink = (red, green, blue) => red > 150 && green < 30 && blue > 150;
    await expectShareOf(page, isPink).toBeGreaterThan(0.15);
  });

  test("a drawn track is built, driven and saved, with the command's bytes", async () => {
    const folder = scratchFolder();
    const page = await openStudio(folder, '#/designer', { examples: true });
    await dropFiles(page.locator('.designer'), [
      { name: 'track.jsonc', bytes: encodeText(JSON.stringify(SMALL)) },
    ]);
    await page.getByText(/^track\.jsonc/).waitFor();
    await button(page, 'Draw').click();
    const plan = page.getByRole('application', { name: 'Plan of the track' });
    const corners = [
      [250, 250],
      [500, 250],
      [560, 170],
      [470, 90],
      [380, 160],
      [200, 110],
    ];
    for (const [x, y] of [...corners, corners[0]]) await plan.click({ position: { x, y } });
    await type(page, 'Title', 'Drawn');

    await button(page, 'Next point').click();
    const drawnEast = Number(await page.getByLabel('East', { exact: true }).inputValue());
    const { x, y, width, height } = await plan.locator('.selected').boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x - 90, y + height / 2);
    await page.mouse.up();
    await page.keyboard.press('Shift+ArrowUp');
    await page.keyboard.press(']');
    await page.getByText('Point 2 of 6').waitFor();
    await page.keyboard.press('[');
    await type(page, 'Height', '6,5');
    await type(page, 'Height', '9');
    await page.keyboard.press('Control+z');
    await button(page, 'Next point').click();
    await button(page, 'Add a point after it').click();
    await button(page, 'Remove it').click();
    await button(page, 'Undo').click();
    await page.getByLabel('Place', { exact: true }).selectOption({ label: 'Camera' });
    await page.mouse.click(x, y - 10);

    await button(page, 'Save project').click();
    await page.getByText(/not saved$/).waitFor({ state: 'hidden' });
    const project = readProject(readFileSync(join(folder, 'drawn', 'track.jsonc')));
    expect(project.points).toHaveLength(7);
    expect(project.points[0].height).toBe(6.5);
    expect(project.points[0].x).toBeLessThan(drawnEast - 50);
    expect(project.props.cameras).toHaveLength(1);

    await button(page, 'Add to library').click({ trial: true });
    await expectShareOf(page, isGrass).toBeGreaterThan(0.2);
    await button(page, 'Test drive').click();
    await page.getByLabel('Cars').selectOption('1 car');
    await page.getByLabel('Laps').selectOption('1 lap');
    await page.getByText('Lap 1 of 1 · Place 1 of 1').waitFor();
    await hurry(page);
    await page.getByText("with stand-ins for the game's tyre and drivers").waitFor();
    await page.keyboard.down('ArrowUp');
    await page.getByTitle('Speed').getByText(/\d\d/).waitFor();
    await page.keyboard.up('ArrowUp');
    await page.keyboard.press('p');
    const isBluePaint = (red, green, blue) => red < 40 && blue > 110 && blue > green + 40;
    await expectShareOf(page, isBluePaint).toBeGreaterThan(0.003);
    await page.evaluate(() => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ value: Number(index === 1) }));
      navigator.getGamepads = () => [null, { mapping: 'standard', axes: [0, 0], buttons }];
    });
    await page.keyboard.press('p');
    await page.getByTitle('Gear').getByText('R').waitFor();
    await button(page, 'Watch').click();
    await page.getByRole('row', { name: /^1 Car 1 \d:\d\d/ }).waitFor();
    await page.keyboard.press('Escape');

    const saved = await savedFromLibrary(page, folder, 'drawn.tra');
    expect(saved.equals(madeByCommand(['track', 'build', join(folder, 'drawn')], 'drawn.tra'))).toBe(true);
  });

  test('a project in the folder finds its picture as the command does, and is saved in place', async () => {
    const project = { ...SMALL, textures: { road: 'C:\\Work\\art\\pink.png' } };
    const folder = writeAll(scratchFolder(), [
      { name: 'mine/track.jsonc', bytes: encodeText(`// Mine\n${JSON.stringify(project)}`) },
      { name: 'mine/art/pink.png', bytes: encodePng(filledImage(64, 64, [255, 0, 255])) },
    ]);
    const page = await openStudio(folder);
    const card = page.getByRole('link', { name: 'track.jsonc' });
    const repaint = (bytes) => {
      writeFileSync(join(folder, 'mine', 'art', 'pink.png'), bytes);
      return comeBack(page);
    };
    await card.locator('img').waitFor();
    await repaint('damaged');
    await card.getByText('Does not build').click();
    await button(page, 'Plan').click();
    await page.getByRole('alert').getByText('pink.png').waitFor();
    await repaint(encodePng(filledImage(64, 64, [255, 0, 200])));
    await page.getByRole('alert').waitFor({ state: 'hidden' });
    await page
      .locator('.page-title')
      .getByText(/^track\.jsonc/)
      .waitFor();
    await type(page, 'Title', 'Pink');
    await button(page, 'Save project').click();
    const textOnDisk = () => readFileSync(join(folder, 'mine', 'track.jsonc'), 'utf8');
    await expect.poll(textOnDisk, PATIENTLY).toMatch(/^\/\/ Mine[^]*"Pink"/);

    const saved = await savedFromLibrary(page, folder, 'pink.tra');
    expect(saved.equals(madeByCommand(['track', 'build', join(folder, 'mine')], 'pink.tra'))).toBe(true);

    // A new track gets a folder of its own, and a refused value holds up the save.
    await page.getByRole('link', { name: 'Library' }).click();
    await button(page, 'New track').click();
    await type(page, 'Lap length', '1200');
    await type(page, 'Title', 'Łódź, Сочи');
    await type(page, 'Width', '-1');
    await button(page, 'Save project').click();
    await page.locator('input:invalid:focus').waitFor();
    expect(existsSync(join(folder, 'łódź-сочи'))).toBe(false);
    await page.keyboard.press('Escape');
    await button(page, 'Save project').click();
    await expect.poll(() => existsSync(join(folder, 'łódź-сочи', 'track.jsonc')), PATIENTLY).toBe(true);
    expect(textOnDisk()).toContain('"Pink"');

    const ring = (size) => `<circle id="c${size}" cx="${size * 1000}" cy="0" r="${size}"/>`;
    const rings = `<svg>${Array.from({ length: 40 }, (_, index) => ring(100 + index)).join('')}</svg>`;
    await dropFiles(page.locator('.designer'), [{ name: 'rings.svg', bytes: encodeText(rings) }]);
    const dialog = page.getByRole('dialog');
    await dialog.getByText('"c100"').waitFor();
    await dialog.getByLabel('Lap length').fill('900');
    await dialog.getByLabel('Which line').pressSequentially('c100\n');
    await page.getByText(/^rings ·/).waitFor();
    await page.getByLabel('Title').fill('Typed last');
    await button(page, 'Add to library').click();
    await page.getByRole('heading', { name: 'typed-last.tra' }).waitFor();
  });

  test('the wizard asks for a nose that the model does not show', async () => {
    const lorry = [
      box('bed', 'paint', [-0.9, 0.9], [0.2, 1], [-2, 2.2]),
      box('cab', 'paint', [-0.8, 0.8], [1, 1.7], [1, 2.2]),
    ];
    const page = await openStudio(scratchFolder(), '#/wizard');
    const files = objFiles([...lorry, ...wheels()], { move: ([x, y, z]) => [z, y, -x] });
    await dropFiles(page.getByText('Drop a model of a car here'), files);
    await page.getByText('does not show which end is its nose').waitFor();
    expect(await button(page, 'Next: specifications').isDisabled()).toBe(true);
    await button(page, 'Yes, that is the nose').click();
    const [wheel] = objFiles(wheels().slice(0, 1));
    await dropFiles(page.locator('.wizard-stage'), [{ ...wheel, name: 'wheel-default.obj' }]);
    await button(page, 'Next: specifications').click();
    await button(page, 'Next: build').click();
    await page.getByLabel('Players see').fill('Lorry');
    await button(page, 'Add to library').click();
    await page.getByRole('heading', { name: /^(?!wheel).*\.car$/ }).waitFor();
  });

  test("a dropped model becomes a car, with the command's bytes", async () => {
    const folder = scratchFolder();
    const [model] = blueCar;
    const page = await openStudio(folder, '#/wizard');
    await dropFiles(page.getByText('Drop a model of a car here'), [
      { name: 'notes.txt', bytes: encodeText('Hello') },
    ]);
    await page.getByText('There is no model in notes.txt').waitFor();
    await button(page, 'Dismiss').click();

    await dropFiles(page.getByText('Drop a model of a car here'), blueCar);
    await button(page, 'Next: specifications').click();
    await type(page, 'Mass', '1111');
    await page.getByRole('alert').getByText(/unit/).waitFor();
    await type(page, 'Mass', '1111 kg');
    await page.getByText('1,111 kg').waitFor();
    await dropFiles(page.locator('.wizard-stage'), [{ ...model, name: 'another.obj' }]);
    await button(page.getByRole('dialog', { name: 'Start on another model?' }), 'Cancel').click();
    await button(page, 'Next: build').click();
    await type(page, 'File name', 'no good');
    await button(page, /Specifications$/).click();
    await button(page, 'Build the car').click();
    await page.locator('input:invalid:focus').waitFor();
    await type(page, 'File name', 'swift');
    await button(page, 'Build the car').click();
    await page.getByLabel('Level of detail', { exact: true }).waitFor();
    await expectShareOf(page, (red, _, blue) => blue > red + 80).toBeGreaterThan(0.05);

    const saved = await savedFromLibrary(page, folder, 'swift.car');
    const source = join(writeAll(scratchFolder(), blueCar), model.name);
    expect(saved.equals(madeByCommand(['car', 'build', source, '--mass', '1111 kg'], 'swift.car'))).toBe(
      true,
    );
  });
});
