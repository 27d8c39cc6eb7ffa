// Builds every track of Debian's torcs-data, and judges each: npm run corpus torcs [FORM] [NAME...]
// FORM is one of `FORMS`. Without it, each is built from the package as it is, with no options.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openTrack } from '../../src/engine/track-file.ts';
import { indexPoints } from '../../src/geometry/point-index.ts';
import { loopDistances, planDistance, resampledLoop } from '../../src/geometry/polyline.ts';
import { largest } from '../../src/geometry/series.ts';
import { pointsIn } from '../../src/geometry/vector.ts';
import { buildTrack } from '../../src/jobs/build-track.ts';
import { raceTrack } from '../../src/jobs/race/race-track.ts';
import { writeObj } from '../../src/media/model-file.ts';
import { paramsBeside } from '../../src/media/torcs-params.ts';
import { readInput } from '../../src/node/files.ts';
import { readTrackSource } from '../../src/track/import/read-source.ts';
import { torcsCentreline } from '../../src/track/torcs/centreline.ts';

const TRACKS = join(process.env.TORCS_DATA ?? '/usr/share/games/torcs', 'tracks');
const REFEREE = fileURLToPath(new URL('../../../shared/tools/referee', import.meta.url));
const OUTPUT = join(tmpdir(), 'paddock-torcs');
const MOST_METRES_OFF = 15;

/** Ways to lose what TORCS's names and XML say. Each writes the model as `file`, and gives the options to build with. */
const FORMS = {
  /** The road's objects are called "road" and the others nothing. Materials have the names of their pictures. */
  async obj(model, file) {
    const { objects } = await readTrackSource(await readInput(model));
    const plain = objects
      .filter(({ parts }) => parts.length > 0)
      .map((object, at) => ({
        ...object,
        name: `${object.extras.paddock === 'road' ? 'road' : 'object'}${at}`,
      }));
    for (const { name, bytes } of await writeObj({ objects: plain }, file))
      writeFileSync(join(file, '..', name), bytes);
    return {};
  },
  /** The `assimp` command, whose OBJ has no names of objects or materials at all. */
  assimp(model, file) {
    if (spawnSync('assimp', ['export', model, file]).status !== 0)
      throw new Error('assimp cannot convert it');
    return { names: { '*': 'auto' } };
  },
};

function refereeFaults(file) {
  if (!existsSync(REFEREE)) return [['not judged', 'no referee']];
  const { findings } = JSON.parse(spawnSync('python3', [REFEREE, '--json', file]).stdout);
  return findings
    .filter(
      ({ severity, code }) => severity === 'error' || ['road/solid-intrudes', 'road/step'].includes(code),
    )
    .map(({ severity, code, message, place, count }) => [
      severity === 'error' ? 'referee error' : code,
      `${code} x${count} (${message}, ${place})`,
    ]);
}

/** How far the lap strays from the XML's, point for point from the start line: so start, direction and route. */
async function metresOffXml(lap, { beside }, name) {
  const line = torcsCentreline(await paramsBeside(beside, `${name}.xml`));
  const [along, built] = [line, lap].map(loopDistances);
  const gaps = lap.map(([x, , z], at) => {
    const point = line[along.findLastIndex((metres) => metres / along.at(-1) <= built[at] / built.at(-1))];
    return planDistance([x - lap[0][0], 0, z - lap[0][2]], point);
  });
  return largest(gaps);
}

/** How far the real lap strays from this one, wherever that starts and whichever way it runs. */
async function metresOffRoute(lap, original) {
  const { objects } = await readTrackSource(original);
  const points = resampledLoop(lap, 2);
  const index = indexPoints(points);
  const line = pointsIn(objects.find(({ name }) => name === 'centreline')?.lines[0] ?? []);
  return largest(line.map((point) => planDistance(point, points[index.nearest(point)])));
}

async function judge(folder, name, form) {
  const model = join(
    folder,
    readdirSync(folder).find((file) => file === `${name}.acc` || file === `${name}.ac`),
  );
  const original = await readInput(model);
  let [input, options] = [original, {}];
  if (form) {
    const file = join(OUTPUT, form, name, `${name}.obj`);
    mkdirSync(join(file, '..'), { recursive: true });
    options = await FORMS[form](model, file);
    const converted = await readInput(file);
    input = { ...converted, beside: async (path) => (await converted.beside(path)) ?? original.beside(path) };
  }
  const warnings = new Set();
  const reporter = { step() {}, note() {}, warn: (_, { code }) => warnings.add(code) };
  const before = process.cpuUsage();
  const { bytes } = await buildTrack(input, options, reporter);
  const seconds = process.cpuUsage(before).user / 1e6;
  const track = { name: join(OUTPUT, form ?? '', `${name}.tra`), bytes };
  writeFileSync(track.name, bytes);

  const faults = refereeFaults(track.name);
  const lap = openTrack(track)
    .need('centre')
    .nodes.map(({ x, z }) => [x, 0, z]);
  const off = await (form ? metresOffRoute : metresOffXml)(lap, original, name);
  if (off > MOST_METRES_OFF) faults.push(['wrong lap', `${off.toFixed(0)} m off the XML's lap`]);
  const [{ finished, resets }] = (await raceTrack(track, { cars: 1, laps: 1 })).cars;
  if (!finished) faults.push(['unfinished', 'the AI did not finish']);
  return { faults, remarks: [`${seconds.toFixed(1)} s`, `${resets} resets`, ...warnings] };
}

export async function run(words) {
  const form = words.find((word) => word in FORMS);
  const names = words.filter((word) => word !== form);
  mkdirSync(OUTPUT, { recursive: true });
  const tracks = readdirSync(TRACKS)
    .flatMap((kind) => readdirSync(join(TRACKS, kind)).map((name) => [join(TRACKS, kind, name), name]))
    .filter(([, name]) => names.length === 0 || names.includes(name));
  const counts = { clean: 0 };
  for (const [folder, name] of tracks) {
    const { faults, remarks = [] } = await judge(folder, name, form).catch(({ message }) => ({
      faults: [['refused', message.split('\n')[0]]],
    }));
    for (const kind of new Set(faults.length > 0 ? faults.map(([kind]) => kind) : ['clean']))
      counts[kind] = (counts[kind] ?? 0) + 1;
    console.log(
      `${name.padEnd(12)} ${faults.map(([, text]) => text).join('; ') || 'clean'} [${remarks.join(', ')}]`,
    );
  }
  const tally = Object.entries(counts).map(([kind, count]) => `${count} ${kind}`);
  console.log(`Of ${tracks.length} tracks: ${tally.join(', ')}. They are in ${OUTPUT}.`);
}
