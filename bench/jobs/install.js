import { join } from 'node:path';
import { zipSync } from 'fflate';
import { standInGame } from '../../scripts/stand-in/game.js';
import { buildProject, trackPictures } from '../../src/jobs/build-track.ts';
import { createFiles } from '../../src/node/save.ts';
import { scratch, timeCommand } from '../timing.js';

const CORNERS = [
  [0, 0],
  [400, 0],
  [800, 0],
  [950, 200],
  [700, 400],
  [100, 400],
  [-150, 200],
];

export async function* measure() {
  const points = CORNERS.map(([x, z]) => ({ x, z }));
  const { bytes, archive } = await buildProject({ formatVersion: 1, points }, async () => undefined);
  const folder = join(scratch, 'install');
  const stock = standInGame({
    track: ({ stockBytes }) => new Uint8Array(stockBytes),
    car: () => new Uint8Array(),
  });
  const pack = zipSync({ 'ring.tra': bytes, 'ring.stp': trackPictures(archive).menuStamp });
  await createFiles(folder, [...stock, { name: 'ring.zip', bytes: pack }]);

  // Each changes the folder, so each can run only once.
  const time = (...words) => timeCommand([...words, '--game', folder], 1);
  const note = `${(bytes.length / 2 ** 20).toFixed(1)} MB track, checked and journalled`;
  yield { job: 'install a zipped track', ...time('install', join(folder, 'ring.zip')), note };
  yield { job: 'status', ...time('status') };
  yield { job: 'uninstall the track', ...time('uninstall', 'ring') };
}
