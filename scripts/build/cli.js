import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { build as bundle } from 'esbuild';
import { globSync } from 'tinyglobby';
import { writeLicences } from '../licences.js';
import { root } from '../setup.js';

const entries = (pattern, folder) =>
  globSync(pattern, { cwd: root }).map((file) => ({ in: file, out: folder + basename(file, '.ts') }));

/** Bundles the command. Each command file is its own entry, so a run loads only what it uses. */
export async function build(outdir) {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await bundle({
    absWorkingDir: root,
    entryPoints: [
      ...entries('src/cli/main.ts', ''),
      ...entries('src/cli/commands/*.ts', 'commands/'),
      ...entries('src/node/workers/*.ts', 'workers/'),
    ],
    chunkNames: 'chunks/[name]-[hash]',
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20',
    // These find their WebAssembly or worker files beside themselves.
    external: ['7z-wasm', 'draco3dgltf', 'tinypool'],
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
    metafile: true,
    logLevel: 'error',
  });
  writeLicences(metafile, outdir);
}
