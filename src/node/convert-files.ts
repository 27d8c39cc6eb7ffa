import { basename, dirname, join, resolve } from 'node:path';
import { PaddockError } from '../base/error.ts';
import { type Input, extensionOf, stemOf } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { reportingOn } from '../jobs/convert/conversion.ts';
import { type ConvertOptions, convertFile, convertibleTo } from '../jobs/convert/convert.ts';
import { editableName, gameName } from '../jobs/convert/counterparts.ts';
import { formatOf } from '../jobs/identify.ts';
import { kindOf, readInput } from './files.ts';
import { saveFile } from './save.ts';
import { type Match, filesMatching, hasWildcard } from './wildcards.ts';

export interface BatchOptions extends ConvertOptions {
  /** The extension of the files to make in a folder. When absent, each gets its usual counterpart. */
  to?: string;
}

export interface BatchResult {
  converted: { input: string; outputs: string[] }[];
  /** Files of a folder or a wildcard that are not of a kind to convert. */
  skipped: string[];
  failed: { input: string; error: string }[];
}

/** A file that was named outright must convert; one that was only swept up may be skipped. */
type Source = Match & { isNamed: boolean };

async function sourcesOf(patterns: readonly string[]): Promise<Source[]> {
  const lists = patterns.map(async (path) => {
    const kind = await kindOf(path);
    const isNamed = kind === 'file' || (kind === undefined && !hasWildcard(path));
    const matches = isNamed ? [{ path, relative: basename(path) }] : await filesMatching(path);
    return matches.map((match) => ({ ...match, isNamed }));
  });
  return (await Promise.all(lists)).flat();
}

/** Where a batch goes, with `*` for each file's name; nothing when `output` is the name of one file. */
async function batchTarget(output: string, { to }: BatchOptions) {
  if (basename(output).includes('*')) return { folder: dirname(output), pattern: basename(output) };
  const isFolder =
    to !== undefined || /[\\/]$/.test(output) || !extensionOf(output) || (await kindOf(output)) === 'folder';
  return isFolder ? { folder: output, pattern: to && `*.${to.replace(/^\*?\./, '')}` } : undefined;
}

function outputName(input: Input, pattern: string | undefined, options: ConvertOptions): string | undefined {
  const format = formatOf(input, options);
  const usual = format ? editableName(input.name, format) : gameName(input.name);
  if (!pattern) return usual;
  // The usual name is the one that converts back: map.stp.png for map.stp, and the reverse.
  if (usual && pattern.toLowerCase() === `*${extensionOf(usual)}` && !format) return usual;
  return pattern.replace('*', () => stemOf(input.name));
}

const keyOf = (path: string) => resolve(path).toLowerCase();

async function convertOne(
  input: Input,
  path: string,
  options: ConvertOptions,
  reporter: Reporter,
  isEdit: boolean,
) {
  const files = await convertFile(input, basename(path), options, reporter);
  const paths = files.map(({ name }) => join(dirname(path), name));
  for (const [index, { bytes }] of files.entries()) await saveFile(paths[index], bytes, reporter, { isEdit });
  return paths;
}

async function convertBatch(
  sources: readonly Source[],
  { folder, pattern }: { folder: string; pattern?: string },
  options: ConvertOptions,
  reporter: Reporter,
): Promise<BatchResult> {
  const result: BatchResult = { converted: [], skipped: [], failed: [] };
  const inputs = new Set(sources.map(({ path }) => keyOf(path)));
  const outputs = new Set<string>();
  for (const { path: source, relative, isNamed } of sources) {
    try {
      const input = await readInput(source);
      const name = outputName(input, pattern, options);
      const possible = convertibleTo(input, options);
      const isWanted = name !== undefined && possible.includes(extensionOf(name));
      if (!isWanted && !isNamed) {
        result.skipped.push(source);
        continue;
      }
      const place = (file: string) => join(folder, dirname(relative), file);
      let path = place(name ?? input.name);
      // Two inputs may share a stem, as car.tex and car.cvs do.
      if (outputs.has(keyOf(path))) path = place(input.name + extensionOf(path));
      if (keyOf(path) === keyOf(source) && !isNamed) {
        result.skipped.push(source);
        continue;
      }
      if (outputs.has(keyOf(path)) || inputs.has(keyOf(path))) {
        throw new PaddockError(`This would replace ${path}, which is part of the same run.`, {
          file: source,
          remedy: 'Convert into another folder.',
        });
      }
      outputs.add(keyOf(path));
      const written = await convertOne(input, path, options, reportingOn(input.name, reporter), false);
      result.converted.push({ input: source, outputs: written });
    } catch (error) {
      if (!(error instanceof PaddockError)) throw error;
      result.failed.push({ input: source, error: error.message });
    }
  }
  return result;
}

/** Converts one file to another, or files, folders and wildcards into a folder. One failure does not stop a batch. */
export async function convertFiles(
  patterns: readonly string[],
  output: string,
  options: BatchOptions,
  reporter: Reporter,
): Promise<BatchResult> {
  const sources = await sourcesOf(patterns);
  const target = await batchTarget(output, options);
  if (target) return convertBatch(sources, target, options, reporter);
  if (sources.length > 1) {
    throw new PaddockError(`${sources.length} files cannot become this one.`, {
      file: output,
      remedy: `Give a folder, or a pattern in quotes such as "out/*${extensionOf(output)}".`,
    });
  }
  const [{ path }] = sources;
  const outputs = await convertOne(
    await readInput(path),
    output,
    options,
    reporter,
    keyOf(path) === keyOf(output),
  );
  return { converted: [{ input: path, outputs }], skipped: [], failed: [] };
}
