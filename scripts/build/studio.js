import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build as bundle } from 'esbuild';
import { globSync } from 'tinyglobby';
import { writeLicences } from '../licences.js';
import { root } from '../setup.js';

const source = (...parts) => join(root, 'src', 'studio', ...parts);
const installed = (...parts) => join(root, 'node_modules', ...parts);

/** These look for their WebAssembly beside themselves, which a bundle has no notion of. */
const WASM_LIBRARIES = {
  '7z-wasm': { script: '7zz.es6.js', wasm: '7zz.wasm', wrap: 'start' },
  assimpjs: { script: 'dist/assimpjs.js', wasm: 'dist/assimpjs.wasm', wrap: 'start' },
  draco3dgltf: {
    script: 'draco_decoder_gltf_nodejs.js',
    wasm: 'draco_decoder_gltf.wasm',
    wrap: '{ createDecoderModule: start }',
  },
};

const supplyWasm = {
  name: 'supply-wasm',
  setup(build) {
    const filter = new RegExp(`^(${Object.keys(WASM_LIBRARIES).join('|')})$`);
    build.onResolve({ filter }, ({ path }) => ({ path, namespace: 'wasm-library' }));
    build.onLoad({ filter, namespace: 'wasm-library' }, ({ path }) => {
      const { script, wasm, wrap } = WASM_LIBRARIES[path];
      const contents = `
        import load from './${script}';
        import file from './${wasm}';
        const start = (options) => load({ ...options, locateFile: () => new URL(file, import.meta.url).href });
        export default ${wrap};`;
      return { contents, resolveDir: installed(path) };
    });
  },
};

/** Two runs may build at once, so no file is ever missing or half written. */
function replaceContents(outdir, files) {
  for (const [path, contents] of files) {
    const draft = `${path}.tmp-${process.pid}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, contents);
    renameSync(draft, path);
  }

  for (const path of globSync('**/*.js', { cwd: outdir }))
    if (!files.has(join(outdir, path))) rmSync(join(outdir, path), { force: true });
}

/** Bundles the studio as a static site. Every address in it is relative, so it works under any path. */
export async function build(outdir) {
  const workers = globSync('src/studio/**/*.worker.ts', { cwd: root });
  const { outputFiles, metafile } = await bundle({
    absWorkingDir: root,
    entryPoints: [
      { in: source('main.tsx'), out: 'studio' },
      ...workers.map((file) => ({ in: file, out: basename(file, '.ts') })),
    ],
    chunkNames: 'chunks/[hash]',
    assetNames: 'assets/[name]',
    outdir,
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    loader: { '.wasm': 'file', '.jsonc': 'text' },
    // Libraries ask for these only when they find themselves in Node.
    external: ['fs', 'path', 'module', 'crypto', 'url', 'child_process', 'worker_threads', 'node:*'],
    plugins: [supplyWasm],
    logLevel: 'error',
  });
  // Each page that is loaded on demand gets a copy of its styles, which `studio.css` already holds.
  const bundled = outputFiles.filter(({ path }) => !path.endsWith('.css') || basename(path) === 'studio.css');
  const files = new Map([
    ...bundled.map(({ path, contents }) => [path, contents]),
    ...['index.html', 'icon.svg'].map((name) => [join(outdir, name), readFileSync(source(name))]),
    // `paddock studio` answers this address itself, with the folder that it has opened.
    [join(outdir, 'session.json'), '{}\n'],
  ]);
  replaceContents(outdir, files);
  writeLicences(metafile, outdir);
}
