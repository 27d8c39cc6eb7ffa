// Builds every track of Debian's torcs-data, and judges each: npm run corpus torcs [FORM] [NAME...]
// FORM is one of `FORMS`. Without it, each is built from the package as it is, with no options.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openTrack } from '../../src/engine/track-file.ts';
import { indexPoints } from '../../src/geometry/point-index.ts';
import { loopDistances, loopTurns, planDistance, resampledLoop } from '../../src/geometry/polyline.ts';
import { largest, total } from '../../src/geometry/series.ts';
import { pointsIn } from '../../src/geometry/vector.ts';
import { buildTrack } from '../../src/jobs/build-track.ts';
import { raceTrack } from '../../src/jobs/race/race-track.ts';
import { writeObj } from '../../src/media/model-file.ts';
import { paramsBeside } from '../../src/media/torcs-params.ts';
import { readInput } from '../../src/node/files.ts';
import { readTrackSource } from '../../src/track/import/read-source.ts';
import { torcsCentreline } from '../../src/track/torcs/centreline.ts';
import { TORCS_DATA } from '../../src/track/torcs/label.ts';

const TRACKS = join(process.env.TORCS_DATA ?? '/usr/share/games/torcs', 'tracks');
const REFEREE = fileURLToPath(new URL('../../../shared/tools/referee', import.meta.url));
const OUTPUT = join(tmpdir(), 'paddock-torcs');
const MOST_METRES_OFF = { xml: 15, route: 5 };

async function writeNamed(model, file, nameOf) {
  const { objects } = await readTrackSource(await readInput(model));
  const plain = objects
    .filter(({ parts }) => parts.length > 0)
    .map((object, at) => ({ ...object, name: `${nameOf(object)}${at}` }));
  for (const { name, bytes } of await writeObj({ objects: plain }, file))
    writeFileSync(join(file, '..', name), bytes);
}

/** Ways to lose what TORCS's names and XML say. Each writes the model as `file`. */
const FORMS = {
  /** The road's objects are called "road" and the others nothing. Materials have the names of their pictures. */
  obj: (model, file) =>
    writeNamed(model, file, ({ extras }) => (extras.paddock === 'road' ? 'road' : 'object')),
  /** Only the materials have names. */
  materials: (model, file) => writeNamed(model, file, () => 'object'),
  /** The `assimp` command, whose OBJ has no names at all, and of an `.acc` file few pictures. */
  assimp(model, file) {
    // It may crash after it has written both files.
    spawnSync('assimp', ['export', model, file]);
    if (!existsSync(file.replace(/obj$/, 'mtl'))) throw new Error('assimp cannot convert it');
  },
};

