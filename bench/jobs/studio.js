// The library, the viewer and the designer at their usual size and at ten times that, and whether the page pauses.
// Without Chromium there are no rows.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeText } from '../../src/base/text.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { exampleCarSource } from '../../src/car/example/example.ts';
import { renameCar } from '../../src/car/rename.ts';
import { writeArchive } from '../../src/formats/viper/archive.ts';
import { buildProject } from '../../src/jobs/build-track.ts';
import { createFiles } from '../../src/node/save.ts';
import { serveStudio } from '../../src/node/studio/server.ts';
import { openWorkspace } from '../../src/node/studio/workspace.ts';
import { builtStudio, button, lacksChromium, launchChromium } from '../../test/studio/browser.js';
import { median, scratch } from '../timing.js';

const SHOW_SECONDS = 2;
const REBUILDS = 11;
/** For the finished track to be drawn. */
const SETTLE_MILLISECONDS = 700;
/** Beyond this, a page that does not answer feels stuck. */
const PAUSE_SECONDS = 0.2;
/** As close as the points of a traced outline are. */
const METRES_BETWEEN_POINTS = 30;

/** A wavy ring. */
function projectOf(kilometres) {
  const length = 1000 * kilometres;
  const count = Math.round(length / METRES_BETWEEN_POINTS);
  const points = Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = length / 8 + 90 * Math.sin(Math.round(1.5 * kilometres) * angle);
    return { x: Math.round(radius * Math.sin(angle)), z: Math.round(radius * Math.cos(angle)) };
  });
  return { formatVersion: 1, length, points };
}

const trackOf = async (kilometres) =>
  (await buildProject(projectOf(kilometres), async () => undefined)).bytes;

/** Runs in the page. */
function recordPauses() {
  globalThis.pauses = [];
  const observer = new PerformanceObserver((list) => globalThis.pauses.push(...list.getEntries()));
  observer.observe({ type: 'longtask' });
}

/** Of the page and its workers. Only Linux tells it. */
function peakMegabytesOf(processes) {
  const peaks = processes
    .filter(({ type, id }) => type === 'renderer' && existsSync(`/proc/${id}/status`))
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]) / 1024);
  return peaks.length > 0 ? Math.max(...peaks).toFixed(0) : '?';
}

/** How long `work` takes, and the longest that the page is deaf meanwhile. Pauses under 50 ms go unrecorded. */
async function timed(page, job, work, targetSeconds) {
  const session = await page.context().browser().newBrowserCDPSession();
  const processes = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo;
  // With no graphics card, this includes drawing.
  const cpuSeconds = async () => (await processes()).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const takePauses = () => page.evaluate(() => globalThis.pauses.splice(0).map(({ duration }) => duration));
  await takePauses();
  const [cpuBefore, start] = [await cpuSeconds(), performance.now()];
  await work();
  const seconds = (performance.now() - start) / 1000;
  const note = `${((await cpuSeconds()) - cpuBefore).toFixed(1)} s of CPU, ${peakMegabytesOf(await processes())} MB`;
  const pauseSeconds = Math.max(0, ...(await takePauses())) / 1000;
  return [
    { job, seconds, targetSeconds, note },
    { job: '  longest pause of the page', seconds: pauseSeconds, targetSeconds: PAUSE_SECONDS },
  ];
}

/** The rows that `time` gives for a fresh studio on these files, which starts on a page that does no work. */
async function inStudio(name, files, time) {
  const folder = join(scratch, 'studio', name);
  await createFiles(folder, files);
  const server = await serveStudio(await openWorkspace(folder), await builtStudio());
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.addInitScript(recordPauses);
    await page.goto(`${server.url}#/wizard`);
    await page.getByRole('heading', { name: 'Car wizard' }).waitFor();
    return await time(page);
  } finally {
    await browser.close();
    await server.close();
  }
}

const goTo = (page, route) => page.evaluate((hash) => (globalThis.location.hash = hash), route);
const untilShown = (page, selector) =>
  page.waitForFunction((wanted) => globalThis.document.querySelector(wanted), selector);

