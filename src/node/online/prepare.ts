// Getting what `--online` and `--at` ask for to where a job will find it.
import { dirname, join } from 'node:path';
import { type Input, type NamedFile, type ReadBeside, baseName, inputAmong } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import type { Degrees } from '../../track/centreline/drawing.ts';
import { placeFolderOf } from '../../track/place/saved-place.ts';
import type { LoopOptions } from '../../track/project/schema.ts';
import { kindOf, readBytes, readInput } from '../files.ts';
import { saveFile } from '../save.ts';
import { type Servers, fetchCircuitsAt, fetchPlace } from './fetch-place.ts';

export interface OnlineOptions extends Servers {
  /** The circuit to look for, in place of an input. */
  at?: Degrees;
}

/** Saves beside the input at `path` what it lacks. With `at`, the input itself is fetched to that path first. */
export async function savePlace(
  path: string,
  options: LoopOptions,
  { at, ...servers }: OnlineOptions,
  reporter: Reporter,
): Promise<void> {
  if (at) {
    const saved = (await kindOf(path)) ? await readBytes(path) : undefined;
    const circuits = await fetchCircuitsAt(at, saved, servers, reporter);
    if (circuits !== saved) {
      await saveFile(path, circuits, reporter);
      reporter.note(`Saved the circuit's map as ${path}. Build from that file to work offline.`, {
        code: 'online/circuit-saved',
      });
    }
  }
  for await (const { name, bytes } of fetchPlace(await readInput(path), options, servers, reporter))
    await saveFile(join(dirname(path), name), bytes, reporter);
}

/** An input that seems to have beside it what it lacked, for a job that makes its own copies. */
export async function withFetchedPlace(
  from: Input | Degrees,
  options: LoopOptions,
  servers: Servers,
  reporter: Reporter,
): Promise<Input> {
  const input = Array.isArray(from)
    ? inputAmong({
        name: 'circuit.osm.json',
        bytes: await fetchCircuitsAt(from, undefined, servers, reporter),
      })
    : from;
  const files: NamedFile[] = [];
  for await (const file of fetchPlace(input, options, servers, reporter)) files.push(file);
  const beside: ReadBeside = async (path) =>
    files.find(({ name }) => name === path)?.bytes ?? input.beside(path);
  beside.list = async (folder) => {
    const onDisk = await input.beside.list?.(folder);
    return folder === placeFolderOf(input.name)
      ? [...new Set([...(onDisk ?? []), ...files.map(({ name }) => baseName(name))])]
      : onDisk;
  };
  return { ...input, beside };
}
