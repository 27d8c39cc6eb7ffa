import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { root } from '../../scripts/setup.js';
import { action, option } from '../../src/base/advice.ts';
import { pageWording, remedyForPage, wordingOf } from '../../src/studio/ui/wording.ts';
import { trackOptions } from '../../src/track/project/schema.ts';

/** Every option and action that the remedies in these folders refer to. */
function referencesIn(folders) {
  const source = globSync(`src/{${folders}}/**/*.ts`, { cwd: root })
    .map((file) => readFileSync(join(root, file), 'utf8'))
    .join('');
  return [...source.matchAll(/\$\{(option|action)\('([^']+)'/g)].map(([, kind, name]) =>
    ({ option, action })[kind](name),
  );
}

it.each([
  ['track/place,track/stage,track/centreline,track/project,track/outline', wordingOf(trackOptions)],
  ['doctor,crash,jobs/race', pageWording],
  ['install/league,jobs/league', pageWording],
])('words the remedies of %s without flags or commands', (folders, wording) => {
  const texts = referencesIn(folders).map((reference) => remedyForPage('a/b', [reference], wording));
  expect(texts.length).toBeGreaterThan(4);
  expect(texts.filter((text) => /--|paddock /.test(text))).toEqual([]);
});
