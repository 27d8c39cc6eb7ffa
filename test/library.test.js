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

const entryPoints = readdirSync(join(root, 'src', 'api')).map((file) => file.replace(/\.ts$/, ''));
const valuesOf = async (name) => Object.keys(await import(`../src/api/${name}.ts`));

it('documents every entry point', () => {
  expect(['index', ...rooms.map(([, room]) => room)].sort()).toEqual(entryPoints.toSorted());
});

it('exports just the values that the reference lists, and at most 200', async () => {
  const reference = readFileSync(join(root, 'docs', 'api.md'), 'utf8');
  const listed = new Set([...reference.matchAll(/^\| `(\w+)`/gm)].map(([, name]) => name));
  const exported = new Set((await Promise.all(entryPoints.map(valuesOf))).flat());
  expect(exported).toEqual(listed);
  expect(reference.match(/^\| `\w+` *\| *\|$/gm), 'values without a doc comment').toBeNull();
  expect(exported.size).toBeLessThanOrEqual(200);
});

it.each(rooms.map(([, room, names]) => [room, names]))(
  'exports from %s what the page lists',
  async (room, names) => {
    expect(await valuesOf(room)).toEqual(expect.arrayContaining(names.match(/\w+/g)));
  },
);

it("runs the page's examples", async () => {
  const program = [...page.matchAll(/```js\n(.*?)```/gs)]
    .map(([, code]) => code)
    .join('\n')
    .replace(
      /paddock-modkit\/?(\w*)/g,
      (_, room) => pathToFileURL(join(root, 'src', 'api', `${room || 'index'}.ts`)).href,
    );
  const folder = folderWith({ 'model.glb': (await exampleCarModel()).bytes });
  const file = join(folder, 'examples.mjs');
  writeFileSync(file, `process.chdir(${JSON.stringify(folder)});\n${program}`);
  const { stdout, stderr } = run(process.execPath, ['--import', 'tsx', file], { cwd: root });
  expect(stdout, stderr).toMatch(/^1[67]\d\d m\nsurface 0 under pole position\nerror in aidef.ccs\n/);
  expect(readdirSync(folder)).toContain('mycar.car');
});
