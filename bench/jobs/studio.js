// From choosing a 7 km track in the studio to its first drawn frame. Without Chromium there are no rows.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildProject } from '../../src/jobs/build-track.ts';
import { serveStudio } from '../../src/node/studio/server.ts';
import { openWorkspace } from '../../src/node/studio/workspace.ts';
import { starterLayout } from '../../src/track/project/new-project.ts';
import { builtStudio, lacksChromium, launchChromium } from '../../test/studio/browser.js';
import { scratch } from '../timing.js';

const TRACKS = { 'first.tra': 'in a fresh page', 'second.tra': 'after another' };

async function secondsToShow(page, name) {
  const start = performance.now();
  await page.evaluate((entry) => (globalThis.location.hash = `#/file?entry=${entry}`), `folder/${name}`);
  await page.waitForFunction(
    (selector) => globalThis.document.querySelector(selector),
    `.screen[aria-busy=false][aria-label$="${name}"]`,
  );
  const seconds = (performance.now() - start) / 1000;
  // The check goes on afterwards, and would be charged to the next track.
  await page.getByLabel('Details').locator('.badge').first().waitFor();
  return seconds;
}

export async function* measure() {
  if (lacksChromium) return;
  const folder = join(scratch, 'studio');
  const { bytes } = await buildProject(
    { formatVersion: 1, ...starterLayout({ length: 7000 }) },
    async () => undefined,
  );
  mkdirSync(folder);
  for (const name of Object.keys(TRACKS)) writeFileSync(join(folder, name), bytes);

  const server = await serveStudio(await openWorkspace(folder), await builtStudio());
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(`${server.url}#/wizard`);
    await page.getByRole('heading', { name: 'Car wizard' }).waitFor();
    for (const [name, when] of Object.entries(TRACKS))
      yield {
        job: `show a 7 km track in the studio, ${when}`,
        seconds: await secondsToShow(page, name),
        targetSeconds: 2,
      };
  } finally {
    await browser.close();
    await server.close();
  }
}
