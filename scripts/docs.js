// `npm run docs` rewrites the generated pages. Each file in `scripts/docs/` exports `pages()`,
// which gives their text by path.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { root } from './setup.js';

/** Every generated page as `[path, text]`, formatted as the repository stores it. */
export async function generatedPages() {
  const result = [];
  for (const generator of readdirSync(join(root, 'scripts', 'docs'))) {
    const { pages } = await import(`./docs/${generator.replace(/\.js$/, '')}.js`);
    for (const [page, text] of Object.entries(await pages())) {
      const filepath = join(root, page);
      result.push([filepath, await format(text, { ...(await resolveConfig(filepath)), filepath })]);
    }
  }
  return result;
}

if (process.argv[1] === import.meta.filename) {
  for (const [path, text] of await generatedPages()) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
