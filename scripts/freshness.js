// Whether a build in `dist` is newer than its source.
import { readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
/** The studio bundles the example's project. A track that is built beside it is no source. */
const SOURCES = ['src', 'examples/larkfield/track.jsonc', 'package.json', 'scripts/build'];

const stampOf = (target) => join(root, 'dist', `.${target}-built`);

/** By the time of the change, which a copy cannot set back as it can the time of modification. */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return Infinity;
  if (!stats.isDirectory()) return stats.ctimeMs;
  return Math.max(stats.ctimeMs, ...readdirSync(path).map((name) => lastChange(`${path}/${name}`)));
}

const sourceTime = () => Math.max(...SOURCES.map((source) => lastChange(`${root}/${source}`)));

export function isFresh(target) {
  try {
    return sourceTime() <= Number(readFileSync(stampOf(target), 'utf8'));
  } catch {
    return false;
  }
}

/** Runs `build`, and records how new its source was. */
export async function stamping(target, build) {
  const time = sourceTime();
  rmSync(stampOf(target), { force: true });
  await build();
  writeFileSync(stampOf(target), String(time));
}
