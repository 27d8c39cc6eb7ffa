// `npm run bench [WORD...]` times Paddock's jobs and prints one table. Each file in `bench/jobs/` exports
// `measure(yardstick)`, an async generator of rows `{ job, seconds, peerSeconds?, targetSeconds?, note? }`.
// `peerSeconds` is vrmod's time on the machine where the yardstick took 2.09 s.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { ensureBuilt } from '../scripts/setup.js';
import { aligned } from '../src/cli/terminal.ts';

const PEER_YARDSTICK_SECONDS = 2.09;

/** A fixed Python loop, which scales figures from one machine to another. */
function timeYardstick() {
  const loop = 'import time\ns=0\nfor i in range(20_000_000): s+=i*i\nprint(time.process_time())';
  for (const python of ['python3', 'python']) {
    const { status, stdout } = spawnSync(python, ['-c', loop], { encoding: 'utf8' });
    if (status === 0) return Number(stdout);
  }
  console.error('Python is not installed, so the figures for vrmod are not scaled to this machine.');
  return PEER_YARDSTICK_SECONDS;
}

const time = (seconds) => (seconds < 1 ? `${(1000 * seconds).toPrecision(3)} ms` : `${seconds.toFixed(2)} s`);

await ensureBuilt('cli');
// The best of three, since a slow run would flatter every figure.
const seconds = Math.min(timeYardstick(), timeYardstick(), timeYardstick());
const yardstick = { seconds, scale: seconds / PEER_YARDSTICK_SECONDS };
const words = process.argv.slice(2);
const table = [['Job', 'Paddock', 'vrmod', 'Times faster', 'Target', '']];

// Starting a command takes longer once this process has grown, so the shortest ones come first.
const files = new Set(['start-up.js', 'track-build.js', ...readdirSync(new URL('jobs', import.meta.url))]);

for (const file of files) {
  if (words.length > 0 && !words.some((word) => file.includes(word))) continue;
  const { measure } = await import(`./jobs/${file}`);
  for await (const row of measure(yardstick)) {
    const peer = row.peerSeconds && row.peerSeconds * yardstick.scale;
    const verdict = row.seconds <= row.targetSeconds ? 'met' : 'MISSED';
    table.push([
      row.job,
      time(row.seconds),
      peer ? time(peer) : '',
      peer ? (peer / row.seconds).toFixed(peer < 10 * row.seconds ? 1 : 0) : '',
      row.targetSeconds ? `${time(row.targetSeconds)} ${verdict}` : '',
      row.note ?? '',
    ]);
  }
}
console.log(`Yardstick: ${time(seconds)}\n\n${aligned(table)}`);
