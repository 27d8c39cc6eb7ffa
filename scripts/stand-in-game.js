// `npm run stand-in -- FOLDER [1.0|1.1|1.2.5]` makes FOLDER/game and FOLDER/POD, and a pack for each, from
// Paddock's own files, so that anyone can try the guides (docs/guides/installing.md).
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { zipSync } from 'fflate';
import { PaddockError } from '../src/base/error.ts';
import { encodeText } from '../src/base/text.ts';
import { findMember } from '../src/formats/viper/archive.ts';
import { lineFormat } from '../src/formats/viper/line.ts';
import { LAUNCHER } from '../src/install/launch.ts';
import { trackPictures } from '../src/jobs/build-track.ts';
import { createFiles, expectEmptyFolder } from '../src/node/save.ts';
import { standInBuilds } from './stand-in/engine.js';
import { standInGame } from './stand-in/game.js';
import { carMaker, paddedTo, trackThrough } from './stand-in/mods.js';
import { standInPod } from './stand-in/pod.js';

const OVAL = [
  [0, 0],
  [200, 0],
  [400, 0],
  [480, 80],
  [400, 160],
  [0, 160],
  [-80, 80],
];
const KIDNEY = [
  [0, 0],
  [150, 0],
  [300, 0],
  [370, 90],
  [280, 170],
  [160, 110],
  [20, 190],
  [-80, 90],
];

/** Without it, Node takes a launcher inside the checkout for a module, and refuses its extension. */
const PACKAGE = { name: 'package.json', bytes: encodeText('{ "type": "commonjs" }\n') };

async function gameFiles(build, car) {
  const { bytes, archive } = await trackThrough('Stand-in', OVAL);
  const aiLine = lineFormat.fromMember(findMember(archive, 'default.ili'));
  const files = standInGame({ build, track: ({ stockBytes }) => paddedTo(stockBytes, bytes), car, aiLine });
  if (build !== '1.0')
    files.push({ name: LAUNCHER, bytes: await readFile(new URL('stand-in/launcher.cjs', import.meta.url)) });
  return files.map((file) => ({ ...file, name: `game/${file.name}` }));
}

async function samplePack(car) {
  const { bytes, archive } = await trackThrough('Kidney Park', KIDNEY);
  const files = {
    'tracks/Kidney_Park.tra': bytes,
    'tracks/Kidney_Park.stp': trackPictures(archive).menuStamp,
    'cars/wedge.car': car('wedge'),
    'readme.txt': encodeText('A track and a car made by Paddock, to try installing with.\r\n'),
  };
  return { name: 'sample-pack.zip', bytes: zipSync(files) };
}

async function make(given, build = '1.1') {
  if (given === undefined || !Object.hasOwn(standInBuilds, build)) {
    throw new PaddockError(`Usage: npm run stand-in -- FOLDER [${Object.keys(standInBuilds).join('|')}]`);
  }
  // npm runs scripts from the checkout, and says where it was called from.
  const folder = resolve(process.env.INIT_CWD ?? '.', given);
  await expectEmptyFolder(folder);
  const car = await carMaker();
  await createFiles(folder, [
    ...(await gameFiles(build, car)),
    await samplePack(car),
    ...standInPod(),
    PACKAGE,
  ]);
  console.log(
    `Made ${join(folder, 'game')} with sample-pack.zip, and ${join(folder, 'POD')} with Canyon.zip.`,
  );
}

await make(...process.argv.slice(2)).catch((error) => {
  if (!(error instanceof PaddockError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
});
