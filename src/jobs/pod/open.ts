import { PaddockError, within } from '../../base/error.ts';
import type { NamedFile } from '../../base/files.ts';
import { type Format, type ReadOptions, readNamed } from '../../formats/format.ts';
import { detectFormat } from '../../formats/registry.ts';

/** The value of a file that must be of `format`. */
export function openAs<T>(format: Format<T>, file: NamedFile, options?: ReadOptions): T {
  const found = detectFormat(file) ?? format;
  if (found !== format)
    throw new PaddockError(`This is a ${found.name}, not a ${format.name}.`, {
      code: 'file/wrong-format',
      file: file.name,
    });
  return within({ file: file.name }, () => readNamed(format, file, options));
}
