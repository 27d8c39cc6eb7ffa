// Playwright cannot drive an ordinary Firefox, so a script in the page reports what it shows.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { expect, it, onTestFinished } from 'vitest';
import { paddock, scratchFolder } from '../support/run.js';
import { BROWSER_SUITE, PATIENTLY, programOnPath } from './browser.js';

const firefox = programOnPath(['firefox-esr', 'firefox']);

const PROBE = `
  const report = (shown) => fetch('report', { method: 'POST', body: JSON.stringify(shown) });
  addEventListener('error', ({ message }) => report({ message }));
  setInterval(() => {
    const tile = document.querySelector('.tile[title="larkfield.tra"]');
    const verdict = tile?.querySelector('.tile-badges').textContent;
    if (verdict) report({ verdict, hasPicture: tile.querySelector('img')?.naturalWidth > 0 });
  }, 500);`;

/** A profile that looks up no names, and whose proxy for everything else is the test's own server. */
function offlineProfile(port) {
  const preferences = {
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': port,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': port,
    'network.proxy.allow_bypass': false,
    'network.proxy.failover_direct': false,
  };
  const folder = scratchFolder();
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${pair.map((each) => JSON.stringify(each))});\n`,
  );
  writeFileSync(join(folder, 'user.js'), lines.join(''));
  return folder;
}

it.skipIf(!firefox)('builds the example track on the static site in Firefox', BROWSER_SUITE, async () => {
  const site = join(scratchFolder(), 'site');
  expect(paddock(['studio', '--export', site]).status).toBe(0);
  const page = readFileSync(join(site, 'index.html'), 'utf8');
  writeFileSync(join(site, 'index.html'), page.replace('</head>', '<script src="probe.js"></script></head>'));
  writeFileSync(join(site, 'probe.js'), PROBE);

  let shown;
  const app = new Hono()
    .post('/report', async (context) => {
      shown ??= await context.req.json();
      return context.body(null);
    })
    .use(serveStatic({ root: site }));
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  onTestFinished(() => void server.close());
  await once(server, 'listening');

  const { port } = server.address();
  const profile = offlineProfile(port);
  const browser = spawn(
    firefox,
    ['--headless', '--no-remote', '--profile', profile, `http://127.0.0.1:${port}/`],
    {
      stdio: 'ignore',
      // The profile's path is not ASCII.
      env: { ...process.env, HOME: profile, LC_ALL: 'C.UTF-8' },
    },
  );
  const ended = once(browser, 'exit');
  onTestFinished(async () => {
    browser.kill();
    await ended;
  });

  await expect.poll(() => shown, PATIENTLY).toBeDefined();
  expect(shown).toEqual({ verdict: 'No problems', hasPicture: true });
});
