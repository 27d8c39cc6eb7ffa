// A target has a `name`, `seeds()` that gives lists of sound files, and `use(files, dice)` that does with a damaged
// list what users do, and may be refused. `cost` divides its number of cases, and `firstShare` is how often the
// first file is the damaged one.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PaddockError } from '../src/base/error.ts';
import { memoise } from '../src/base/memoise.ts';

/** Those that the files in a folder export. */
export async function targetsIn(folder = join(import.meta.dirname, 'targets')) {
  const all = [];
  for (const file of readdirSync(folder).sort())
    all.push(...(await import(pathToFileURL(join(folder, file)).href)).targets);
  return all.map((target) => ({ cost: 1, firstShare: 0.6, ...target, seeds: memoise(target.seeds) }));
}

/** Words of a bug that has been wrapped in our error. */
const LEAKED = /\bundefined\b|\[object |is not (a function|iterable)|call stack/;

/** Our code asked for more memory than there is, which a slightly smaller count would have got. */
const OVERSIZED = /(allocation failed|typed array length: \d{10,})\n.*\n(?!.*node_modules)/;

export const REFUSED = Symbol('refused');

/** What `work` gives, or `REFUSED` if it raises our own error. Any other error is a fault. */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof PaddockError) || LEAKED.test(error.message)) throw error;
    if (OVERSIZED.test(error.cause?.stack)) throw error.cause;
    return REFUSED;
  }
}

/** For work that has no excuse: here a refusal is a fault too. */
export async function insist(work) {
  try {
    return await work();
  } catch (error) {
    throw error instanceof PaddockError ? Object.assign(new Error(), { stack: error.stack }) : error;
  }
}

export const textFile = (name, ...lines) => ({
  name,
  bytes: new TextEncoder().encode(`${lines.flat().join('\n')}\n`),
});
