// The commands that no other job times, each once at its usual size and once at ten times that.
import { join } from 'node:path';
import { standInEngine } from '../../scripts/stand-in/engine.js';
import { standInGame } from '../../scripts/stand-in/game.js';
import { carMaker } from '../../scripts/stand-in/mods.js';
import { inputAmong } from '../../src/base/files.ts';
import { seededRandom } from '../../src/base/random.ts';
import { encodeText } from '../../src/base/text.ts';
import { formatNumber } from '../../src/base/words.ts';
import { buildCar } from '../../src/jobs/build-car.ts';
import { readCarSource } from '../../src/car/source.ts';
import { writeGlb } from '../../src/media/model-file.ts';
import { createFiles } from '../../src/node/save.ts';
import { carFile } from '../../test/pod/block-files.js';
import { carList, retailCircuitList } from '../../test/pod/small-files.js';
import { denseCar, windingTrack } from '../inputs.js';
import { commandRows, scratch } from '../timing.js';

const numbered = (count, stem) => Array.from({ length: count }, (_, number) => `${stem}${number}x`);

/** Writes the files into a new folder, and gives the way to name a path in it. */
async function folderWith(name, files) {
  const folder = join(scratch, name);
  await createFiles(
    folder,
    Object.entries(files).map(([name, bytes]) => ({ name, bytes })),
  );
  return (path = '') => join(folder, path);
}

async function trackRows(times) {
  const at = await folderWith(`track-${times}`, { 'a.tra': await windingTrack(3000 * times) });
  return commandRows(`a ${3 * times} km track`, [
    ['info', at('a.tra')],
    ['track surface', at('a.tra'), '--from', 'grass', '--to', 'road', '-o', at('b.tra')],
    ['track lines', at('a.tra'), '-o', at('c.tra')],
    ['convert', at('a.tra'), at('a.glb')],
    ['release', at('a.tra'), '-o', at('a.zip')],
  ]);
}

async function carRows(times) {
  const model = { name: 'a.glb', bytes: await writeGlb(denseCar(0.17 * Math.sqrt(times))) };
  const { bytes, summary } = await buildCar(await readCarSource(inputAmong(model), { engine: '1.2.5' }), 'a');
  const at = await folderWith(`car-${times}`, { 'a.car': bytes, 'a.glb': model.bytes });
  return commandRows(`a car of ${formatNumber(summary.levels[0].vertices)} vertices`, [
    ['car new', at('new'), '--from', at('a.glb')],
    ['car set', at('a.car'), 'mass=1250kg'],
    ['car rename', at('a.car'), '-o', at('b.car')],
    ['car dyno', at('a.car'), '--chart', at('dyno.png')],
    ['car lods', at('a.car'), '-o', at('c.car')],
    ['car body', at('a.car'), at('a.glb'), '--engine', '1.2.5', '-o', at('d.car')],
    ['release', at('a.car'), '-o', at('a.zip')],
  ]);
}

/** The stand-in engine with noise after its code, since patches are found by searching that. */
function engineWith(moreBytes) {
  const { bytes } = standInEngine('1.1', { extraCode: `DE AD BE EF *${moreBytes.toString(16)}` });
  const start = Buffer.from(bytes).indexOf('deadbeef', 0, 'hex');
  const random = seededRandom(1);
  bytes.set(
    Uint8Array.from({ length: moreBytes }, () => 256 * random()),
    start,
  );
  return bytes;
}

async function gameRows(times, car) {
  const track = await windingTrack(3000);
  const cars = numbered(2 * times, 'car');
  const log = [
    ...numbered(1000 * times, 'part').map((name) => `ResourceGet("${name}.tex") returning NULL!`),
    `Panic : Couldn't find sound ${cars[0]}i.sfx`,
  ];
  const at = await folderWith(`game-${times}`, {
    ...Object.fromEntries(standInGame({ track: () => track, car }).map(({ name, bytes }) => [name, bytes])),
    ...Object.fromEntries(cars.map((name) => [`Data/${name}.car`, car(name)])),
    'Data/race.bin': engineWith(1e6 * times),
    'log.log': encodeText(log.join('\r\n')),
  });
  const inGame = (size, table) =>
    commandRows(
      size,
      table.map((row) => [...row, '--game', at()]),
    );
  return [
    ...inGame(`${times} MB of code`, [['patch', '--mode', '1920x1080']]),
    ...inGame(`${formatNumber(1000 * times)} lines and ${cars.length} added cars`, [
      ['crash', at('log.log')],
    ]),
    ...inGame(`${cars.length} added cars`, [
      ['options', '--opponents', '11', '--lift-black-all'],
      ['car ai', cars[0]],
      ['car disable', cars[1]],
      ['car enable', cars[1]],
    ]),
  ];
}

async function podRows(times) {
  const at = await folderWith(`pod-${times}`, {
    'CIRCUITS.BIN': retailCircuitList(9 * times),
    'VOITURE2.BIN': carList(numbered(3 * times, 'car')),
    'ALIEN.BV4': carFile({ pages: 4 * times }),
  });
  return [
    ...commandRows(`${9 * times} rows`, [['pod circuits add', at('CIRCUITS.BIN'), 'Added']]),
    ...commandRows(`${3 * times} rows`, [['pod cars add', at('VOITURE2.BIN'), 'Added']]),
    ...commandRows(`a car of ${4 * times} texture pages`, [
      ['pod physics set', at('ALIEN.BV4'), 'chassisMass=900'],
      ['pod setup set', at('ALIEN.BV4'), '--grip', '45'],
    ]),
  ];
}

export async function* measure() {
  const car = await carMaker();
  for (const rowsAt of [trackRows, carRows, gameRows, podRows]) {
    for (const times of [1, 10]) yield* await rowsAt(times, car);
  }
}
