import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { root } from '../scripts/setup.js';
import { inputAmong } from '../src/base/files.ts';
import { readModel, writeGlb } from '../src/media/model-file.ts';
import { estate, objFiles } from './car/models.js';
import { folderWith } from './support/folder.js';

const page = readFileSync(join(root, 'docs', 'library.md'), 'utf8');
const rooms = [...page.matchAll(/^\| `paddock-modkit\/(\w+)`.*\|(.*)\|$/gm)];

const entryPoints = readdirSync(join(root, 'src', 'api')).map((file) => file.replace(/\.ts$/, ''));
const valuesOf = async (name) => Object.keys(await import(`../src/api/${name}.ts`));

it('documents every entry point', () => {
  expect(['index', ...rooms.map(([, room]) => room)].sort()).toEqual(entryPoints.toSorted());
});

it('exports just the values that the reference lists, and at most 200', async () => {
  const reference = readFileSync(join(root, 'docs', 'api.md'), 'utf8');
  const listed = new Set([...reference.matchAll(/^- `(\w+)`/gm)].map(([, name]) => name));
  const exported = new Set((await Promise.all(entryPoints.map(valuesOf))).flat());
  expect(exported).toEqual(listed);
  expect(reference.match(/^- `\w+`:$/gm), 'values without a doc comment').toBeNull();
  expect(exported.size).toBeLessThanOrEqual(200);
});

it.each(rooms.map(([, room, names]) => [room, names]))(
  'exports from %s what the page lists',
  async (room, names) => {
    expect(await valuesOf(room)).toEqual(expect.arrayContaining(names.match(/\w+/g)));
  },
);

it("runs the page's examples", async () => {
  const [obj, ...others] = objFiles(estate());
  const folder = folderWith({ 'model.glb': await writeGlb(await readModel(inputAmong(obj, others))) });
  const quotedPath = (...parts) => JSON.stringify(join(...parts).replaceAll('\\', '/'));
  const program = [...page.matchAll(/```js\n(.*?)```/gs)]
    .map(([, code]) => code)
    .join('\n')
    .replace(/'paddock-modkit\/?(\w*)'/g, (_, room) =>
      quotedPath(root, 'src', 'api', `${room || 'index'}.ts`),
    )
    .replace(/'(model.glb|mycar.car)'/g, (_, name) => quotedPath(folder, name));
  writeFileSync(join(folder, 'examples.js'), program);
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import(join(folder, 'examples.js'));
  expect(log.mock.calls.join('\n')).toMatch(
    /^1[67]\d\d m\nsurface 0 under pole position\nerror in aidef.ccs/,
  );
  expect(readdirSync(folder)).toContain('mycar.car');
});
