import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build as bundle } from 'esbuild';
import { writeLicences } from '../licences.js';
import { root } from '../setup.js';

const common = {
  absWorkingDir: root,
  bundle: true,
  format: 'cjs',
  platform: 'node',
  mainFields: ['module', 'main'],
  target: 'node20',
  // These find their WebAssembly beside themselves.
  external: ['7z-wasm', 'draco3dgltf'],
  // A script that is run from V8's cache cannot use Node's `import()`.
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'bundleUrl' },
  logLevel: 'error',
};

/** Builds `src/cli/main.ts`, the bundles that it starts, and the workers. */
export async function build(outdir) {
  rmSync(outdir, { recursive: true, force: true });
  const [{ metafile }] = await Promise.all([
    bundle({
      ...common,
      entryPoints: ['src/cli/bundles/*.ts'],
      outdir: join(outdir, 'bundles'),
      banner: { js: "(function (require, bundleUrl) { 'use strict';" },
      footer: { js: '})' },
      metafile: true,
    }),
    bundle({ ...common, entryPoints: ['src/cli/main.ts'], outdir }),
    bundle({
      ...common,
      entryPoints: ['src/node/workers/*.ts'],
      outdir: join(outdir, 'workers'),
      banner: { js: "'use strict'; const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
    }),
  ]);
  writeFileSync(join(outdir, 'package.json'), '{ "type": "commonjs" }\n');
  writeLicences(metafile, outdir);

  // Looking at every source file would take a tenth of `info`'s time.
  const info = Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint.endsWith('/info.ts'));
  return { info: Object.keys(info.inputs).filter((input) => !input.includes('node_modules')) };
}
