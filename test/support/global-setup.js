import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureBuilt } from '../../scripts/setup.js';

/** Builds the command and the studio once, and gives the run a scratch folder so that it leaves nothing behind. */
export default async function setUp() {
  await ensureBuilt('cli');
  await ensureBuilt('studio');
  const scratch = mkdtempSync(join(tmpdir(), 'paddock-test-'));
  process.env.PADDOCK_TEST_SCRATCH = scratch;
  process.env.PADDOCK_CACHE = join(scratch, 'cache');
  return () => rmSync(scratch, { recursive: true, force: true });
}
