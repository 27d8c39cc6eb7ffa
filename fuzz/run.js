// `npm run fuzz` damages sound files and gives them to Paddock. Only a PaddockError may come out, in good time
// and little memory. See docs/fuzzing.md.
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';

function wholeNumber(text) {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}

const command = new Command('npm run fuzz --')
  .argument('[targets...]', 'names such as viper/mesh, or groups such as viper; all when absent')
  .option('--seconds <n>', 'how long to run', wholeNumber, 60)
  .option(
    '--cases <n>',
    'in place of a time: so many cases for each target, fewer for slow ones',
    wholeNumber,
  )
  .option('--seed <n>', 'of the first case; random when absent', wholeNumber)
  .option('--sweep', 'in place of random damage: make each kind of number huge, tiny and NaN in turn')
  .option('--save <folder>', 'keep the files of the last case there')
  .option('--bail', 'stop at the first fault')
  .option('--reach', 'list for each target how many cases were not refused, and so went all the way')
  .option('--from <folder>', 'take the targets from there, in place of fuzz/targets')
  .option('--case-seconds <n>', 'the CPU time after which a case counts as hung', wholeNumber, 20)
  .option('--megabytes <n>', 'the cap on memory', wholeNumber, 1500)
  .parse();
const options = command.opts();

const plan = {
  folder: options.from,
  patterns: command.args,
  firstSeed: options.seed ?? (options.sweep ? 0 : randomInt(2 ** 30)),
  isSweep: options.sweep,
  cases: options.cases,
  deadline: Date.now() + 1000 * options.seconds,
  saveTo: options.save,
  mostSeconds: options.caseSeconds,
  mostMegabytes: options.megabytes,
  progress: {},
};
const kinds = new Set();

/** Prints the first fault of each kind: the same words, from the same place. */
function report({ name, seed }, fault) {
  const lines = fault.split('\n').map((line) => line.slice(0, 200));
  const place = lines.find((line) => /[\\/]src[\\/]|^ +in /.test(line)) ?? name;
  const kind = lines[0].replace(/\d+|'.*'/g, '') + place;
  if (kinds.has(kind)) return;
  kinds.add(kind);
  const repeat = `npm run fuzz -- ${name}${plan.isSweep ? ' --sweep' : ''} --seed ${seed} --cases 1`;
  console.log(`${lines.slice(0, 7).join('\n')}\n  Repeat: ${repeat}\n`);
}

/** Runs one child for as long as it lives, and gives whether the run is over. */
async function runChild() {
  const script = fileURLToPath(new URL('child.js', import.meta.url));
  const flags = ['--import', import.meta.resolve('tsx'), `--max-old-space-size=${plan.mostMegabytes}`];
  const child = spawn(process.execPath, [...flags, script, JSON.stringify(plan)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let [current, last] = [];
  for await (const line of createInterface(child.stdout)) {
    last = line.startsWith('{"') ? JSON.parse(line) : { fault: `Printed on its own: ${line.slice(0, 20)}` };
    if (last.name) [current, plan.progress[last.name]] = [last, last.tally];
    if (last.isDone) plan.progress = last.progress;
    if (last.fault) report(current, last.fault);
    if (last.fault && options.bail) break;
  }
  child.kill();
  if (last?.isDone) return true;
  if (!current) command.error('The cases could not be started.');
  if (!last.fault) report(current, 'The process ended');
  current.tally.milliseconds += 1000 * plan.mostSeconds;
  return options.bail;
}

while (!(await runChild()));

const tallies = Object.entries(plan.progress).filter(([, { count }]) => count > 0);
if (tallies.length === 0) command.error('No case was run. The targets are named in fuzz/targets.');
const total = (field) => tallies.reduce((sum, [, tally]) => sum + tally[field], 0);
const reach = (count, refused) => `${Math.round(100 * (1 - refused / count))}% not refused`;
if (options.reach)
  for (const [name, { count, refused }] of tallies)
    console.log(`${name}: ${count} cases, ${reach(count, refused)}`);
console.log(
  `${total('count')} cases of ${tallies.length} targets from seed ${plan.firstSeed}, ` +
    `${reach(total('count'), total('refused'))}: ${kinds.size} kinds of fault.`,
);
process.exitCode = kinds.size > 0 ? 1 : 0;
