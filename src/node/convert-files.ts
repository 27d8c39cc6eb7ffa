import { basename, dirname, join } from 'node:path';
import { sameBytes } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { type Input, extensionOf, sameName, stemOf } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { Reporter } from '../base/reporter.ts';
import { type Output } from '../install/file-system.ts';
import { reportingOn } from '../jobs/convert/conversion.ts';
import { type ConvertOptions, convertibleTo } from '../jobs/convert/convert.ts';
import { editableName, gameName } from '../jobs/convert/counterparts.ts';
import { formatOf } from '../jobs/identify.ts';
import { ORIGINAL_FILE } from '../jobs/unpacked/manifest.ts';
import { outputsOf } from './convert-file.ts';
import { kindOf, pathKey, readInput } from './files.ts';
import { dataFolderAround } from './game-target.ts';
import { saveFiles } from './save.ts';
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

/** A file that the user named must convert; one matched by a folder or a wildcard may be skipped. */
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

/** Gives each file of a batch its output path, or nothing if it is to be skipped. No path is used twice. */
function outputPlanner(sources: readonly Source[], { folder, pattern }: Target, options: ConvertOptions) {
  const inputs = new Set(sources.map(({ path }) => pathKey(path)));
  const outputs = new Set<string>();
  return ({ path: source, relative, isNamed }: Source, input: Input): string | undefined => {
    const name = outputName(input, pattern, options) ?? input.name;
    const place = (file: string) => join(folder, dirname(relative), file);
    const suits = convertibleTo(input, options).includes(extensionOf(name));
    if (
      !isNamed &&
      (!suits || sameName(input.name, ORIGINAL_FILE) || pathKey(place(name)) === pathKey(source))
    )
      return undefined;
    // Two inputs may share a stem, as car.tex and car.cvs do.
    const path = place(outputs.has(pathKey(place(name))) ? input.name + extensionOf(name) : name);
    if (suits && (outputs.has(pathKey(path)) || inputs.has(pathKey(path)))) {
      throw new PaddockError(`This would replace ${path}, which is part of the same run.`, {
        code: 'convert/replaces-input',
        file: source,
        remedy: 'Convert into another folder.',
      });
    }
    outputs.add(pathKey(path));
    return path;
  };
}

const pathsOf = (files: readonly Output[]) => files.map(({ path }) => path);

/** A file that comes along with an output, such as a model's texture, and the first input that gave it. */
type Companion = Output & { source: string };

/** Refuses an input that needs other content under a name that an earlier one has taken. */
function expectNoClash(source: string, files: readonly Output[], companions: Map<string, Companion>): void {
  for (const { path, bytes } of files) {
    const earlier = companions.get(pathKey(path));
    if (!earlier || sameBytes(earlier.bytes, bytes)) continue;
    throw new PaddockError(`This and ${earlier.source} each need a different ${basename(path)}.`, {
      code: 'convert/output-clash',
      file: source,
      remedy: 'Rename one of the two pictures, or convert this into another folder.',
    });
  }
}

/** Companions are saved last, and give way to a file that is converted in its own right. */
async function convertBatch(
  sources: readonly Source[],
  target: Target,
  options: ConvertOptions,
  reporter: Reporter,
) {
  const result: BatchResult = { converted: [], skipped: [], failed: [] };
  const outputFor = outputPlanner(sources, target, options);
  const companions = new Map<string, Companion>();
  const saved = new Set<string>();

  // What goes into a game waits until the end, to be one change there.
  const inGames: Output[] = [];
  async function save(file: Output, about: Reporter, source: string): Promise<void> {
    if (await dataFolderAround(file.path)) inGames.push(file);
    else await saveFiles([file], about, { source });
  }

  async function convert(match: Source): Promise<void> {
    const [source, input] = [match.path, await readInput(match.path)];
    const path = outputFor(match, input);
    if (path === undefined) return void result.skipped.push(source);
    const aboutIt = reportingOn(input.name, reporter);
    const files = await outputsOf({ source, input }, path, options, aboutIt);
    const main = files.find((file) => file.path === path);
    const others = files.filter((file) => file !== main && !saved.has(pathKey(file.path)));
    expectNoClash(source, others, companions);
    if (main) {
      await save(main, aboutIt, source);
      saved.add(pathKey(path));
      companions.delete(pathKey(path));
    }
    for (const file of others) companions.set(pathKey(file.path), { ...file, source });
    result.converted.push({ input: source, outputs: pathsOf(main ? [main, ...others] : others) });
  }

  const attempt = (input: string, work: () => Promise<void>) =>
    unlessRefused(work, ({ message }) => result.failed.push({ input, error: message }));
  for (const match of sources) await attempt(match.path, () => convert(match));
  for (const file of companions.values()) await attempt(file.source, () => save(file, reporter, file.source));
  if (inGames.length > 0) await saveFiles(inGames, reporter);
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
      code: 'convert/many-to-one',
      file: output,
      remedy: `Give a folder, or a pattern in quotes such as "out/*${extensionOf(output)}".`,
    });
  }
  const source = sources[0].path;
  const files = await outputsOf({ source, input: await readInput(source) }, output, options, reporter);
  await saveFiles(files, reporter, { source });
  return { converted: [{ input: source, outputs: pathsOf(files) }], skipped: [], failed: [] };
}
