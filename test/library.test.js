import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { root } from '../scripts/setup.js';
import { exampleCarModel } from '../src/car/example/example.ts';
import { folderWith } from './support/folder.js';
import { run } from './support/run.js';

const page = readFileSync(join(root, 'docs', 'library.md'), 'utf8');
const rooms = [...page.matchAll(/^\| `paddock-modkit\/(\w+)`.*\|(.*)\|$/gm)];

it('documents every room of the library', () => {
  const published = readdirSync(join(root, 'src')).filter(
    (name) => !['cli', 'studio', 'index.ts'].includes(name),
  );
  expect(rooms.map(([, room]) => room).sort()).toEqual(published.sort());
});

it.each(rooms.map(([, room, names]) => [room, names]))(
  'exports from %s what the page lists',
  async (room, names) => {
    const exported = Object.keys(await import(`../src/${room}/index.ts`));
    expect(exported).toEqual(expect.arrayContaining(names.match(/\w+/g)));
  },
);

it("runs the page's examples", async () => {
  const program = [...page.matchAll(/```js\n(.*?)```/gs)]
    .map(([, code]) => code)
    .join('\n')
    .replace(/paddock-modkit\/?(\w*)/g, (_, room) => pathToFileURL(join(root, 'src', room, 'index.ts')).href);
  const folder = folderWith({ 'model.glb': (await exampleCarModel()).bytes });
  const file = join(folder, 'examples.mjs');
  writeFileSync(file, `process.chdir(${JSON.stringify(folder)});\n${program}`);
  const { stdout, stderr } = run(process.execPath, ['--import', 'tsx', file], { cwd: root });
  expect(stdout, stderr).toMatch(/^1[67]\d\d m\nsurface 0 under pole position\nerror in aidef.ccs\n/);
  expect(readdirSync(folder)).toContain('mycar.car');
});
