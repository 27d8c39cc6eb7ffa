import { expect, it } from 'vitest';
import { readAssignments } from '../../src/base/assignments.ts';
import { safeName } from '../../src/base/files.ts';

it.each([
  ['Read me é.txt', 'Read me é.txt'],
  ['../a\\b:c\n.txt', '__a_b_c_.txt'],
  ['notes. .', 'notes_'],
  ['Aux.txt', '_Aux.txt'],
  ['', '_'],
  [`${'a'.repeat(300)}.txt`, `${'a'.repeat(96)}.txt`],
])('makes %j a safe name', (name, safe) => expect(safeName(name)).toBe(safe));

it('reads assignments however the shell has split them', () => {
  expect(readAssignments(['mass=1250', 'kg', 'grip[1]', '=', '1,5', 'title=My  Car'])).toEqual([
    ['mass', '1250 kg'],
    ['grip[1]', '1,5'],
    ['title', 'My  Car'],
  ]);
});

it.each(['mass', 'mass=', 'mass= power=3'])('names what has no value in %s', (line) =>
  expect(() => readAssignments(line.split(' '))).toThrow('"mass" has no value.'),
);
