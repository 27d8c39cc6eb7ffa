import { readFileSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { allCommands } from '../src/cli/command-table.ts';

it('has a row in the benchmark for every command', () => {
  const folder = new URL('../bench/jobs/', import.meta.url);
  const jobs = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), 'utf8'));
  const words = jobs.join().replaceAll("', '", ' ');
  expect(Object.keys(allCommands).filter((command) => !new RegExp(`'${command}[ ']`).test(words))).toEqual(
    [],
  );
});
