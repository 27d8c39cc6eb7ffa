import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { root } from '../setup.js';

/** Compiles the library, file for file, with its type declarations. */
export function build(outdir) {
  rmSync(outdir, { recursive: true, force: true });
  const tsc = fileURLToPath(new URL('../../node_modules/typescript/bin/tsc', import.meta.url));
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.lib.json', '--outDir', outdir], {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
}
