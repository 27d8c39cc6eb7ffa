// Runs before anything is installed, so it may import only Node's own modules.
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** The `package.json` in `folder`, or nothing where there is none. */
export function manifestIn(folder) {
  const file = join(folder, 'package.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

/** Installs the dependencies unless each is there at its pinned version. */
export async function ensureInstalled() {
  const { dependencies, devDependencies } = manifestIn(root);
  const isInstalled = ([name, version]) => manifestIn(join(root, 'node_modules', name))?.version === version;
  if (Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) return;

  console.error('Installing dependencies...');
  const { execSync } = await import('node:child_process');
  // npm's chatter goes to stderr, so that stdout holds only the command's result.
  execSync('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
}

function lastChange(path) {
  const stats = statSync(path);
  if (!stats.isDirectory()) return stats.mtimeMs;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => lastChange(join(path, name))));
}

/** Runs `scripts/build/<target>.js` into `dist/<target>` unless that is newer than the source. */
export async function ensureBuilt(target) {
  const inputs = ['src', 'examples', 'package.json', join('scripts', 'build')];
  const state = String(Math.max(...inputs.map((input) => lastChange(join(root, input)))));
  const stamp = join(root, 'dist', `.${target}-built`);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state) return;

  await ensureInstalled();
  mkdirSync(join(root, 'dist'), { recursive: true });
  const { build } = await import(`./build/${target}.js`);
  await build(join(root, 'dist', target));
  writeFileSync(stamp, state);
}
