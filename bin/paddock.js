#!/usr/bin/env node
import { existsSync } from 'node:fs';
import module from 'node:module';

// From Node 22.8.
module.enableCompileCache?.();

// A checkout builds itself when its source has changed.
if (existsSync(new URL('../src', import.meta.url))) {
  const { ensureBuilt } = await import('../scripts/setup.js');
  await ensureBuilt('cli');
  if (process.argv.includes('studio')) await ensureBuilt('studio');
}
await import('../dist/cli/main.js');
