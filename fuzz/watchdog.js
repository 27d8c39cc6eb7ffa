// A thread of the process that runs the cases. It ends that process when a case hangs or takes too much memory.
// Time is CPU time, so a busy machine raises no false alarm.
import { writeSync } from 'node:fs';
import { Session } from 'node:inspector';
import { workerData } from 'node:worker_threads';

const { caseCounter, mostSeconds, mostMegabytes } = workerData;
const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

function end(fault) {
  writeSync(1, `${JSON.stringify({ fault })}\n`);
  process.kill(process.pid, 'SIGKILL');
}

/** Says which functions were running, if the debugger can stop them. */
function stop(problem) {
  clearInterval(watch);
  setTimeout(() => end(problem), 5000);
  const session = new Session();
  session.connectToMainThread();
  session.on('Debugger.paused', ({ params }) => {
    const names = params.callFrames.map(({ functionName }) => functionName).filter(Boolean);
    end(`${problem}\n    in ${names.slice(0, 8).join(' < ')}`);
  });
  session.post('Debugger.enable');
  session.post('Debugger.pause');
}

let [watched, since] = [0, 0];

const watch = setInterval(() => {
  const current = Atomics.load(caseCounter, 0);
  if (current !== watched) [watched, since] = [current, cpuSeconds()];
  // The counter is odd while a case runs.
  if (current % 2 === 0) return;
  if (cpuSeconds() - since > mostSeconds) stop(`Still running after ${mostSeconds} s`);
  else if (process.memoryUsage.rss() > mostMegabytes * 2 ** 20) stop(`Using over ${mostMegabytes} MB`);
}, 100);
