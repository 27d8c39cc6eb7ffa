// A target has a `name`, `seeds()` that gives lists of sound files, and `use(files, dice)` that does with a damaged
// list what users do. `cost` divides its number of cases, and `firstShare` is how often the first file is damaged.
import { readdirSync } from 'node:fs';
import { PaddockError } from '../src/base/error.ts';
import { memoised } from '../src/base/memoised.ts';

/** Those that the files in `targets/` export. */
export async function allTargets() {
  const all = [];
  for (const file of readdirSync(new URL('targets', import.meta.url)).sort())
    all.push(...(await import(`./targets/${file}`)).targets);
  return all.map((target) => ({ cost: 1, firstShare: 0.6, ...target, seeds: memoised(target.seeds) }));
}

/** Words of a bug that has been wrapped in our error. */
const LEAKED = /\bundefined\b|\[object |is not (a function|iterable)|call stack/;

/** What `work` gives, or nothing if it is refused with our own error. Any other error is a fault. */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof PaddockError && !LEAKED.test(error.message)) return undefined;
    throw error;
  }
}

export const textFile = (name, ...lines) => ({
  name,
  bytes: new TextEncoder().encode(`${lines.flat().join('\n')}\n`),
});
