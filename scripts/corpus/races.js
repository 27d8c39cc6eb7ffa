// Builds each sample outline and races it both ways: npm run corpus races [NAME...]. SEEDS=0 leaves out the full fields.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unlessRefused } from '../../src/base/refusal.ts';
import { standInViper } from '../../src/engine/physics/stand-ins.ts';
import { DEFAULT_DRIVER } from '../../src/engine/race/driver-profile.ts';
import { readRaceTrack } from '../../src/engine/race/race-track.ts';
import { Race } from '../../src/engine/race/race.ts';
import { openTrack } from '../../src/engine/track-file.ts';
import { buildTrack } from '../../src/jobs/build-track.ts';
import { prepareRace } from '../../src/jobs/race/prepare.ts';
import { readInput } from '../../src/node/files.ts';
import { referee, samplePath } from '../../test/support/shared.js';

const OUTPUT = join(tmpdir(), 'paddock-races');
const SEEDS = Number(process.env.SEEDS ?? 5);
/** A drawing has no scale. */
const OPTIONS = { csv: {}, geojson: {}, gpx: {}, kml: {}, svg: { length: 4000 } };

/** A seed also rolls the drivers, so each race has its own. */
let lastSeed = 0;
const totals = {};
const count = (name, amount = 1) => (totals[name] = (totals[name] ?? 0) + amount);

function finished(race) {
  while (!race.isOver) race.step();
  return race;
}

const raced = (track, entries) => finished(new Race(track, entries, { laps: 3, damage: true }));

/** What went wrong for the default driver alone, of these kinds. */
function loneFaults(track, setup, grip, kinds) {
  const parts = { ...standInViper(), setup };
  parts.physics.fgrip_scale *= grip;
  parts.physics.rgrip_scale *= grip;
  const { incidents } = raced(track, [{ parts, driver: DEFAULT_DRIVER }]);
  const faults = incidents.filter(({ kind }) => kinds.includes(kind));
  count(`alone at grip ${grip}: races`);
  count(`alone at grip ${grip}: failed`, Math.sign(faults.length));
  return faults.map(
    ({ kind, cause, lap, metres }) =>
      `${kind} (${cause}) at grip ${grip}, lap ${lap}, ${metres.toFixed(0)} m`,
  );
}

function tally(name, { racers, incidents }) {
  count(`${name}: cars`, racers.length);
  count(`${name}: unfinished`, racers.filter(({ isRetired }) => isRetired).length);
  const resets = incidents.filter(({ kind }) => kind === 'reset');
  for (const { cause } of resets) count(`${name}: resets from ${cause}`);
  const reset = new Set(resets.map(({ car }) => car)).size;
  count(`${name}: cars with a reset`, reset);
  return reset;
}

function raceOneWay({ archive, bytes }, reverse) {
  const track = readRaceTrack(archive, reverse);
  const setup = openTrack(archive).need('aiSetup');
  const faults = [
    ...loneFaults(track, setup, 1, ['wall', 'reset', 'off-road']),
    ...loneFaults(track, setup, 0.9, ['wall']),
  ];
  const resets = Array.from({ length: SEEDS }, () =>
    tally('field', finished(prepareRace({ name: 'track.tra', bytes }, { seed: ++lastSeed, reverse }).race)),
  );
  return `  ${reverse ? 'reversed' : 'forward'}: ${faults.join('; ') || 'clean alone'}; cars with a reset, by seed: ${resets.join(' ')}`;
}

/** For outlines with a published racing line: ours over that one, by the referee's lap times. */
function paceOf(file, name) {
  const [centre, published] = ['csv', 'raceline'].map((folder) => samplePath('centrelines', folder, name));
  const { lapSeconds } = referee(file, '--centreline', centre, '--raceline', published).figures;
  return `, pace ${(lapSeconds['default.ili'] / lapSeconds.raceline).toFixed(3)}`;
}

export async function run(names) {
  mkdirSync(OUTPUT, { recursive: true });
  for (const [folder, options] of Object.entries(OPTIONS)) {
    for (const name of readdirSync(samplePath('centrelines', folder))) {
      if (names.length > 0 && !names.some((wanted) => name.includes(wanted))) continue;
      const input = await readInput(samplePath('centrelines', folder, name));
      // Some samples are not laps.
      const built = await unlessRefused(() => buildTrack(input, options));
      if (!built) {
        console.log(`${name}: refused`);
        continue;
      }
      const file = join(OUTPUT, `${name}.tra`);
      writeFileSync(file, built.bytes);
      console.log(
        `${name}: ${built.summary.lapSeconds.toFixed(1)} s${folder === 'csv' ? paceOf(file, name) : ''}`,
      );
      for (const reverse of [false, true]) console.log(raceOneWay(built, reverse));
    }
  }
  for (const name of Object.keys(totals).sort()) console.log(`${name} ${totals[name]}`);
}
