// Showing and rebuilding a 7 km track in the studio, and whether the page pauses. Without Chromium there are no rows.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildProject } from '../../src/jobs/build-track.ts';
import { serveStudio } from '../../src/node/studio/server.ts';
import { openWorkspace } from '../../src/node/studio/workspace.ts';
import { starterLayout } from '../../src/track/project/new-project.ts';
import { builtStudio, lacksChromium, launchChromium } from '../../test/studio/browser.js';
import { scratch } from '../timing.js';

const TRACKS = { 'first.tra': 'in a fresh page', 'second.tra': 'after another' };

const SHOW_SECONDS = 2;
/** Beyond this, a page that does not answer feels stuck. */
const PAUSE_SECONDS = 0.2;

const goTo = (page, route) => page.evaluate((hash) => (globalThis.location.hash = hash), route);

/** Runs in the page. */
function recordPauses() {
  globalThis.pauses = [];
  const observer = new PerformanceObserver((list) => globalThis.pauses.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });
}

/** Of all the browser's processes. With no graphics card, that includes drawing. */
async function cpuSecondsOf(session) {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** How long `work` takes, and the longest that the page is deaf meanwhile. Pauses under 50 ms go unrecorded. */
async function timed(page, job, work, targetSeconds) {
  const session = await page.context().browser().newBrowserCDPSession();
  const takePauses = () => page.evaluate(() => globalThis.pauses.splice(0).map(({ duration }) => duration));
  await takePauses();
  const [cpuBefore, start] = [await cpuSecondsOf(session), performance.now()];
  await work();
  const seconds = (performance.now() - start) / 1000;
  const note = `${((await cpuSecondsOf(session)) - cpuBefore).toFixed(1)} s of CPU`;
  const pauseSeconds = Math.max(0, ...(await takePauses())) / 1000;
  return [
    { job, seconds, targetSeconds, note },
    { job: '  longest pause of the page', seconds: pauseSeconds, targetSeconds: PAUSE_SECONDS },
  ];
}

async function show(page, name) {
  await goTo(page, `#/file?entry=folder/${name}`);
  await page.waitForFunction(
    (selector) => globalThis.document.querySelector(selector),
    `.screen[aria-busy=false][aria-label$="${name}"]`,
  );
}

async function* timeDesigner(page) {
  const built = () => page.getByRole('button', { name: 'Add to library' }).click({ trial: true });
  await goTo(page, '#/designer');
  await page.locator('.designer .screen[aria-busy=false]').waitFor();
  await page.getByLabel('Resize the lap to').fill('7000');
  yield* await timed(page, 'rebuild a 7 km track in the designer', async () => {
    await page.keyboard.press('Enter');
    await page.getByText(/ · [67],\d{3} m/).waitFor();
    await built();
  });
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
    await page.addInitScript(recordPauses);
    await page.goto(`${server.url}#/wizard`);
    await page.getByRole('heading', { name: 'Car wizard' }).waitFor();
    for (const [name, when] of Object.entries(TRACKS)) {
      yield* await timed(
        page,
        `show a 7 km track in the studio, ${when}`,
        () => show(page, name),
        SHOW_SECONDS,
      );
      // The check goes on afterwards, and would be charged to the next job.
      await page.getByLabel('Details').locator('.badge').first().waitFor();
    }
    yield* timeDesigner(page);
  } finally {
    await browser.close();
    await server.close();
  }
}
