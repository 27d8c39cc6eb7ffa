// Starts one of `bundles/`. Compiling takes longer than most commands do, so V8's compiled code is kept for
// each command. Node 20 has no `module.enableCompileCache`, which would do the like.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { commandName } from './groups.ts';
import { tuneEngine } from './tuning.ts';

/** What a bundle evaluates to; see scripts/build/cli.js. */
type Bundle = (load: NodeJS.Require, url: string) => void;

/** The cache only saves time, so a missing file or a read-only installation is no fault. */
function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function keep(script: Script, cache: string): void {
  mkdirSync(dirname(cache), { recursive: true });
  const draft = `${cache}.${process.pid}`;
  writeFileSync(draft, script.createCachedData());
  renameSync(draft, cache);
}

const words = process.argv.slice(2);
const command = commandName(words);
const filename = join(__dirname, 'bundles', command === 'info' ? 'info.js' : 'all.js');
// V8 notices another version of itself, but not another bundle of the same length.
const cache = join(__dirname, 'compiled', `${encodeURIComponent(command)}-${statSync(filename).ctimeMs}`);

tuneEngine(words);
const cachedData = ifPossible(() => readFileSync(cache));
const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
if ((!cachedData || script.cachedDataRejected) && !words.includes('--help')) {
  // Functions are compiled as they are first called, so the end of a run that worked has the most to keep.
  process.on('exit', (code) => code === 0 && ifPossible(() => keep(script, cache)));
}
(script.runInThisContext() as Bundle)(require, pathToFileURL(filename).href);
