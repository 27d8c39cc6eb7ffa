import { join, resolve } from 'node:path';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formerName } from '../../check/car.ts';
import { archiveFormat } from '../../formats/viper/archive.ts';
import { folderChangeFor } from '../../jobs/fix-folder.ts';
import { packFolder } from '../../jobs/pack.ts';
import { readOriginal } from '../../jobs/unpacked/original.ts';
import { openFolder } from '../folder.ts';
import { backUp, saveFile } from '../save.ts';
import { removeFile } from '../write.ts';

/** The archive that `pack` would make. It has no name yet, so a car gets the one that its members call for. */
export async function packedInMemory(path: string): Promise<NamedFile> {
  const folder = await openFolder(path);
  const { bytes } = await packFolder(folder, '');
  const source = baseName((await readOriginal(folder))?.name ?? resolve(path));
  const car = archiveFormat.detect(bytes, source) && formerName('', archiveFormat.read(bytes).members);
  return { name: join(path, car ? `${car}.car` : source), bytes };
}

/** Changes a folder so that it packs to `bytes`. Every file that is replaced or removed is backed up. */
export async function saveInFolder(path: string, bytes: Uint8Array, reporter: Reporter): Promise<void> {
  const folder = await openFolder(path);
  const original = await readOriginal(folder);
  if (!original) {
    throw new PaddockError('Paddock did not unpack this folder, so it is not repaired.', {
      code: 'fix/not-unpacked',
      file: path,
      remedy: 'Pack it, and fix the archive.',
    });
  }
  const { write, remove } = await folderChangeFor(folder, { name: baseName(original.name), bytes });
  for (const file of write) await saveFile(join(path, file.name), file.bytes, reporter);
  for (const name of remove) {
    await backUp(join(path, name), reporter);
    await removeFile(join(path, name));
  }
}
