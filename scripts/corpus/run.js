// Runs a corpus that is too large for the tests: npm run corpus NAME [CASE...]. Each is a file here that exports `run`.
import { readdirSync } from 'node:fs';

const [name, ...cases] = process.argv.slice(2);
const corpora = readdirSync(new URL('.', import.meta.url))
  .map((file) => file.replace(/\.js$/, ''))
  .filter((stem) => stem !== 'run');
if (corpora.includes(name)) await (await import(`./${name}.js`)).run(cases);
else console.error(`Name a corpus: ${corpora.join(', ')}.`);
