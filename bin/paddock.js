#!/usr/bin/env node
const { existsSync } = require('node:fs');

/** A checkout builds itself when its source has changed. */
async function buildStale() {
  const { isFresh } = require('../scripts/freshness.cjs');
  for (const target of process.argv.includes('studio') ? ['cli', 'studio'] : ['cli']) {
    if (!isFresh(target, process.argv[2])) await (await import('../scripts/setup.js')).ensureBuilt(target);
  }
}

const start = () => require('../dist/cli/main.js');

if (existsSync(`${__dirname}/../src`)) buildStale().then(start);
else start();
