import { basename } from 'node:path';
import { PaddockError } from '../base/error.ts';
import { type Input, extensionOf, sameName } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { carTarget } from '../car/name.ts';
import { bytesUnderName } from '../jobs/save-as.ts';
import { readInput } from './files.ts';
import { saveFile } from './save.ts';

const MOST_ATTEMPTS = 10;

/**
 * Reads the file at `source`, and saves what `edit` makes of it: in its place, or at `output` in the form that
 * that name calls for. Gives the result of `edit`, and the path. Of several edits at once, none is lost.
 */
export async function editFile<T extends { bytes: Uint8Array }>(
  source: string,
  output = source,
  reporter: Reporter,
  edit: (input: Input) => T | Promise<T>,
): Promise<T & { path: string }> {
  const isRenamed = !sameName(basename(output), basename(source));
  const path = isRenamed && extensionOf(source) === '.car' ? carTarget(output).path : output;
  for (let attempt = 1; ; attempt++) {
    const input = await readInput(source);
    const result = await edit(input);
    const edited = { name: input.name, bytes: result.bytes };
    const bytes = isRenamed ? bytesUnderName(edited, basename(path), reporter) : edited.bytes;
    try {
      await saveFile(path, bytes, reporter, { editOf: { path: source, bytes: input.bytes } });
      return { ...result, path };
    } catch (error) {
      const isStale = error instanceof PaddockError && error.code === 'file/changed-meanwhile';
      if (!isStale || attempt === MOST_ATTEMPTS) throw error;
      reporter.step(`${input.name} has changed meanwhile, so the edit is made again`);
    }
  }
}
