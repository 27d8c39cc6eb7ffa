// Drives the built studio in Chromium, as a user would.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { ensureBuilt, root } from '../../scripts/setup.js';
import { decodeImage } from '../../src/media/image-file.ts';
import { serveStudio } from '../../src/node/studio/server.ts';
import { openWorkspace } from '../../src/node/studio/workspace.ts';

/** Only a limit: every wait is for a condition, and WebGL in software is slow on a busy machine. */
const PATIENCE_MILLISECONDS = 120_000;

/** For `expect.poll`. Wait for what lasts, such as a file: a message may come and go unseen. */
export const PATIENTLY = { timeout: PATIENCE_MILLISECONDS, interval: 500 };

/** For the `describe` of browser tests. */
export const BROWSER_SUITE = { timeout: 5 * PATIENCE_MILLISECONDS };

export const button = (scope, name) => scope.getByRole('button', { name, exact: typeof name === 'string' });

/** Types in the field of this label, and hands it in. */
export async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

/** The studio looks at its folder again when the user comes back to it. */
export const comeBack = (page) => page.evaluate(() => dispatchEvent(new Event('focus')));

/** Each frame from now on counts as a quarter of a second, so that a race needs few of them. */
export const hurry = (page) =>
  page.evaluate(() => {
    const request = requestAnimationFrame;
    let now = 0;
    globalThis.requestAnimationFrame = (draw) => request(() => draw((now += 250)));
  });

/** Whether the page would have the browser ask before leaving. */
export const isGuarded = (page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

/** What the screen shows of an element, without the controls that lie on it. */
export async function pictureOf(locator) {
  const style = '.overlay, .viewer-caption, .hud, .activity, .screen::after { visibility: hidden }';
  return decodeImage({ name: 'screen.png', bytes: await locator.screenshot({ style }) });
}

/** The share of a picture's pixels whose red, green and blue pass a test. */
export function shareOf({ data }, passes) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4)
    count += Number(passes(data[at], data[at + 1], data[at + 2], at));
  return (4 * count) / data.length;
}

export const programOnPath = (names) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

const executablePath =
  process.env.PADDOCK_CHROMIUM ??
  programOnPath(['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']);

/** Pass it to `skipIf`. Set PADDOCK_CHROMIUM to a browser that is not on the PATH. */
export const lacksChromium = executablePath === undefined;

export async function builtStudio() {
  await ensureBuilt('studio');
  return join(root, 'dist', 'studio');
}

const FLAGS = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  // The first three cost a second for each window. This replaces Playwright's list, whose uses of the network follow.
  `--disable-features=${[
    'WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess',
    'AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,HttpsUpgrades',
  ].join()}`,
];

export const launchChromium = () => chromium.launch({ executablePath, args: FLAGS });

/** Runs in the page. Intercepting the request instead would slow every other. */
function loseExamples() {
  globalThis.Worker = class extends Worker {
    constructor(url, options) {
      super(String(url).replace('examples.worker', 'missing'), options);
    }
  };
}

/**
 * A page at `url`, closed when the test ends. Uncaught errors and requests to other addresses fail the test.
 * The library's two examples take seconds to build, and so fail to unless the test asks for `examples`.
 */
export async function openPage(url, { examples = false } = {}) {
  const browser = await launchChromium();
  // With no graphics card, every pixel is paid for.
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    deviceScaleFactor: 0.5,
    reducedMotion: 'reduce',
  });
  if (!examples) await page.addInitScript(loseExamples);
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin && !request.url().startsWith('data:'))
      faults.push(`The page asked for ${request.url()}`);
  });
  onTestFinished(async () => {
    await browser.close();
    if (faults.length > 0) throw new Error(faults.join('\n'));
  });
  await page.goto(url);
  return page;
}

/** The studio as `paddock studio PATH` serves it, at a route such as `#/designer`. */
export async function openStudio(path, route = '', options = {}) {
  const server = await serveStudio(await openWorkspace(path), await builtStudio());
  onTestFinished(() => server.close());
  return openPage(server.url + route, options);
}

/** Drops `{ name, bytes }` files on the middle of an element. */
export function dropFiles(locator, files) {
  const encoded = files.map(({ name, bytes }) => [name, Buffer.from(bytes).toString('base64')]);
  return locator.evaluate((element, given) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of given)
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    const { x, y, width, height } = element.getBoundingClientRect();
    const place = { clientX: x + width / 2, clientY: y + height / 2 };
    element.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true, ...place }));
  }, encoded);
}

/** The file that clicking `locator` downloads. */
export async function downloadBy(locator) {
  const [download] = await Promise.all([locator.page().waitForEvent('download'), locator.click()]);
  return { name: download.suggestedFilename(), bytes: new Uint8Array(readFileSync(await download.path())) };
}

/** Drags a real file or folder on to an element. A script cannot make up a folder, so the browser is told. */
export async function dropFromDisk(locator, path) {
  await locator.waitFor();
  const { x, y, width, height } = await locator.boundingBox();
  const session = await locator.page().context().newCDPSession(locator.page());
  const drag = {
    x: x + width / 2,
    y: y + height / 2,
    data: { items: [], files: [path], dragOperationsMask: 1 },
  };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, ...drag });
}
