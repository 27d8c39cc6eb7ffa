import { basename, resolve } from 'node:path';
import { extensionOf, sameName } from '../base/files.ts';
import { carTarget } from '../car/name.ts';
import type { RenameOptions } from '../car/rename.ts';
import { saveFile } from '../node/save.ts';
import { terminal } from './terminal.ts';

async function save(file: string, output: string, bytes: Uint8Array): Promise<string> {
  await saveFile(output, bytes, terminal, { isEdit: sameName(resolve(output), resolve(file)) });
  return output;
}

/** Saves the car `bytes`, which came from `file`, under the name that `output` gives it. Gives the path. */
export async function saveRenamedCar(
  file: string,
  bytes: Uint8Array,
  output: string,
  options?: RenameOptions,
): Promise<string> {
  const { renameCarFile } = await import('../car/rename.ts');
  const { path, name } = carTarget(output);
  return save(file, path, renameCarFile({ name: basename(file), bytes }, name, options, terminal));
}

/** Saves over `file`, with a backup, or to `output`. A car that gets another name there is renamed inside as well. */
export function saveEditedCar(file: string, bytes: Uint8Array, output = file): Promise<string> {
  const isCar = [file, output].some((path) => extensionOf(path) === '.car');
  const isRenamed = isCar && !sameName(basename(output), basename(file));
  return isRenamed ? saveRenamedCar(file, bytes, output) : save(file, output, bytes);
}