function refereeFaults(file) {
  if (!existsSync(REFEREE)) return ['no referee'];
  const { findings } = JSON.parse(spawnSync('python3', [REFEREE, '--json', file]).stdout);
  return findings
    .filter(
      ({ severity, code }) => severity === 'error' || ['road/solid-intrudes', 'road/step'].includes(code),
    )
    .map(({ code, message, place, count }) => `${code} x${count} (${message}, ${place})`);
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
function metresOffRoute(lap, real) {
  const points = resampledLoop(lap, 1);
  const index = indexPoints(points);
  return largest(real.map((point) => planDistance(point, points[index.nearest(point)])));
}

function runsTheSameWay(lap, real) {
  const index = indexPoints(real);
  const nearest = lap.map((point) => index.nearest(point));
  return nearest.filter((station, at) => station > nearest.at(at - 1)).length > lap.length / 2;
}

/** Builds as a user would who knows which way round the track goes, and otherwise takes the first answer. */
async function buildAnswering(input, real, picture, reporter, options = {}) {
  const before = process.cpuUsage();
  try {
    const { bytes } = await buildTrack(input, options, reporter);
    return { bytes, asked: Object.keys(options), seconds: process.cpuUsage(before).user / 1e6 };
  } catch (error) {
    const [first] = error.choices ?? [];
    if (!first || first.option in options) throw error;
    writeFileSync(`${picture}-${first.option}.png`, error.picture);
    const way = total(loopTurns(real)) > 0 ? 'clockwise' : 'anticlockwise';
    const answers = { ...options, [first.option]: first.option === 'direction' ? way : first.value };
    return buildAnswering(input, real, picture, reporter, answers);
  }
}

async function judge(folder, name, form) {
  const model = join(
    folder,
    readdirSync(folder).find((file) => file === `${name}.acc` || file === `${name}.ac`),
  );
  const original = await readInput(model);
  let [input, real] = [original, []];
  if (form) {
    const file = join(OUTPUT, form, name, `${name}.obj`);
    mkdirSync(join(file, '..'), { recursive: true });
    await FORMS[form](model, file);
    const converted = await readInput(file);
    const beside = async (path) =>
      (await converted.beside(path)) ??
      (await original.beside(path)) ??
      original.beside(`${TORCS_DATA}/textures/${path}`);
    input = { ...converted, beside };
    const { objects } = await readTrackSource(original);
    real = pointsIn(objects.find(({ name }) => name === 'centreline').lines[0]);
  }
  const warnings = new Set();
  const reporter = { step() {}, note() {}, warn: (_, { code }) => warnings.add(code) };
  const { bytes, asked, seconds } = await buildAnswering(
    input,
    real,
    join(OUTPUT, form ?? '', name),
    reporter,
  );
  const track = { name: join(OUTPUT, form ?? '', `${name}.tra`), bytes };
  writeFileSync(track.name, bytes);

  const faults = refereeFaults(track.name);
  const lap = openTrack(track)
    .need('centre')
    .nodes.map(({ x, z }) => [x, 0, z]);
  const off = form ? metresOffRoute(lap, real) : await metresOffXml(lap, original, name);
  if (off > MOST_METRES_OFF[form ? 'route' : 'xml']) faults.push(`${off.toFixed(0)} m off the XML's lap`);
  const isReversed = form && !runsTheSameWay(lap, real);
  if (isReversed && asked.includes('direction')) faults.push('not the way that was asked for');
  const [{ finished, resets }] = (await raceTrack(track, { cars: 1, laps: 1 })).cars;
  if (!finished) faults.push('the AI did not finish');
  return { faults, asked, isReversed, remarks: [`${seconds.toFixed(1)} s`, `${resets} resets`, ...warnings] };
}

function outcomeOf({ faults, asked, isReversed }) {
  if (!asked) return 'refused';
  const result = faults.length === 0 ? 'clean' : 'wrong';
  if (asked.length > 0) return `${result} once asked the ${asked.join(' and the ')}`;
  if (faults.length > 0) return 'wrong in silence';
  return isReversed ? 'clean but assumed to run the other way' : result;
}

export async function run(words) {
  const form = words.find((word) => word in FORMS);
  const names = words.filter((word) => word !== form);
  mkdirSync(OUTPUT, { recursive: true });
  const tracks = readdirSync(TRACKS)
    .flatMap((kind) => readdirSync(join(TRACKS, kind)).map((name) => [join(TRACKS, kind, name), name]))
    .filter(([, name]) => names.length === 0 || names.includes(name));
  const counts = {};
  for (const [folder, name] of tracks) {
    const result = await judge(folder, name, form).catch(({ message }) => ({
      faults: [message.split('\n')[0]],
    }));
    const { faults, remarks = [] } = result;
    const outcome = outcomeOf(result);
    counts[outcome] = (counts[outcome] ?? 0) + 1;
    const details = [...faults, ...remarks];
    console.log(`${name.padEnd(12)} ${outcome} [${details.join('; ')}]`);
  }
  const tally = Object.entries(counts).map(([kind, count]) => `${count} ${kind}`);
  console.log(`Of ${tracks.length} tracks: ${tally.join(', ')}. They are in ${OUTPUT}.`);
}
