import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { root } from '../../scripts/setup.js';
import { action, advice, field, flagOf, option, worded } from '../../src/base/advice.ts';
import { PaddockError } from '../../src/base/error.ts';
import { allCommands } from '../../src/cli/command-table.ts';
import { loadProgram } from '../../src/cli/program.ts';
import { PAGE_REMEDIES } from '../../src/studio/ui/remedies.ts';
import { pageWording, remedyForPage } from '../../src/studio/ui/wording.ts';

const remedy = advice`Set ${option('maxVerts', 990)}${advice`, or use ${action('options', { options: { opponents: 15 } })}`}.`;

it('words one remedy for the command and for the page', () => {
  expect(worded(remedy)).toBe('Set --max-verts 990, or use `paddock options --opponents 15`.');
  expect(worded(remedy, pageWording)).toBe(
    'Set “Vertices in a mesh”, or use “Opponents” set to 15 on the Options page.',
  );
});

it("leaves a user's text alone, though it looks like a flag", () => {
  expect(worded(advice`Rename ${'a --force b'}.`, pageWording)).toBe('Rename a --force b.');
});

it('keeps an error whole through JSON', () => {
  const error = new PaddockError('Too many.', { code: 'mesh/too-large', remedy }).within({ file: 'a.mod' });
  const again = new PaddockError(error.problem, JSON.parse(JSON.stringify(error.details)));
  expect(again).toMatchObject({ code: 'mesh/too-large', message: `a.mod: Too many. ${worded(remedy)}` });
});

it('refers only to commands and flags that exist', async () => {
  const below = (command, name) => [
    [name, command],
    ...command.commands.flatMap((each) => below(each, `${name} ${each.name()}`.trim())),
  ];
  const commands = new Map(below(await loadProgram(allCommands), ''));
  const flags = new Set([...commands.values()].flatMap(({ options }) => options.map(({ long }) => long)));
  const source = globSync('src/**/*.ts', { cwd: root })
    .map((file) => readFileSync(join(root, file), 'utf8'))
    .join('');
  const named = (call) =>
    [...source.matchAll(new RegExp(`\\$\\{${call}\\('([^']+)'`, 'g'))].map(([, name]) => name);
  expect(named('action').length).toBeGreaterThan(50);
  expect(named('action').filter((name) => !commands.has(name))).toEqual([]);
  expect(named('option').filter((name) => !flags.has(flagOf(name)))).toEqual([]);
});

it('names in a page only controls that the studio has, for codes that exist', () => {
  const read = (patterns) =>
    globSync(patterns, { cwd: root })
      .map((file) => readFileSync(join(root, file), 'utf8'))
      .join('');
  const [wording, pages] = [read('src/studio/ui/{wording,remedies}.ts'), read('src/studio/**/*.tsx')];
  const controls = [...wording.matchAll(/“([^$”]+)”/g)].map(([, label]) => label);
  expect(controls.length).toBeGreaterThan(20);
  expect(controls.filter((label) => !pages.includes(label))).toEqual([]);
  const core = read(['src/**/*.ts', '!src/studio/**']);
  expect(Object.keys(PAGE_REMEDIES).filter((code) => !core.includes(`'${code}'`))).toEqual([]);

  expect(
    remedyForPage('physics/stalls', advice`Change ${field('power_max')}. ${action('check')} names it.`),
  ).toBe("Change “Peak power”. The editor's Check panel names it.");
  expect(remedyForPage('a/b', advice`Use ${action('convert', { options: { loop: true } })}.`)).toBe(
    'Use the command `paddock convert --loop`.',
  );
});
