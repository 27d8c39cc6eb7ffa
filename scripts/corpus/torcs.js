// Builds every track of Debian's torcs-data with no options, and judges each: npm run corpus torcs [NAME...]
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { readArchive } from '../../src/formats/viper/archive.ts';
import { lineFormat } from '../../src/formats/viper/line.ts';
import { contentOf } from '../../src/formats/viper/resource.ts';
import { loopLength } from '../../src/geometry/polyline.ts';
import { buildTrack } from '../../src/jobs/build-track.ts';
import { raceTrack } from '../../src/jobs/race/race-track.ts';
import { readInput } from '../../src/node/files.ts';
import { torcsCentreline } from '../../src/track/torcs/centreline.ts';
import { paramsBeside } from '../../src/media/torcs-params.ts';

const TRACKS = join(process.env.TORCS_DATA ?? '/usr/share/games/torcs', 'tracks');
const REFEREE = fileURLToPath(new URL('../../../shared/tools/referee', import.meta.url));
const OUTPUT = join(tmpdir(), 'paddock-torcs');
const ROAD_FAULTS = ['road/solid-intrudes', 'road/step'];

function refereeFaults(file) {
  if (!existsSync(REFEREE)) return ['no referee'];
  const { findings } = JSON.parse(spawnSync('python3', [REFEREE, '--json', file]).stdout);
  return findings
    .filter(({ severity, code }) => severity === 'error' || ROAD_FAULTS.includes(code))
    .map(({ code, message, place, count }) => `${code} x${count} (${message}, ${place})`);
}

/** How far the built lap strays from the XML's, point for point from the start line: so start, direction and route. */
function metresOffXml(bytes, params) {
  const { nodes } = contentOf(readArchive(bytes), 'track.ild', lineFormat);
  const line = torcsCentreline(params);
  const along = [0];
  line
    .slice(1)
    .forEach(([x, , z], at) => along.push(along[at] + Math.hypot(x - line[at][0], z - line[at][2])));
  const stretch = loopLength(line) / loopLength(nodes.map(({ x, z }) => [x, 0, z]));
  const gaps = nodes.map(({ x, z, distance }) => {
    const point = line[along.findLastIndex((metres) => metres <= distance * stretch)];
    return Math.hypot(x - nodes[0].x - point[0], z - nodes[0].z - point[2]);
  });
  return Math.max(...gaps);
}

async function judge(folder, name) {
  const model = readdirSync(folder).find((file) => file === `${name}.acc` || file === `${name}.ac`);
  const input = await readInput(join(folder, model));
  const warnings = new Set();
  const reporter = { step() {}, note() {}, warn: (_, { code }) => warnings.add(code) };
  const before = process.cpuUsage();
  const { bytes } = await buildTrack(input, {}, reporter);
  const seconds = process.cpuUsage(before).user / 1e6;
  const file = join(OUTPUT, `${name}.tra`);
  writeFileSync(file, bytes);

  const faults = refereeFaults(file);
  const off = metresOffXml(bytes, await paramsBeside(input.beside, `${name}.xml`));
  if (off > 15) faults.push(`${off.toFixed(0)} m off the XML's lap`);
  const [{ finished, resets }] = (await raceTrack({ name: file, bytes }, { cars: 1, laps: 1 })).cars;
  if (!finished) faults.push('the AI did not finish');
  return { faults, remarks: [`${seconds.toFixed(1)} s`, `${resets} resets`, ...warnings] };
}

export async function run(names) {
  mkdirSync(OUTPUT, { recursive: true });
  const tracks = readdirSync(TRACKS)
    .flatMap((kind) => readdirSync(join(TRACKS, kind)).map((name) => [join(TRACKS, kind, name), name]))
    .filter(([, name]) => names.length === 0 || names.includes(name));
  let clean = 0;
  for (const [folder, name] of tracks) {
    const { faults, remarks = [] } = await judge(folder, name).catch(({ message }) => ({
      faults: [message],
    }));
    if (faults.length === 0) clean++;
    console.log(`${name.padEnd(12)} ${faults.join('; ') || 'clean'} [${remarks.join(', ')}]`);
  }
  console.log(`${clean} of ${tracks.length} are clean. They are in ${OUTPUT}.`);
}
