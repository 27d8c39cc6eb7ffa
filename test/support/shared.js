// Other programs' files, and an independent judge, lie outside the repository. Tests that use them
// are wrapped in `describe.skipIf(lacksShared)`, and read them only inside a test or a hook.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/setup.js';
import { run } from './run.js';

const shared = join(root, '..', 'shared');

export const lacksShared = !existsSync(join(shared, 'samples'));

export const samplePath = (...parts) => join(shared, 'samples', ...parts);
export const sampleBytes = (...parts) => new Uint8Array(readFileSync(samplePath(...parts)));
export const sampleJson = (...parts) => JSON.parse(readFileSync(samplePath(...parts), 'utf8'));

/** The referee's JSON report on a track, a car or a `.bpp`. */
export function referee(file, ...options) {
  return JSON.parse(run('python3', [join(shared, 'tools', 'referee'), file, '--json', ...options]).stdout);
}
