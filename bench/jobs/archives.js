// Reading and rewriting containers, and the file commands, on made-up data of the usual size and ten times that.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../src/base/random.ts';
import { formatNumber } from '../../src/base/words.ts';
import { archiveFormat, newArchive } from '../../src/formats/viper/archive.ts';
import { driverNotesFormat } from '../../src/formats/viper/driver-notes.ts';
import { paintedImage } from '../../src/media/image.ts';
import { encodePng } from '../../src/media/png.ts';
import { commandRow, scratch, timeCall } from '../timing.js';

/** As in the shipped `drivers.res`, which is 6 MB. */
const MEMBERS = 1200;
const PICTURES = 20;
const NODES = 620;

function manyMembers(count, seed = 1) {
  const random = seededRandom(seed);
  const floats = () => Float32Array.from({ length: NODES }, random);
  const header = { innerVersion: 7, headerSize: 64, track: 0, driver: 0, strength: 0, car: 'viper' };
  const rest = { driverChecksum: 0, lineChecksum: 0, notesSize: 8 * NODES, trailing: new Uint8Array() };
  const members = Array.from({ length: count }, (_, index) =>
    driverNotesFormat.toMember(`${index}vipr.dnt`, {
      ...header,
      ...rest,
      notes: { speed: floats(), shift: floats() },
    }),
  );
  return archiveFormat.write(newArchive(members));
}

function* archiveRows(count) {
  const [archive, other, folder] = ['a.res', 'b.res', 'a'].map((name) => join(scratch, count + name));
  writeFileSync(archive, manyMembers(count));
  writeFileSync(other, manyMembers(count, 2));
  const members = `${formatNumber(count)} members`;
  yield commandRow(`Unpack ${members} to JSON`, ['unpack', archive, '-o', folder]);
  yield commandRow(`Pack and check ${members}`, ['pack', folder, '-o', `${folder}-again.res`]);
  yield commandRow(`Diff ${members}, all changed`, ['diff', archive, other]);
}

function picturesRow(count) {
  const folder = join(scratch, `${count}-pictures`);
  const png = encodePng(paintedImage(256, 256, (x, y) => [x, y, x ^ y, 255]));
  mkdirSync(folder);
  for (let index = 0; index < count; index++) writeFileSync(join(folder, `${index}.png`), png);
  return commandRow(`Convert a folder of ${count} PNGs to textures`, ['convert', folder, `${folder}-out`]);
}

export async function* measure() {
  const bytes = manyMembers(MEMBERS);
  yield {
    job: 'Read and rewrite an archive of 1,200 members, 6 MB',
    seconds: await timeCall(() => archiveFormat.write(archiveFormat.read(bytes)), 9),
    targetSeconds: 0.02,
  };
  for (const times of [1, 10]) {
    yield* archiveRows(times * MEMBERS);
    yield picturesRow(times * PICTURES);
  }
}
