import { PaddockError } from '../base/error.ts';
import { type NamedFile, baseName, extensionOf } from '../base/files.ts';
import { aviFormat } from './common/avi.ts';
import { peFormat } from './common/pe.ts';
import type { Format } from './format.ts';
import { podFormats } from './pod/index.ts';
import { viperFormats } from './viper/index.ts';

/** Every format that Paddock knows, in the order in which they are tried. */
export const formats: readonly Format[] = [...viperFormats, peFormat, aviFormat, ...podFormats];

/** A file's format, by its content or else by its name. */
export function detectFormat({ name, bytes }: NamedFile): Format | undefined {
  return (
    formats.find((format) => format.detect(bytes, name)) ??
    formats.find(({ fileName }) => fileName?.test(baseName(name)))
  );
}

/** The formats that a file's name suggests. Not every `.bin` or `.txt` is a game's. */
export function formatsNamedBy(name: string): Format[] {
  return formats.filter(
    ({ fileName, extensions }) => fileName?.test(baseName(name)) ?? extensions.includes(extensionOf(name)),
  );
}

/** The format with an id such as `viper/texture`. */
export function formatById(id: string): Format {
  const format = formats.find((each) => each.id === id);
  if (format) return format;
  throw new PaddockError(`Paddock knows no format "${id}".`, {
    code: 'format/unknown',
    remedy: `It knows ${formats.map((each) => each.id).join(', ')}.`,
  });
}
