// What each thread does. All take their next target from one counter, so none waits for another.
import { join } from 'node:path';
import type { NamedFile } from '../../base/files.ts';
import {
  type Checked,
  type FileCheckOptions,
  checkOne,
  isGameFile,
  mayBeGameFile,
  notOpened,
  mergeChecked,
} from '../../jobs/check-files.ts';
import { readBytes } from '../files.ts';
import type { Target } from './targets.ts';

export interface SharedWork {
  targets: readonly Target[];
  options: FileCheckOptions;
  /** How many targets have been taken, in memory that the threads share. */
  taken: Int32Array;
}

export interface Result {
  index: number;
  checked: Checked;
}

/** The files that a target stands for. */
export async function filesOf({ kind, path }: Target): Promise<NamedFile[]> {
  if (kind === 'unpacked') return [await (await import('./unpacked.ts')).packedInMemory(path)];
  const file = { name: path, bytes: await readBytes(path) };
  if (kind !== 'pack') return kind === 'named' || isGameFile(file) ? [file] : [];
  const { openPack } = await import('../../packs/open.ts');
  return (await openPack(file, (entries) => entries.filter(({ name }) => mayBeGameFile(name))))
    .filter(isGameFile)
    .map(({ name, bytes }) => ({ name: join(path, name), bytes }));
}

/** Checks targets until none is left, and keeps none of their bytes. */
export async function checkShare(
  { targets, options, taken }: SharedWork,
  onResult: (result: Result) => void,
): Promise<void> {
  for (let index; (index = Atomics.add(taken, 0, 1)) < targets.length;) {
    const checked = await filesOf(targets[index]).then(
      (files) => mergeChecked(files.map((file) => checkOne(file, options))),
      (error: unknown) => notOpened(targets[index].path, error),
    );
    onResult({ index, checked });
  }
}
