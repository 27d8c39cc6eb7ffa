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

interface Target {
  folder: string;
  /** With `*` for each file's name. */
  pattern?: string;
}

/** Where a batch goes; nothing when `output` is the name of one file. */
async function batchTarget(output: string, { to }: BatchOptions): Promise<Target | undefined> {
  if (basename(output).includes('*')) return { folder: dirname(output), pattern: basename(output) };
  const isFolder =
    to !== undefined || /[\\/]$/.test(output) || !extensionOf(output) || (await kindOf(output)) === 'folder';
  return isFolder ? { folder: output, pattern: to && `*.${to.replace(/^\*?\./, '')}` } : undefined;
}

function outputName(input: Input, pattern: string | undefined, options: ConvertOptions): string | undefined {
  const format = formatOf(input, options);
  const usual = format ? editableName(input.name, format) : gameName(input.name);
  if (!pattern) return usual;
  // map.stp.png becomes map.stp, not map.stp.stp.
  if (usual && pattern.toLowerCase() === `*${extensionOf(usual)}` && !format) return usual;
  return pattern.replace('*', () => stemOf(input.name));
}

const keyOf = (path: string) => resolve(path).toLowerCase();

async function convertOne(
  source: string,
  input: Input,
  path: string,
  options: ConvertOptions,
  reporter: Reporter,
) {
  const files = await convertFile(input, basename(path), options, reporter);
  const outputs = files.map(({ name }) => join(dirname(path), name));
  for (const [index, output] of outputs.entries()) {
    // A texture that comes with a mesh may replace one that was made from something else.
    const isEdit =
      keyOf(output) === keyOf(source) ||
      (index > 0 && extensionOf(path) !== '.tex' && extensionOf(output) === '.tex');
    await saveFile(output, files[index].bytes, reporter, { isEdit });
  }
  return { input: source, outputs };
}

/** Gives each file of a batch its output path, or nothing if it is to be skipped. No path is used twice. */
function outputPlanner(sources: readonly Source[], { folder, pattern }: Target, options: ConvertOptions) {
  const inputs = new Set(sources.map(({ path }) => keyOf(path)));
  const outputs = new Set<string>();
  return ({ path: source, relative, isNamed }: Source, input: Input): string | undefined => {
    const name = outputName(input, pattern, options) ?? input.name;
    const place = (file: string) => join(folder, dirname(relative), file);
    const suits = convertibleTo(input, options).includes(extensionOf(name));
    if (!isNamed && (!suits || keyOf(place(name)) === keyOf(source))) return undefined;
    // Two inputs may share a stem, as car.tex and car.cvs do.
    const path = place(outputs.has(keyOf(place(name))) ? input.name + extensionOf(name) : name);
    if (suits && (outputs.has(keyOf(path)) || inputs.has(keyOf(path)))) {
      throw new PaddockError(`This would replace ${path}, which is part of the same run.`, {
        file: source,
        remedy: 'Convert into another folder.',
      });
    }
    outputs.add(keyOf(path));
    return path;
  };
}

async function convertBatch(
  sources: readonly Source[],
  target: Target,
  options: ConvertOptions,
  reporter: Reporter,
) {
  const result: BatchResult = { converted: [], skipped: [], failed: [] };
  const outputFor = outputPlanner(sources, target, options);
  for (const source of sources) {
    try {
      const input = await readInput(source.path);
      const path = outputFor(source, input);
      if (path === undefined) result.skipped.push(source.path);
      else
        result.converted.push(
          await convertOne(source.path, input, path, options, reportingOn(input.name, reporter)),
        );
    } catch (error) {
      if (!(error instanceof PaddockError)) throw error;
      result.failed.push({ input: source.path, error: error.message });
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
  const converted = await convertOne(path, await readInput(path), output, options, reporter);
  return { converted: [converted], skipped: [], failed: [] };
}
