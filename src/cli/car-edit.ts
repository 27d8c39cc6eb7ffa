import { basename } from 'node:path';
import { extensionOf, sameName } from '../base/files.ts';
import { carTarget } from '../car/name.ts';
import type { RenameOptions } from '../car/rename.ts';
import { bytesUnderName } from '../jobs/save-as.ts';
import { type Output, saveFile } from '../node/save.ts';
import { terminal } from './terminal.ts';

async function save(editOf: Output, output: string, bytes: Uint8Array): Promise<string> {
  await saveFile(output, bytes, terminal, { editOf });
  return output;
}

/** Saves the car `bytes`, which came from `file`, under the name that `output` gives it. Gives the path. */
export async function saveRenamedCar(
  file: Output,
  bytes: Uint8Array,
  output: string,
  options?: RenameOptions,
): Promise<string> {
  const { renameCarFile } = await import('../car/rename.ts');
  const { path, name } = carTarget(output);
  return save(file, path, renameCarFile({ name: basename(file.path), bytes }, name, options, terminal));
}

/** Saves over `file`, with a backup, or to `output`. A car that gets another name there is renamed inside as well. */
export async function saveEditedCar(file: Output, bytes: Uint8Array, output = file.path): Promise<string> {
  const isCar = [file.path, output].some((path) => extensionOf(path) === '.car');
  const isRenamed = isCar && !sameName(basename(output), basename(file.path));
  if (isRenamed) return saveRenamedCar(file, bytes, output);
  if (isCar) return save(file, output, bytes);
  return save(file, output, bytesUnderName({ name: basename(file.path), bytes }, basename(output), terminal));
}
