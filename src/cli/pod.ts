// What the `pod` commands share.
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { PaddockError, within } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { ReadOptions, Summary, WritableFormat } from '../formats/format.ts';
import type { Edition } from '../formats/pod/edition.ts';
import { CIRCUIT_LIST, circuitListFormat } from '../formats/pod/lists.ts';
import { POD_SCRIPTS } from '../base/file-names.ts';
import { findInAnyCase, kindOf, readBytes } from '../node/files.ts';
import { saveFile } from '../node/save.ts';
import { withEditionOption } from './edition.ts';
import { summaryText } from './summary.ts';
import { print, printJson, terminal } from './terminal.ts';

export interface PodOptions extends ReadOptions {
  output?: string;
  json?: boolean;
}

/** A subcommand that only reads. */
export function reading(parent: Command, name: string, description: string): Command {
  return withEditionOption(parent.command(name).description(description)).option(
    '--json',
    'print the result as JSON',
  );
}

export function editing(parent: Command, name: string, description: string): Command {
  return reading(parent, name, description).option(
    '-o, --output <file>',
    'write a copy, and leave the file as it is',
  );
}

export function show(summary: Summary, { json }: PodOptions): void {
  if (json) printJson(summary);
  else print(summaryText(summary));
}

/** Its name is the path as typed, to save it back to. */
export async function fileAt(path: string): Promise<NamedFile> {
  return { name: path, bytes: await readBytes(path) };
}

/** The file at `path` or, if that is a folder, the game's list `name` in it. */
export async function listAt(path: string, name: string): Promise<NamedFile> {
  if ((await kindOf(path)) !== 'folder') return fileAt(path);
  const parts = ['Data', ...POD_SCRIPTS.split('/'), name];
  for (const start of parts.keys()) {
    const found = await findInAnyCase(path, parts.slice(start));
    if (found) return fileAt(found);
  }
  throw new PaddockError(`There is no ${parts.join('/')} in this folder.`, {
    code: 'file/missing',
    file: path,
    remedy: 'Give the file itself.',
  });
}

/** The edition of the game whose `Data/Params` folder holds `path`, going by its circuit list. */
export async function editionAround(path: string): Promise<Edition | undefined> {
  const data = dirname(dirname(resolve(path)));
  const list = await findInAnyCase(data, [...POD_SCRIPTS.split('/'), CIRCUIT_LIST]);
  if (!list) return undefined;
  const bytes = await readBytes(list);
  return unlessRefused(() => circuitListFormat.read(bytes).edition);
}

/** Saves over the file, which can be undone or has a backup, or to `--output`. Then says what was done. */
export async function saveEdit<T>(
  { name: path, bytes: was }: NamedFile,
  format: WritableFormat<T>,
  value: T,
  { output = path, json }: PodOptions,
  result: { text: string; facts: object },
): Promise<void> {
  const bytes = within({ file: path }, () => format.write(value));
  await saveFile(output, bytes, terminal, { editOf: { path, bytes: was } });
  if (json) printJson({ file: output, ...result.facts });
  else print(`${result.text}\nWrote ${output}.`);
}
