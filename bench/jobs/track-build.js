import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/setup.js';
import { buildTrack, trackPictures } from '../../src/jobs/build-track.ts';
import { readInput } from '../../src/node/files.ts';
import { scratch, timeCall, timeCommand } from '../timing.js';

/** A hilly outline with a point every 5 m and about three corners to the kilometre. */
function outlineFile(metres) {
  const lobes = Math.round(metres / 650);
  const rows = Array.from({ length: metres / 5 }, (_, i) => {
    const angle = (2 * Math.PI * 5 * i) / metres;
    const radius = metres / 8.2 + 95 * Math.sin(lobes * angle);
    return [radius * Math.cos(angle), radius * Math.sin(angle), 8 * Math.sin((lobes - 2) * angle)].join(',');
  });
  const path = join(scratch, `lap-${metres}.csv`);
  writeFileSync(path, ['x,y,height', ...rows].join('\n'));
  return path;
}

function wholeProcess(metres, repeats) {
  const args = [
    'track',
    'build',
    outlineFile(metres),
    '--length',
    String(metres),
    '-o',
    join(scratch, 'lap.tra'),
  ];
  const { seconds, megabytes } = timeCommand(args, repeats);
  return {
    job: `track build, ${metres / 1000} km, whole process`,
    seconds,
    note: `${megabytes.toFixed(0)} MB`,
  };
}

export async function* measure(yardstick) {
  yield { ...wholeProcess(1300), peerSeconds: 2.76 };
  yield { ...wholeProcess(3050), peerSeconds: 10.36, targetSeconds: (10.36 * yardstick.scale) / 20 };
  yield { ...wholeProcess(6000), targetSeconds: yardstick.seconds };
  yield wholeProcess(30_000, 1);

  const example = await readInput(join(root, 'examples', 'larkfield', 'track.jsonc'));
  const rebuild = async () => trackPictures((await buildTrack(example)).archive);
  yield {
    job: 'rebuild of the example, as under --watch',
    seconds: await timeCall(rebuild),
    targetSeconds: 0.3,
  };
}
