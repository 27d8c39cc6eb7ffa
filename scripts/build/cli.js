import { rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build as bundle } from 'esbuild';
import { writeLicences } from '../licences.js';
import { root } from '../setup.js';

/** Nearly every command uses most of what these import. */
const COMMON = ['src/check/check.ts', 'src/node/save.ts', 'src/render/track.ts'];
/** The same, for whatever has `track` in its path. */
const COMMON_TO_TRACKS = [...COMMON, 'src/jobs/build-track.ts'];

/**
 * esbuild has no setting for a common chunk. It makes one chunk for each set of `import()`s that reach a module, and
 * Node pays for every file that it loads. So each `import()` of our own is made to reach all of `COMMON`.
 */
const commonChunk = {
  name: 'common-chunk',
  setup(bundler) {
    bundler.onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import'
        ? { path: relative(root, join(resolveDir, path)), namespace: 'lazy' }
        : undefined,
    );
    bundler.onLoad({ filter: /$/, namespace: 'lazy' }, ({ path }) => ({
      contents: `${(path.includes('track') ? COMMON_TO_TRACKS : COMMON).map((file) => `import './${file}';`).join('')} export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: root,
    }));
  },
};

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
    plugins: [commonChunk],
    metafile: true,
    logLevel: 'error',
  });
  writeLicences(metafile, outdir);
}
