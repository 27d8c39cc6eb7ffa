// The checker on a long track, and on folders of 50 and 200 archives, whose peak memory should be alike.
import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkFile } from '../../src/check/check.ts';
import { buildProject } from '../../src/jobs/build-track.ts';
import { scratch, timeCall, timeCommand } from '../timing.js';

const POINTS = 60;

/** A winding loop with walls and scenery, scaled to a length. */
async function trackOf(length) {
  const points = Array.from({ length: POINTS }, (_, i) => {
    const angle = (2 * Math.PI * i) / POINTS;
    const radius = 800 + 250 * Math.cos(2 * angle) + 120 * Math.sin(5 * angle);
    return { x: radius * Math.cos(angle), z: radius * Math.sin(angle) };
  });
  return (await buildProject({ formatVersion: 1, points, length }, async () => undefined)).bytes;
}

export async function* measure(yardstick) {
  const long = { name: join(scratch, 'long.tra'), bytes: await trackOf(7000) };
  writeFileSync(long.name, long.bytes);
  const row = (job, { seconds, megabytes }) => ({ job, seconds, note: `${megabytes.toFixed(0)} MB` });
  yield {
    ...row('check a 7 km track, as a command', timeCommand(['check', long.name])),
    targetSeconds: 0.5 * yardstick.seconds,
  };
  yield { job: 'check a 7 km track, in a running program', seconds: await timeCall(() => checkFile(long)) };

  const short = join(scratch, 'short.tra');
  writeFileSync(short, await trackOf(3000));
  for (const count of [50, 200]) {
    const folder = join(scratch, `check-${count}`);
    mkdirSync(folder);
    for (let i = 0; i < count; i++) linkSync(short, join(folder, `track${i}.tra`));
    yield row(`check a folder of ${count} tracks of 3 km`, timeCommand(['check', folder], 1));
  }
}