function timeViewer(kilometres, bytes, targetSeconds) {
  return inStudio(`viewer-${kilometres}`, [{ name: 'ring.tra', bytes }], (page) => {
    async function show() {
      await goTo(page, '#/file?entry=folder/ring.tra');
      await untilShown(page, '.screen[aria-busy=false]');
    }
    return timed(page, `show a ${kilometres} km track in the studio`, show, targetSeconds);
  });
}

/** Runs in the page: from the next key press until new geometry has been drawn. */
function secondsToNewPicture() {
  const { prototype } = globalThis.WebGL2RenderingContext;
  const { bufferData } = prototype;
  let pressed;
  globalThis.addEventListener('keydown', () => (pressed = performance.now()), { once: true, capture: true });
  globalThis.picture = new Promise((resolve) => {
    prototype.bufferData = function (...given) {
      prototype.bufferData = bufferData;
      // Once the frame's code has run.
      queueMicrotask(() => resolve({ seconds: (performance.now() - pressed) / 1000 }));
      return bufferData.apply(this, given);
    };
  });
}

async function timeDraft(page, untilBuilt) {
  const runs = [];
  await page.getByRole('application').focus();
  for (let run = 0; run < REBUILDS; run++) {
    await page.waitForTimeout(SETTLE_MILLISECONDS);
    await page.evaluate(secondsToNewPicture);
    await page.keyboard.press('ArrowUp');
    runs.push(await page.evaluate(() => globalThis.picture));
    await untilBuilt();
  }
  return { job: '  its picture, after moving a point', ...median(runs), targetSeconds: 0.3 };
}

function timeDesigner(kilometres) {
  const file = { name: 'track.jsonc', bytes: encodeText(JSON.stringify(projectOf(kilometres), null, 1)) };
  return inStudio(`designer-${kilometres}`, [file], async (page) => {
    const built = () => page.locator('.designer-stage').waitFor({ state: 'hidden' });
    await goTo(page, '#/designer?entry=folder/track.jsonc');
    await page.getByText(/^track\.jsonc · [\d,]+ m/).waitFor();
    await untilShown(page, '.screen[aria-busy=false]');
    await built();
    await button(page, 'Next point').click();
    const { x, y, width, height } = await page.locator('.plan .selected').boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.keyboard.down('Shift');
    const rows = await timed(
      page,
      `pull a bend of a ${kilometres} km track in the designer, and rebuild`,
      async () => {
        await page.mouse.down();
        await page.mouse.move(x + width / 2, y + 40);
        await page.mouse.up();
        await untilShown(page, '.designer-stage');
        await built();
      },
    );
    if (kilometres > 3) return rows;
    await page.keyboard.up('Shift');
    return [...rows, await timeDraft(page, built)];
  });
}

/** A fifth of the mods are tracks. */
function timeLibrary(count, track, car) {
  const files = Array.from({ length: count }, (_, index) =>
    index % 5 === 0
      ? { name: `track${index}.tra`, bytes: track }
      : { name: `car${index}.car`, bytes: writeArchive(renameCar(car, 'first', `car${index}`)) },
  );
  return inStudio(`library-${count}`, files, (page) =>
    timed(page, `show a library of ${count} mods, and check them against each other`, async () => {
      const read = new Set();
      const allRead = page.waitForEvent(
        'requestfinished',
        (request) => request.url().includes('/api/file') && read.add(request.url()).size === count,
      );
      await goTo(page, '#/library');
      await untilShown(page, '.tile:nth-child(4) .badge');
      await allRead;
    }),
  );
}

export async function* measure() {
  if (lacksChromium) return;
  const usual = await trackOf(3);
  const { archive: car } = await buildCar(await exampleCarSource(), 'first');
  for (const count of [20, 200]) yield* await timeLibrary(count, usual, car);
  yield* await timeViewer(3, usual);
  yield* await timeViewer(7, await trackOf(7), SHOW_SECONDS);
  yield* await timeViewer(30, await trackOf(30));
  for (const kilometres of [3, 30]) yield* await timeDesigner(kilometres);
}
