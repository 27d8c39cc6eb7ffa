import { spawn } from 'node:child_process';
import { readFileSync, watch, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { root } from '../../scripts/setup.js';
import { roundTripsOf } from '../../src/jobs/round-trip.ts';
import { archiveFormat } from '../../src/formats/viper/archive.ts';
import { lacksShared, samplePath } from '../../test/support/shared.js';
import { commandRow, env, median, scratch, timeCall } from '../timing.js';

const REBUILDS = 11;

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

const trackFile = (metres) => join(scratch, `lap-${metres}.tra`);

function wholeProcess(metres, repeats = 3) {
  const args = ['track', 'build', outlineFile(metres), '--length', String(metres), '-o', trackFile(metres)];
  return commandRow(`track build, ${metres / 1000} km, whole process`, args, repeats);
}

/** When a file is next replaced. */
function timeOfChange(path) {
  return new Promise((resolve) => {
    const watcher = watch(dirname(path), (_, name) => {
      if (name !== basename(path)) return;
      watcher.close();
      resolve(performance.now() / 1000);
    });
  });
}

/** From saving the example's project until the new picture is on disk, and until the track is too. */
async function watchedRebuild() {
  const example = readFileSync(join(root, 'examples', 'larkfield', 'track.jsonc'), 'utf8');
  const project = join(scratch, 'watched.jsonc');
  writeFileSync(project, example);
  const args = [join(root, 'bin', 'paddock.js'), 'track', 'build', project, '--watch'];
  const watcher = spawn(process.execPath, args, { cwd: scratch, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const lines = createInterface(watcher.stderr)[Symbol.asyncIterator]();
  async function timeOf(words) {
    for (let line = ''; !line.startsWith(words); line = (await lines.next()).value) {
      if (line.startsWith('error')) throw new Error(line);
    }
    return performance.now() / 1000;
  }

  try {
    await timeOf('Watching');
    const runs = [];
    for (let metres = 1; metres <= REBUILDS; metres++) {
      const moved = example.replace(/(?<="x": )-?\d+/, (x) => Number(x) + metres);
      const pictureSaved = timeOfChange(join(scratch, 'watched.png'));
      const start = performance.now() / 1000;
      writeFileSync(project, moved);
      const seconds = (await pictureSaved) - start;
      runs.push({ seconds, withTrack: (await timeOf('Watching')) - start });
    }
    const [first, { seconds, withTrack }] = [runs[0].seconds, median(runs)];
    return {
      seconds,
      note: `${withTrack.toFixed(2)} s with the rehearsed track; the first rebuild ${first.toFixed(2)} s`,
    };
  } finally {
    watcher.kill();
  }
}

/** Where the file that vrmod was timed on is not at hand, a larger one of our own stands in. */
async function* rewrites(track, path, peer) {
  const bytes = new Uint8Array(readFileSync(path));
  const note = `${(bytes.length / 1e6).toFixed(2)} MB; vrmod's was ${peer.megabytes} MB`;
  yield {
    job: `Read and rewrite the members of ${track}`,
    seconds: await timeCall(() => roundTripsOf({ name: 'lap.tra', bytes }), 9),
    peerSeconds: peer.members,
    note,
  };
  yield {
    job: `Read and rewrite the container of ${track}`,
    seconds: await timeCall(() => archiveFormat.write(archiveFormat.read(bytes)), 99),
    peerSeconds: peer.container,
    note,
  };
}

export async function* measure(yardstick) {
  yield { ...wholeProcess(1300), peerSeconds: 2.76 };
  yield { ...wholeProcess(3050), peerSeconds: 10.36, targetSeconds: 0.75 * yardstick.seconds };
  yield { ...wholeProcess(6000), targetSeconds: yardstick.seconds };
  yield wholeProcess(30_000, 1);
  for (const style of ['street', 'speedway', 'rally', 'mountain']) {
    const args = ['track', 'build', outlineFile(3050), '--style', style, '-o', join(scratch, `${style}.tra`)];
    yield { ...commandRow(`track build, 3 km, ${style}`, args, 3), targetSeconds: yardstick.seconds };
  }

  yield {
    job: 'picture under --watch, after moving a point',
    ...(await watchedRebuild()),
    targetSeconds: 0.3,
  };

  const short = lacksShared ? trackFile(1300) : samplePath('peer/track/kidney.trk');
  yield* rewrites('a 1.3 km track', short, { megabytes: 0.74, members: 0.044, container: 0.0003 });
  yield* rewrites('a 3 km track', trackFile(3050), { megabytes: 1.88, members: 0.119, container: 0.0005 });
}
