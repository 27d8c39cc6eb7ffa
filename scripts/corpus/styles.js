// Builds each sample outline in each style, has the referee judge it, and races one car for a lap:
// npm run corpus styles [NAME...]. A NAME is a style, or part of a file's name.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Cache } from '../../src/base/cache.ts';
import { collectRemarks } from '../../src/base/reporter.ts';
import { gameLimits } from '../../src/engine/limits.ts';
import { buildTrack } from '../../src/jobs/build-track.ts';
import { prepareRace } from '../../src/jobs/race/prepare.ts';
import { readInput } from '../../src/node/files.ts';
import { STYLE_NAMES } from '../../src/track/outline/styles.ts';
import { referee, samplePath } from '../../test/support/shared.js';

const FOLDERS = ['csv', 'geojson', 'gpx', 'kml', 'svg'];
const BUDGETS = {
  groundTriangles: gameLimits.advisedGroundTriangles,
  drawnTriangles: gameLimits.advisedDrawnTriangles,
  textures: gameLimits.advisedTrackTextures,
  materials: gameLimits.materialsPerFrame,
};

/** What a user would add when refused, by the error's code. */
const ANSWERS = {
  'outline/no-scale': () => ({ length: 4000 }),
  'outline/not-a-loop': () => ({ stage: true }),
  'outline/several-lines': () => ({ line: 1 }),
  'stage/too-wide': ({ remedy }) => ({ part: /\d+-\d+/.exec(remedy)[0] }),
};

async function built(input, options, cache) {
  const said = { notes: [], warnings: [] };
  try {
    return { ...(await buildTrack(input, options, collectRemarks(said), cache)), ...said };
  } catch (error) {
    const answer = ANSWERS[error.code]?.(error) ?? {};
    if (Object.keys(answer).every((name) => name in options)) throw error;
    return built(input, { ...options, ...answer }, cache);
  }
}

function faultsOf({ bytes, summary }, file) {
  writeFileSync(file, bytes);
  const { race } = prepareRace({ name: 'track.tra', bytes }, { cars: 1, laps: 1, seed: 1 });
  while (!race.isOver) race.step();
  const errors = referee(file).findings.filter(({ severity }) => severity === 'error');
  return [
    ...Object.entries(BUDGETS).flatMap(([name, most]) =>
      summary[name] > most ? `${summary[name]} ${name}, over ${most}` : [],
    ),
    ...errors.map(({ code, message }) => `referee: ${code} ${message}`),
    ...(race.racers[0].isRetired ? ['the car did not finish'] : []),
  ];
}

export async function run(names) {
  const styles = STYLE_NAMES.filter((style) => names.includes(style));
  const parts = names.filter((name) => !styles.includes(name));
  const paths = FOLDERS.flatMap((folder) =>
    readdirSync(samplePath('centrelines', folder))
      .filter((name) => parts.length === 0 || parts.some((part) => name.includes(part)))
      .map((name) => samplePath('centrelines', folder, name)),
  );
  const scratch = mkdtempSync(join(tmpdir(), 'paddock-styles-'));
  let [count, failed] = [0, 0];
  for (const style of styles.length > 0 ? styles : STYLE_NAMES) {
    const cache = new Cache();
    for (const path of paths) {
      const input = await readInput(path);
      const track = await built(input, { style }, cache).catch((error) => ({ error }));
      const faults = track.error ? [track.error.message] : faultsOf(track, join(scratch, 'track.tra'));
      const warnings = track.warnings?.map(({ code }) => ` [${code}]`).join('') ?? '';
      console.log(`${style} ${input.name}: ${faults.join('; ') || 'ok'}${warnings}`);
      count++;
      if (faults.length > 0) failed++;
    }
  }
  rmSync(scratch, { recursive: true });
  console.log(`${count - failed} of ${count} are sound.`);
  if (failed > 0) process.exitCode = 1;
}
