import { basename, join, resolve } from 'node:path';
import { type NamedFile, baseName, sameName } from '../../base/files.ts';
import { parseJson } from '../../base/jsonc.ts';
import { formerName } from '../../check/car.ts';
import { archiveFormat } from '../../formats/viper/archive.ts';
import { packFolder } from '../../jobs/pack.ts';
import type { Folder } from '../../jobs/unpacked/folder.ts';
import { MANIFEST_FILE, type Manifest } from '../../jobs/unpacked/manifest.ts';
import { openFolder } from '../folder.ts';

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
