import { basename, resolve } from 'node:path';
import { extensionOf, sameName } from '../base/files.ts';
import { saveFile } from '../node/save.ts';
import { terminal } from './terminal.ts';

/** Saves over `file`, with a backup, or to `output`. A car that gets another name there is renamed inside as well. */
export async function saveEditedCar(file: string, bytes: Uint8Array, output = file): Promise<string> {
  let saved = bytes;
  if (extensionOf(file) === '.car' && !sameName(basename(output), basename(file))) {
    const [{ carNameFor }, { renameCarFile }] = await Promise.all([
      import('../car/name.ts'),
      import('../car/rename.ts'),
    ]);
    saved = renameCarFile({ name: basename(file), bytes }, carNameFor(output), {}, terminal);
  }
  await saveFile(output, saved, terminal, { isEdit: sameName(resolve(output), resolve(file)) });
  return output;
}
