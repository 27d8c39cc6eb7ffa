// Runs before anything is installed, so it may import only Node's own modules.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFresh, stamping } from './freshness.js';

export const root = fileURLToPath(new URL('..', import.meta.url));

function textIn(file) {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}

/** The `package.json` in `folder`, or null where there is none. */
export const manifestIn = (folder) => JSON.parse(textIn(join(folder, 'package.json')) ?? 'null');

async function install() {
  const { dependencies, devDependencies } = manifestIn(root);
  const isInstalled = ([name, version]) => manifestIn(join(root, 'node_modules', name))?.version === version;
  if (Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) return;

  console.error('Installing dependencies...');
  const { spawnSync } = await import('node:child_process');
  const command =
    'npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  // npm's chatter goes to stderr, so that stdout holds only the command's result.
  if (spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status === 0) return;
  console.error(
    'error: npm could not install the dependencies. The first run needs the internet; try again.',
  );
  process.exit(1);
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === 'EPERM';
  }
}

/** Two first runs at once would empty each other's folders, so one waits for the other. */
async function alone(work) {
  const lock = join(root, 'dist', '.setting-up');
  mkdirSync(join(root, 'dist'), { recursive: true });
  for (;;) {
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
      await new Promise((resolve) => setTimeout(resolve, 200));
      const owner = Number(textIn(lock));
      if (owner > 0 && !isRunning(owner)) rmSync(lock, { force: true });
    }
  }
  const release = () => rmSync(lock, { force: true });
  // A failed install ends the process, which skips `finally`.
  process.once('exit', release);
  try {
    await work();
  } finally {
    process.off('exit', release);
    release();
  }
}

/** Installs the dependencies unless each is there at its pinned version. */
export const ensureInstalled = () => alone(install);

/** Runs `scripts/build/<target>.js` into `dist/<target>` unless that is newer than the source. */
export async function ensureBuilt(target) {
  if (isFresh(target)) return;
  await alone(async () => {
    if (isFresh(target)) return;
    await install();
    const { build } = await import(`./build/${target}.js`);
    await stamping(target, () => build(join(root, 'dist', target)));
  });
}
