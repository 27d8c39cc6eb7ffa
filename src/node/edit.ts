import { basename } from 'node:path';
import { type Input, extensionOf, sameName } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { carTarget } from '../car/name.ts';
import { bytesUnderName } from '../jobs/save-as.ts';
import { readInput } from './files.ts';
import { saveFile } from './save.ts';

/**
 * Reads the file at `source`, and saves what `edit` makes of it: in its place, or at `output` in the form that
 * that name calls for. Gives the result of `edit`, and the path.
 */
export async function editFile<T extends { bytes: Uint8Array }>(
  source: string,
  output = source,
  reporter: Reporter,
  edit: (input: Input) => T | Promise<T>,
): Promise<T & { path: string }> {
  const input = await readInput(source);
  const isRenamed = !sameName(basename(output), input.name);
  const path = isRenamed && extensionOf(source) === '.car' ? carTarget(output).path : output;
  const result = await edit(input);
  const bytes = isRenamed
    ? bytesUnderName({ ...input, bytes: result.bytes }, basename(path), reporter)
    : result.bytes;
  await saveFile(path, bytes, reporter, { editOf: { path: source, bytes: input.bytes } });
  return { ...result, path };
}
