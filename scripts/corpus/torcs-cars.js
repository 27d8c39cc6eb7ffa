// Builds every car of Debian's torcs-data with no options, and judges each: npm run corpus torcs-cars [NAME...]
// TRACK=FILE also races each on that track.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openCar } from '../../src/car/car-file.ts';
import { nearestLevel } from '../../src/car/level-meshes.ts';
import { fitModel } from '../../src/car/model.ts';
import { orthoView, renderLayers, renderView } from '../../src/car/raster/id-buffer.ts';
import { DisjointSets } from '../../src/geometry/disjoint-sets.ts';
import { length } from '../../src/geometry/vector.ts';
import { meshBounds } from '../../src/mesh/mesh.ts';
import { creditsIn } from '../../src/car/credits.ts';
import { readCarSource } from '../../src/car/source.ts';
import { physicsFormat } from '../../src/formats/viper/physics.ts';
import { contentOf } from '../../src/formats/viper/resource.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { raceTrack } from '../../src/jobs/race/race-track.ts';
import { encodePng } from '../../src/media/png.ts';
import { readInput } from '../../src/node/files.ts';
import { referee } from '../../test/support/shared.js';
import { suggestCarName } from '../../src/car/name.ts';

const CARS = join(process.env.TORCS_DATA ?? '/usr/share/games/torcs', 'cars');
const OUTPUT = join(tmpdir(), 'paddock-torcs-cars');

/** The cars' own wheels replace the game's on purpose. */
const refereeFaults = (file) =>
  referee(file)
    .findings.filter(({ severity, code }) => severity !== 'note' && code !== 'car/shared-name')
    .map(({ code }) => code);

/** Against the XML's text, so as to share no mistake with the reader. */
function figureFaults(physics, xml) {
  const after = (section, name) =>
    Number(new RegExp(`section name="${section}"[^]*?name="${name}"[^>]*val="([^"]*)"`).exec(xml)[1]);
  const pairs = {
    mass: [physics.mass * 0.4536, after('Car', 'mass')],
    wheelbase: [physics.wheelbase * 0.0254, after('Front Axle', 'xpos') - after('Rear Axle', 'xpos')],
    track: [physics.rtrack * 0.0254, 2 * after('Rear Left Wheel', 'ypos')],
    redline: [physics.redline, after('Engine', 'revs limiter')],
    'first gear': [physics.gear_ratio1, after('gears"[^]*?name="1', 'ratio')],
  };
  return Object.entries(pairs).flatMap(([name, [built, given]]) =>
    Math.abs(built / given - 1) < 0.005 ? [] : `${name} is ${built}, not ${given}`,
  );
}

/**
 * In cm², from 36 directions: the largest patch of daylight where the model has none. It is a `hole` if it passes
 * through the body's skin from behind, and else a `chink` between two parts, whose outlines have moved.
 */
function newDaylight(model, body) {
  const largest = { hole: 0, chink: 0 };
  for (const rise of [0.05, 0.3, 0.9]) {
    for (let turn = 0.12; turn < 2 * Math.PI; turn += Math.PI / 6) {
      const view = orthoView(meshBounds(model), [Math.sin(turn), rise, Math.cos(turn)], 300);
      const [modelled, built] = [model, body].map(
        (mesh) => renderLayers(mesh, view, { cullsBacks: true }).all.faces,
      );
      const patches = new DisjointSets(built.length);
      built.forEach((face, pixel) => {
        for (const step of [1, view.width - 1, view.width, view.width + 1])
          if (face < 0 && built[pixel + step] < 0) patches.join(pixel, pixel + step);
      });
      // Daylight that the model has too, or that is open to the sky, is not new.
      const sizes = new Float32Array(built.length);
      built.forEach((face, pixel) => {
        if (face < 0) sizes[patches.rootOf(pixel)] += modelled[pixel] < 0 ? -Infinity : 1;
      });
      renderView(body, view).faces.forEach((face, pixel) => {
        const kind = face < 0 ? 'chink' : 'hole';
        const area = (1e4 * sizes[patches.rootOf(pixel)]) / length(view.axes[0]) ** 2;
        largest[kind] = Math.max(largest[kind], area);
      });
    }
  }
  return largest;
}

async function judge(name) {
  const warnings = new Set();
  const reporter = { step() {}, note() {}, warn: (_, { code }) => warnings.add(code) };
  const source = await readCarSource(await readInput(join(CARS, name, `${name}.acc`)));
  const car = suggestCarName(name);
  const { archive, bytes, summary, picture } = await buildCar(source, car, reporter);
  const file = join(OUTPUT, `${car}.car`);
  writeFileSync(file, bytes);
  writeFileSync(join(OUTPUT, `${car}.png`), encodePng(picture()));

  const physics = contentOf(archive, `${car}.cf`, physicsFormat);
  const faults = [
    ...refereeFaults(file),
    ...figureFaults(physics, readFileSync(join(CARS, name, `${name}.xml`), 'latin1')),
  ];
  if (!/licen[cs]e/i.test(creditsIn(archive).join())) faults.push('no licence');
  const { hole, chink } = newDaylight(
    (await fitModel(source, reporter)).body,
    nearestLevel(openCar({ name: `${car}.car`, bytes })),
  );
  if (hole > 0) faults.push(`a hole of ${hole.toFixed(0)} cm²`);
  const remarks = [
    `largest chink ${chink.toFixed(0)} cm²`,
    `${physics.power_max.toFixed(0)} hp`,
    `differences ${summary.levels.map(({ difference }) => difference.toFixed(2)).join(' ')}`,
    ...warnings,
  ];
  if (process.env.TRACK) {
    const options = { car: { name: `${car}.car`, bytes }, cars: 1, laps: 2 };
    const [{ finished, resets, lapSeconds }] = (await raceTrack(await readInput(process.env.TRACK), options))
      .cars;
    if (!finished) faults.push('the AI did not finish');
    remarks.push(`${lapSeconds.at(-1)} s`, `${resets} resets`);
  }
  return { faults, remarks };
}

export async function run(wanted) {
  mkdirSync(OUTPUT, { recursive: true });
  const names = readdirSync(CARS).filter((name) => wanted.length === 0 || wanted.includes(name));
  let clean = 0;
  for (const name of names) {
    const { faults, remarks = [] } = await judge(name).catch(({ message }) => ({ faults: [message] }));
    if (faults.length === 0) clean++;
    console.log(`${name.padEnd(12)} ${faults.join('; ') || 'clean'} [${remarks.join(', ')}]`);
  }
  console.log(`${clean} of ${names.length} are clean. They are in ${OUTPUT}.`);
}
