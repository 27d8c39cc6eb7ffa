// Node 20 has one optimiser, and it is slow. A build runs hundreds of small functions for a moment each, so what
// it waits for is mostly that optimiser. Later versions have a quick one too, and other flags.

const LIGHTER_WORK = '--no-turbo-loop-peeling --no-turbo-inline-array-builtins';
const ONE_BUILD = `${LIGHTER_WORK} --max-inlined-bytecode-size-cumulative=100 --interrupt-budget=250000`;
/** A full collection of garbage discards the optimised code of an earlier build, so there are fewer. */
const MANY_BUILDS = `${LIGHTER_WORK} --heap-growing-percent=900 --retain-maps-for-n-gc=100`;

/** Call it before compiling anything: V8's cached code is only good for the flags that it was made with. */
export function tuneEngine(words: readonly string[]): void {
  if (!process.versions.node.startsWith('20.') || !['track', 'car'].includes(words[0])) return;
  process.getBuiltinModule('node:v8').setFlagsFromString(words.includes('--watch') ? MANY_BUILDS : ONE_BUILD);
}
