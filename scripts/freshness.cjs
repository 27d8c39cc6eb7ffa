// Whether a build in `dist` is newer than its source. Every command in a checkout asks, and CommonJS loads fastest.
const { readFileSync, readdirSync, rmSync, statSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..');
/** The studio bundles the example's project. A track that is built beside it is no source. */
const ALL_SOURCES = ['src', 'examples/larkfield/track.jsonc', 'package.json', 'scripts/build'];

const stampOf = (target) => join(root, 'dist', `.${target}-built`);

/** By the time of the change, which a copy cannot set back as it can the time of modification. */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return Infinity;
  if (!stats.isDirectory()) return stats.ctimeMs;
  return Math.max(stats.ctimeMs, ...readdirSync(path).map((name) => lastChange(`${path}/${name}`)));
}

const lastChangeOf = (sources) => Math.max(...sources.map((source) => lastChange(`${root}/${source}`)));

/** With `part`, only the sources that the build listed for that part are looked at. */
exports.isFresh = (target, part) => {
  try {
    const { time, parts } = JSON.parse(readFileSync(stampOf(target), 'utf8'));
    return lastChangeOf(parts[part] ?? ALL_SOURCES) <= time;
  } catch {
    return false;
  }
};

/** Runs `build`, which may give the sources of each of its parts, and records what it was made from. */
exports.stamping = async (target, build) => {
  const time = lastChangeOf(ALL_SOURCES);
  rmSync(stampOf(target), { force: true });
  const parts = (await build()) ?? {};
  writeFileSync(stampOf(target), JSON.stringify({ time, parts }));
};
