// What the `pod` commands share.
import { dirname, resolve } from 'node:path';
import { PaddockError, within } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { ReadOptions, Summary, WritableFormat } from '../formats/format.ts';
import type { Edition } from '../formats/pod/edition.ts';
import { CIRCUIT_LIST, circuitListFormat } from '../formats/pod/lists.ts';
import { POD_SCRIPTS } from '../base/file-names.ts';
import { findInAnyCase, kindOf, readBytes } from '../node/files.ts';
import { saveFile } from '../node/save.ts';
import type { Command, Result } from './command.ts';
import { withEditionOption } from './edition.ts';
import { fileAt } from './files.ts';
import { summaryText } from './summary.ts';
import { terminal } from './terminal.ts';

export interface PodOptions extends ReadOptions {
  output?: string;
}

/** A subcommand that only reads. */
export function reading(parent: Command, name: string, description: string): Command {
  return withEditionOption(parent.command(name).description(description));
}

export function editing(parent: Command, name: string, description: string): Command {
  return reading(parent, name, description).option(
    '-o, --output <file>',
    'write a copy, and leave the file as it is',
  );
}

export const summaryResult = (summary: Summary) => ({ json: summary, text: summaryText(summary) });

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

/** Saves over the file, which can be undone or has a backup, or to `--output`. */
export async function saveEdit<T>(
  { name: path, bytes: was }: NamedFile,
  format: WritableFormat<T>,
  value: T,
  { output = path }: PodOptions,
  { text, json }: { text: string; json: object },
): Promise<Result> {
  const bytes = within({ file: path }, () => format.write(value));
  await saveFile(output, bytes, terminal, { editOf: { path, bytes: was } });
  return { json: { file: output, ...json }, text: [text, `Wrote ${output}.`] };
}
