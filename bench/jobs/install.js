import { join } from 'node:path';
import { zipSync } from 'fflate';
import { standInGame } from '../../scripts/stand-in/game.js';
import { carMaker, paddedTo, trackThrough } from '../../scripts/stand-in/mods.js';
import { encodeText } from '../../src/base/text.ts';
import { applyPlan, openGame } from '../../src/install/apply.ts';
import { LAUNCHER } from '../../src/install/launch.ts';
import { planInstall } from '../../src/install/mods/install.ts';
import { slots } from '../../src/install/mods/slots.ts';
import { trackPictures } from '../../src/jobs/build-track.ts';
import { nodeFileSystem } from '../../src/node/file-system.ts';
import { createFiles } from '../../src/node/save.ts';
import { commandRow, scratch } from '../timing.js';

const CORNERS = [
  [0, 0],
  [400, 0],
  [800, 0],
  [950, 200],
  [700, 400],
  [100, 400],
  [-150, 200],
];

/** The game has room for eight tracks, so the larger pack makes up its number with cars. */
const SIZES = [
  { tracks: 1, cars: 2, earlierChanges: 10 },
  { tracks: 8, cars: 22, earlierChanges: 100 },
];

const numbers = (count) => Array.from({ length: count }, (_, number) => number);

/** Bytes after the last member make each copy a file of its own. */
const trackFiles = ({ bytes, stamp }, name, number) => [
  { name: `${name}.tra`, bytes: paddedTo(bytes.length + 1 + number, bytes) },
  { name: `${name}.stp`, bytes: stamp },
  { name: `${name}.txt`, bytes: encodeText(`About ${name}`) },
];

/** Tracks that cover one another, as over the years. They are planned together only to save time. */
async function fillJournal(folder, track, count) {
  const game = await openGame(nodeFileSystem, folder);
  const files = trackFiles(track, 'old', 0);
  const { parts, ...plan } = await planInstall(game, { name: 'old', files });
  const [{ steps, ...part }] = parts;
  const copy = (number) => {
    const [file] = trackFiles(track, 'old', number);
    const own = { ...steps[0], path: `${slots[number % slots.length].id}.trk`, bytes: file.bytes };
    return { ...part, name: `old${number}`, steps: steps.with(0, own) };
  };
  await applyPlan(game, { ...plan, parts: numbers(count).map(copy) });
}

function packOf({ tracks, cars }, track, car) {
  const files = [
    ...numbers(tracks).flatMap((number) => trackFiles(track, `ring${number}`, 1000 + number)),
    ...numbers(cars).map((number) => ({ name: `car${number}x.car`, bytes: car(`car${number}x`) })),
  ];
  return zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), { level: 1 });
}

/** A season as an organiser packs it, and as a player then installs it. */
async function* leagueRows(stock, track, car, yardstick) {
  const folder = join(scratch, 'league');
  await createFiles(folder, [
    ...stock,
    { name: 'mods.zip', bytes: packOf({ tracks: 8, cars: 8 }, track, car) },
  ]);
  const row = (job, ...words) => commandRow(job, [...words, '--game', folder]);
  const [mods, pack] = ['mods.zip', 'league.zip'].map((name) => join(folder, name));
  yield row('drivers, change a group', 'drivers', 'hard', '--pace', '100');
  yield row('release 8 tracks and 8 cars', 'release', mods, '--ai', 'car0x', '--laps', '8', '-o', pack);
  yield { ...row('install that league', 'install', pack), targetSeconds: 2 * yardstick.seconds };
  yield row('status --against it', 'status', '--against', pack);
  yield row(
    'drivers, fit a field to a lap time',
    'drivers',
    'hard',
    '--track',
    'limbo',
    '--lap-time',
    '1:15',
  );
  await createFiles(folder, [{ name: LAUNCHER, bytes: encodeText('') }]);
  yield row('play, with a program that ends at once', 'play', '--with', process.execPath);
}

export async function* measure(yardstick) {
  const { bytes, archive } = await trackThrough('Ring', CORNERS);
  const track = { bytes, stamp: trackPictures(archive).menuStamp };
  const car = await carMaker();
  const stock = standInGame({ track: ({ stockBytes }) => paddedTo(stockBytes, bytes), car });
  // Another course than the league's, so that installing has the AI's data to change too.
  const { bytes: other } = await trackThrough(
    'Other',
    CORNERS.map(([x, z]) => [x / 2, z / 2]),
  );
  yield* leagueRows(
    standInGame({ track: ({ stockBytes }) => paddedTo(stockBytes, other), car }),
    track,
    car,
    yardstick,
  );
  for (const size of SIZES) {
    const mods = size.tracks + size.cars;
    const folder = join(scratch, `install-${mods}`);
    await createFiles(folder, [...stock, { name: 'pack.zip', bytes: packOf(size, track, car) }]);
    await fillJournal(folder, track, size.earlierChanges);

    // Most change the folder, so each runs once.
    const row = (job, ...words) => commandRow(job, [...words, '--game', folder]);
    const named = slots.slice(0, size.tracks).map(({ id }) => id);
    const changes = `${mods + size.earlierChanges} changes`;
    yield row(`install a zip of ${mods} mods`, 'install', join(folder, 'pack.zip'), '--slot', named.join());
    yield row(`status, ${changes}`, 'status');
    // Without --fix, the stock engine's errors would make it exit with 1.
    yield row(`doctor --fix, ${changes}`, 'doctor', '--fix');
    yield row(`undo the oldest of ${changes}`, 'undo', '1');
    yield row(`uninstall ${mods} mods`, 'uninstall', 'pack');
  }
}
