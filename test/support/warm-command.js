// Runs the built command again and again in one thread. A new process spends most of a build on warming up.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { MessageChannel, Worker, isMainThread, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { root } from '../../scripts/setup.js';

const MAIN = join(root, 'dist', 'cli', 'main.js');
const LONGEST_MILLISECONDS = 170_000;

function serve({ port, done }) {
  let runs = 0;
  port.on('message', async (args) => {
    const result = { stdout: '', stderr: '' };
    for (const name of Object.keys(result))
      process[name].setMaxListeners(0).write = (text) => Boolean((result[name] += text));
    process.argv = [process.execPath, MAIN, ...args];
    process.exitCode = 0;
    // A new address runs the entry point afresh, while all that it imports stays loaded.
    await import(`${pathToFileURL(MAIN)}?${runs++}`);
    port.postMessage({ ...result, status: process.exitCode });
    Atomics.store(done, 0, 1);
    Atomics.notify(done, 0);
  });
}

function start() {
  const { port1, port2 } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(4));
  const options = { workerData: { port: port2, done }, transferList: [port2], execArgv: [] };
  new Worker(join(root, 'test', 'support', 'warm-command.js'), options).unref();
  return { port: port1, done };
}

let thread;

/** As `paddock` in run.js, for tests of what a command does, and not of its process. */
export function warmPaddock(args, { cwd }) {
  const { port, done } = (thread ??= start());
  const before = process.cwd();
  process.chdir(cwd);
  Atomics.store(done, 0, 0);
  port.postMessage(args);
  const outcome = Atomics.wait(done, 0, 0, LONGEST_MILLISECONDS);
  process.chdir(before);
  if (outcome !== 'timed-out') return receiveMessageOnPort(port).message;
  thread = undefined;
  throw new Error(`paddock ${args.join(' ')} did not end.`);
}

if (!isMainThread && workerData?.done) serve(workerData);
