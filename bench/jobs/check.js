// The checker at its usual sizes and at ten times those. Peak memory should level off as a folder grows.
import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checkFile } from '../../src/check/check.ts';
import { findMember, readArchive, writeArchive } from '../../src/formats/viper/archive.ts';
import { solidsFormat } from '../../src/formats/viper/solids.ts';
import { windingTrack } from '../inputs.js';
import { commandRow, scratch, timeCall } from '../timing.js';

const trackOf = async (length) => saved(`check-${length}.tra`, await windingTrack(length));

function saved(name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  return { name: join(scratch, name), bytes };
}

/** The track with its quadtree emptied and every ninth solid moved away from what is drawn. */
function damaged({ name, bytes }) {
  const archive = readArchive(bytes);
  const member = findMember(archive, 'track.sol');
  const content = solidsFormat.fromMember(member);
  content.index.fill(0);
  for (let i = 0; i < content.solids.length; i += 9) content.solids[i].centre[1] += 50;
  member.payload = solidsFormat.toMember(member.name, content).payload;
  return saved(`damaged-${basename(name)}`, writeArchive(archive));
}

export async function* measure(yardstick) {
  const long = await trackOf(7000);
  yield {
    ...commandRow('check a 7 km track, as a command', ['check', long.name], 3),
    targetSeconds: 0.5 * yardstick.seconds,
  };
  yield { job: 'check a 7 km track, in a running program', seconds: await timeCall(() => checkFile(long)) };

  const tracks = { 3: await trackOf(3000), 30: await trackOf(30_000) };
  for (const [km, track] of Object.entries(tracks)) {
    const edited = damaged(track).name;
    yield commandRow(`check a ${km} km track`, ['check', track.name]);
    yield commandRow(`check --fix, a ${km} km track's quadtree`, ['check', edited, '--fix']);
    yield commandRow(`track compare, ${km} km`, ['track', 'compare', track.name, edited]);
  }

  for (const count of [30, 300]) {
    const folder = join(scratch, `check-${count}`);
    mkdirSync(folder);
    for (let i = 0; i < count; i++) linkSync(tracks[3].name, join(folder, `track${i}.tra`));
    yield commandRow(`check a folder of ${count} tracks of 3 km`, ['check', folder]);
  }
}
