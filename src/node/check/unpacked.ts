import { basename, join, resolve } from 'node:path';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, baseName, sameName } from '../../base/files.ts';
import { parseJson } from '../../base/jsonc.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formerName } from '../../check/car.ts';
import { archiveFormat } from '../../formats/viper/archive.ts';
import { folderChangeFor } from '../../jobs/fix-folder.ts';
import { packFolder } from '../../jobs/pack.ts';
import type { Folder } from '../../jobs/unpacked/folder.ts';
import { MANIFEST_FILE, type Manifest } from '../../jobs/unpacked/manifest.ts';
import { openFolder } from '../folder.ts';
import { backUp, saveFile } from '../save.ts';
import { removeFile } from '../write.ts';

/** Packing has validated the manifest by now. The old tools' folders have none. */
async function sourceOf(folder: Folder): Promise<string | undefined> {
  if (!folder.names.some((name) => sameName(name, MANIFEST_FILE))) return undefined;
  return baseName((parseJson((await folder.open(MANIFEST_FILE)).bytes) as Manifest).source);
}

/** The archive that `pack` would make. It has no name yet, so a car gets the one that its members call for. */
export async function packedInMemory(path: string): Promise<NamedFile> {
  const folder = await openFolder(path);
  const { bytes } = await packFolder(folder, '');
  const source = (await sourceOf(folder)) ?? basename(resolve(path));
  const car = archiveFormat.detect(bytes, source) && formerName('', archiveFormat.read(bytes).members);
  return { name: join(path, car ? `${car}.car` : source), bytes };
}

/** Changes a folder so that it packs to `bytes`. Every file that is replaced or removed is backed up. */
export async function saveInFolder(path: string, bytes: Uint8Array, reporter: Reporter): Promise<void> {
  const folder = await openFolder(path);
  const source = await sourceOf(folder);
  if (source === undefined) {
    throw new PaddockError('Paddock did not unpack this folder, so it is not repaired.', {
      code: 'fix/not-unpacked',
      file: path,
      remedy: 'Pack it, and fix the archive.',
    });
  }
  const { write, remove } = await folderChangeFor(folder, { name: source, bytes });
  for (const file of write) await saveFile(join(path, file.name), file.bytes, reporter);
  for (const name of remove) {
    await backUp(join(path, name), reporter);
    await removeFile(join(path, name));
  }
}
