import { basename, dirname, join } from 'node:path';
import { type Input, type NamedFile, extensionOf } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { Reporter } from '../base/reporter.ts';
import { readNamed } from '../formats/format.ts';
import { detectFormat } from '../formats/registry.ts';
import { groundFormat } from '../formats/viper/ground.ts';
import type { Output } from '../install/file-system.ts';
import { type ConvertOptions, convertFile } from '../jobs/convert/convert.ts';
import { formatOf } from '../jobs/identify.ts';
import { kindOf, pathKey, readBytes } from './files.ts';
import { isLastBuild } from './save.ts';

/** The game file at `path`, if it has settings that a picture, sound or model cannot hold and that would be lost. */
async function settingsAt(path: string): Promise<NamedFile | undefined> {
  if ((await kindOf(path)) !== 'file') return undefined;
  const file = { name: basename(path), bytes: await readBytes(path) };
  const format = detectFormat(file);
  if (!format?.extensions.includes(extensionOf(path)) || format === groundFormat) return undefined;
  const isReadable = unlessRefused(() => readNamed(format, file)) !== undefined;
  return isReadable && !(await isLastBuild(path, file.bytes)) ? file : undefined;
}

/** What the file `input`, read from `source`, gives when it is converted to `path`. Nothing is saved yet. */
export async function outputsOf(
  { source, input }: { source: string; input: Input },
  path: string,
  options: ConvertOptions,
  reporter: Reporter,
): Promise<Output[]> {
  const hasSettings = options.like ?? formatOf(input, options) ?? extensionOf(input.name) === '.json';
  const replaces = hasSettings ? undefined : await settingsAt(path);
  if (replaces)
    reporter.note(`The settings of the old ${replaces.name} are kept; delete it to start afresh.`, {
      code: 'convert/settings-kept',
    });

  const files = await convertFile(input, basename(path), { ...options, replaces }, reporter);
  return files.map(({ name, bytes }) => {
    const output = join(dirname(path), name);
    const old = [{ path: source, ...input }, replaces && { path, ...replaces }];
    return {
      path: output,
      bytes,
      was: old.find((file) => file && pathKey(file.path) === pathKey(output))?.bytes,
    };
  });
}
