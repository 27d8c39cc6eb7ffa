// Reading and rewriting containers, and the unpack and pack commands, on made-up data.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../src/base/random.ts';
import { archiveFormat, newArchive } from '../../src/formats/viper/archive.ts';
import { driverNotesFormat } from '../../src/formats/viper/driver-notes.ts';
import { scratch, timeCall, timeCommand } from '../timing.js';

const MEMBERS = 1200;
const NODES = 620;

/** The size of the shipped `drivers.res`: 1,200 members in 6 MB. */
function manyMembers() {
  const random = seededRandom(1);
  const floats = () => Float32Array.from({ length: NODES }, random);
  const header = { innerVersion: 7, headerSize: 64, track: 0, driver: 0, strength: 0, car: 'viper' };
  const rest = { driverChecksum: 0, lineChecksum: 0, notesSize: 8 * NODES, trailing: new Uint8Array() };
  const members = Array.from({ length: MEMBERS }, (_, index) =>
    driverNotesFormat.toMember(`${index}vipr.dnt`, {
      ...header,
      ...rest,
      notes: { speed: floats(), shift: floats() },
    }),
  );
  return archiveFormat.write(newArchive(members));
}

export async function* measure() {
  const bytes = manyMembers();
  yield {
    job: 'Read and rewrite an archive of 1,200 members, 6 MB',
    seconds: await timeCall(() => archiveFormat.write(archiveFormat.read(bytes)), 9),
    targetSeconds: 0.02,
  };

  const [archive, folder] = [join(scratch, 'drivers.res'), join(scratch, 'drivers')];
  writeFileSync(archive, bytes);
  const row = (job, { seconds, megabytes }) => ({ job, seconds, note: `${megabytes.toFixed(0)} MB` });
  yield row('Unpack that archive to JSON', timeCommand(['unpack', archive, '-o', folder], 1));
  yield row('Pack and check it again', timeCommand(['pack', folder, '-o', join(scratch, 'again.res')]));
}
