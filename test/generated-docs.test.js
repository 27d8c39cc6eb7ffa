import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { generatedPages } from '../scripts/docs.js';

it('has generated pages that are up to date; run `npm run docs` if not', async () => {
  const pages = await generatedPages();
  expect(pages.length).toBeGreaterThan(0);
  for (const [path, text] of pages) expect(readFileSync(path, 'utf8'), path).toBe(text);
});
