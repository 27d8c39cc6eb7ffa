// Gives odd but plausible cars their physics, and races them on Larkfield, with any remedy that the build gave: npm run corpus odd-cars [COUNT] [SEED].
import { join } from 'node:path';
import { seededRandom } from '../../src/base/random.ts';
import { worded } from '../../src/base/advice.ts';
import { unlessRefused } from '../../src/base/refusal.ts';
import { collectRemarks, silent } from '../../src/base/reporter.ts';
import { raceablePhysics } from '../../src/car/physics/raceable.ts';
import { completeSpecification } from '../../src/car/physics/specification.ts';
import { standInParts } from '../../src/engine/physics/stand-ins.ts';
import { DEFAULT_DRIVER, standInDriver } from '../../src/engine/race/driver-profile.ts';
import { readRaceTrack } from '../../src/engine/race/race-track.ts';
import { Race } from '../../src/engine/race/race.ts';
import { openTrack } from '../../src/engine/track-file.ts';
import { buildTrack } from '../../src/jobs/build-track.ts';
import { provingCircuit } from '../../src/jobs/race/proving-circuit.ts';
import { readInput } from '../../src/node/files.ts';
import { root } from '../setup.js';

/** Length, width, height, wheelbase, clearance, track, tyre radius and width; then the ranges of kg and of hp for each. */
// prettier-ignore
const KINDS = {
  quad:         [[1.85, 1.15, 0.9, 1.25, 0.2, 0.92, 0.27, 0.22], [130, 400], [0.08, 0.4], ['sports', 'rally']],
  'wide quad':  [[2.2, 1.5, 1, 1.4, 0.22, 1.25, 0.3, 0.25], [130, 500], [0.08, 0.4], ['sports', 'rally']],
  kart:         [[2, 1.4, 0.6, 1.1, 0.06, 1.2, 0.14, 0.18], [130, 300], [0.05, 0.4], ['sports']],
  buggy:        [[3, 1.7, 1.3, 2.1, 0.3, 1.45, 0.36, 0.25], [200, 900], [0.08, 0.5], ['sports', 'rally']],
  microcar:     [[2.7, 1.5, 1.4, 1.85, 0.15, 1.27, 0.27, 0.16], [300, 900], [0.04, 0.4], ['hatchback', 'saloon']],
  van:          [[4.9, 2, 2.2, 3, 0.2, 1.7, 0.34, 0.2], [1500, 3500], [0.04, 0.3], ['hatchback', 'saloon', 'truck']],
  bus:          [[10, 2.5, 2.9, 5.5, 0.3, 2.1, 0.5, 0.3], [3500, 6500], [0.03, 0.2], ['truck', 'muscle']],
  monster:      [[5.2, 3.7, 2.2, 3.5, 1, 2.7, 0.84, 1], [2000, 5500], [0.1, 0.4], ['truck', 'muscle']],
  dragster:     [[8, 1.6, 1.1, 7, 0.08, 1.3, 0.4, 0.3], [700, 1400], [0.5, 2.5], ['racer', 'sports']],
  SUV:          [[5.1, 2, 1.7, 3, 0.25, 1.7, 0.4, 0.28], [2200, 3600], [0.06, 0.28], ['truck', 'muscle']],
  'one-seater': [[4.4, 1.9, 0.9, 2.9, 0.05, 1.55, 0.33, 0.35], [420, 850], [0.25, 1.5], ['racer', 'sports']],
};

function rolledCar([sizes, masses, powers, presets], random) {
  const between = ([least, most]) => least * (most / least) ** random();
  const [length, width, height, wheelbase, clearance, track, tyreRadius, tyreWidth] = sizes.map(
    (size) => size * between([0.87, 1.15]),
  );
  const axle = { track, tyreRadius, tyreWidth };
  const kg = Math.round(between(masses));
  const preset = presets[Math.floor(presets.length * random())];
  return {
    chassis: { length, width, height, wheelbase, clearance, front: axle, rear: axle },
    options: { preset, mass: `${kg} kg`, power: `${Math.max(5, Math.round(kg * between(powers)))} hp` },
  };
}

/** As a build would. `told` is its warning or its refusal. */
function built({ options: figures, chassis }) {
  const [notes, warnings] = [[], []];
  const design = { figures, specification: completeSpecification(figures, silent), chassis };
  const physics = unlessRefused(
    () => raceablePhysics(design, provingCircuit(), false, collectRemarks({ notes, warnings })),
    (error) => warnings.push(error),
  );
  return { physics, told: warnings[0], isBallasted: notes.some(({ code }) => code === 'car/ballasted') };
}

/** The car as its author would change it. */
function remedied({ options, chassis }, { remedy }) {
  const pairs = [...worded(remedy).matchAll(/--(\w+) to ([\d.]+ \w+)/g)].map((match) => match.slice(1));
  const { track, ...figures } = Object.fromEntries(pairs);
  if (!track) return pairs.length > 0 && { chassis, options: { ...options, ...figures } };
  const axle = { ...chassis.front, track: parseFloat(track) };
  return { options, chassis: { ...chassis, front: axle, rear: axle } };
}

function firstMishap(track, entry) {
  const race = new Race(track, [entry], { laps: 2, damage: true });
  while (!race.isOver) race.step();
  return race.incidents.find(({ kind }) => kind === 'roll' || kind === 'reset');
}

export async function run([count = 220, seed = 1]) {
  const { archive } = await buildTrack(await readInput(join(root, 'examples', 'larkfield', 'track.jsonc')));
  const [forward, reversed] = [false, true].map((reverse) => readRaceTrack(archive, reverse));
  const setup = openTrack(archive).need('aiSetup');
  const random = seededRandom(Number(seed));
  const totals = {};
  const tally = (what) => (totals[what] = (totals[what] ?? 0) + 1);
  const kinds = Object.entries(KINDS);
  for (let index = 0; index < count; index++) {
    const [name, kind] = kinds[index % kinds.length];
    const car = rolledCar(kind, random);
    const race = (what, physics) => {
      const parts = standInParts(physics, setup);
      const mishap =
        firstMishap(forward, { parts, driver: DEFAULT_DRIVER }) ??
        firstMishap(reversed, { parts, driver: DEFAULT_DRIVER }) ??
        firstMishap(forward, { parts, driver: standInDriver('intermediate', seededRandom(index)) });
      tally(`${what}, ${mishap ? 'failed' : 'lapped'}`);
      const outcome = mishap ? `${mishap.kind} (${mishap.cause}) at ${mishap.metres.toFixed(0)} m` : 'lapped';
      if (Boolean(mishap) !== (what === 'warned'))
        console.log(`${name}, ${Object.values(car.options).join(', ')}, ${what}: ${outcome}`);
    };
    const { physics, told, isBallasted } = built(car);
    if (physics) race(told ? 'warned' : isBallasted ? 'ballasted' : 'passed', physics);
    else tally('refused');
    if (!told) continue;
    const changed = remedied(car, told);
    const again = changed && built(changed);
    if (again && !again.told) race('remedied', again.physics);
    else tally(changed ? 'remedied, told again' : 'no remedy');
  }
  console.log(Object.fromEntries(Object.entries(totals).sort()));
}
