import { join } from 'node:path';
import type { NamedFile } from '../../base/files.ts';
import {
  type Checked,
  type FileCheckOptions,
  checkOne,
  isGameFile,
  notOpened,
  together,
} from '../../jobs/check-files.ts';
import type { Target } from '../check/targets.ts';
import { readBytes } from '../files.ts';

async function filesOf({ kind, path }: Target): Promise<NamedFile[]> {
  if (kind === 'unpacked') return [await (await import('../check/unpacked.ts')).packedInMemory(path)];
  const file = { name: path, bytes: await readBytes(path) };
  if (kind !== 'pack') return kind === 'named' || isGameFile(file) ? [file] : [];
  const { openPack } = await import('../../install/packs/open.ts');
  return (await openPack(file))
    .filter(isGameFile)
    .map(({ name, bytes }) => ({ name: join(path, name), bytes }));
}

/** Reads and checks one target, and keeps none of its bytes. */
export default async function checkTarget({
  target,
  options,
}: {
  target: Target;
  options: FileCheckOptions;
}): Promise<Checked> {
  try {
    return together((await filesOf(target)).map((file) => checkOne(file, options)));
  } catch (error) {
    return notOpened(target.path, error);
  }
}
