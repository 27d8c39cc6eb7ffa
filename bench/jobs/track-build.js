import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { root } from '../../scripts/setup.js';
import { env, scratch, timeCall, timeCommand } from '../timing.js';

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

/** From saving the example's project to the end of the rebuild, pictures included. */
async function watchedRebuild() {
  const example = readFileSync(join(root, 'examples', 'larkfield', 'track.jsonc'), 'utf8');
  const project = join(scratch, 'watched.jsonc');
  writeFileSync(project, example);
  const args = [join(root, 'bin', 'paddock.js'), 'track', 'build', project, '--watch'];
  const watcher = spawn(process.execPath, args, { cwd: scratch, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const lines = createInterface(watcher.stderr)[Symbol.asyncIterator]();
  async function untilIdle() {
    for (let line = ''; !line.startsWith('Watching'); line = (await lines.next()).value) {
      if (line.startsWith('error')) throw new Error(line);
    }
  }

  let metres = 0;
  try {
    await untilIdle();
    return await timeCall(() => {
      writeFileSync(
        project,
        example.replace(/(?<="x": )-?\d+/, (x) => Number(x) + ++metres),
      );
      return untilIdle();
    }, 7);
  } finally {
    watcher.kill();
  }
}

export async function* measure(yardstick) {
  yield { ...wholeProcess(1300), peerSeconds: 2.76 };
  yield { ...wholeProcess(3050), peerSeconds: 10.36, targetSeconds: (10.36 * yardstick.scale) / 20 };
  yield { ...wholeProcess(6000), targetSeconds: yardstick.seconds };
  yield wholeProcess(30_000, 1);

  yield {
    job: 'rebuild under --watch, after moving a point',
    seconds: await watchedRebuild(),
    targetSeconds: 0.3,
  };
}
