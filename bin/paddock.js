#!/usr/bin/env node
import { existsSync } from 'node:fs';

// A checkout builds itself when its source has changed; an installed package has no source.
if (existsSync(new URL('../src', import.meta.url))) {
  const { ensureBuilt } = await import('../scripts/setup.js');
  await ensureBuilt('cli');
}
await import('../dist/cli/main.js');
