import { rmSync } from 'node:fs';
import { build as bundle } from 'esbuild';
import { writeLicences } from '../licences.js';
import { root } from '../setup.js';

/** Bundles the command and its workers into one folder, split so that a run loads only what it uses. */
export async function build(outdir) {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await bundle({
    absWorkingDir: root,
    entryPoints: ['src/cli/main.ts', 'src/node/**/*.worker.ts'],
    entryNames: '[name]',
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20',
    // These find their WebAssembly beside themselves.
    external: ['7z-wasm', 'assimpjs', 'draco3dgltf'],
    // For the libraries that are CommonJS.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    metafile: true,
    logLevel: 'error',
  });
  writeLicences(metafile, outdir);
}
