// Runs cases until its plan is done or the watchdog ends it, and tells `run.js` of each in a line of JSON.
import { mkdirSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { portableName } from '../src/jobs/unpacked/file-names.ts';
import { REFUSED, attempt, targetsIn } from './case.js';
import { diceFor } from './dice.js';
import { mutateOneOf, sweepOf } from './mutate/files.js';

const { folder, patterns, firstSeed, cases, isSweep, deadline, progress, saveTo, ...caps } = JSON.parse(
  process.argv[2],
);
const tell = (message) => writeSync(1, `${JSON.stringify(message)}\n`);

const caseCounter = new Int32Array(new SharedArrayBuffer(4));
const workerData = { caseCounter, ...caps };
new Worker(new URL('watchdog.js', import.meta.url), { workerData, execArgv: [] }).unref();

function save(files) {
  mkdirSync(saveTo, { recursive: true });
  for (const { name, bytes } of files) writeFileSync(join(saveTo, portableName(name)), bytes);
}

async function faultIn(target, seed) {
  const dice = diceFor(seed);
  const sound = dice.pick(await target.seeds());
  const before = process.memoryUsage().arrayBuffers;
  // Mutating is watched too, since it uses Paddock's readers and writers.
  Atomics.add(caseCounter, 0, 1);
  try {
    const files = isSweep ? target.sweep[seed]() : mutateOneOf(sound, dice, target.firstShare);
    if (saveTo) save(files);
    if ((await attempt(() => target.use(files, dice))) === REFUSED) progress[target.name].refused++;
  } finally {
    Atomics.add(caseCounter, 0, 1);
  }
  // Memory that is reserved but never written escapes the watchdog.
  const megabytes = (process.memoryUsage().arrayBuffers - before) / 2 ** 20;
  return megabytes > caps.mostMegabytes / 2 ? `Reserved ${Math.round(megabytes)} MB` : undefined;
}

const targets = (await targetsIn(folder)).filter(
  ({ name }) =>
    patterns.length === 0 || patterns.some((pattern) => name === pattern || name.startsWith(`${pattern}/`)),
);
for (const { name } of targets) progress[name] ??= { count: 0, refused: 0, milliseconds: 0 };
if (isSweep) for (const target of targets) target.sweep = (await target.seeds()).flatMap(sweepOf);

function hasCasesLeft({ name, cost, sweep }) {
  const { count } = progress[name];
  if (isSweep && firstSeed + count >= sweep.length) return false;
  return cases ? count < cases / cost : isSweep || Date.now() < deadline;
}

/** The target that is furthest behind. Slow ones get more time, though fewer cases. */
function nextTarget() {
  const share = ({ name, cost }) => progress[name].milliseconds / cost;
  return targets.filter(hasCasesLeft).sort((a, b) => share(a) - share(b))[0];
}

for (let target; (target = nextTarget());) {
  const { name } = target;
  await target.seeds();
  const [seed, start] = [firstSeed + progress[name].count++, performance.now()];
  tell({ name, seed, tally: progress[name] });
  const fault = await faultIn(target, seed).catch((error) => error?.stack ?? String(error));
  if (fault) tell({ fault });
  progress[name].milliseconds += performance.now() - start;
}
tell({ isDone: true, progress });
