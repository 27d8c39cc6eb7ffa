// Thumbnails and checks, made in the background and kept until their file changes.
import { dirname } from 'pathe';
import type { NamedFile } from '../../base/files.ts';
import type { CheckOptions } from '../../check/examination.ts';
import type { Finding } from '../../check/finding.ts';
import type { ModIndex } from '../../check/mod-index.ts';
import { askServer, hasViper } from '../shell/server.ts';
import { visits } from '../shell/visits.ts';
import { connect } from '../work/connect.ts';
import { entries } from './entries.ts';
import type { Entry } from './entry.ts';
import { isArchive, isPack, isProject } from './kinds.ts';
import type analysisWorker from './analysis.worker.ts';

/** For work that the user is waiting for, which must not queue behind the thumbnails. */
export const analyser = connect<typeof analysisWorker>('analysis');
const background = connect<typeof analysisWorker>('analysis');
/** Building a project takes seconds, which the other thumbnails need not wait for. */
const builder = connect<typeof analysisWorker>('analysis');

/** As `paddock check` would judge a file for this game, or for the strictest build where there is none. */
export async function checkOptions(): Promise<CheckOptions> {
  if (!hasViper) return {};
  const { engine, sharedMembers } = await askServer('checkOptions', undefined);
  return { engine, sharedMembers: sharedMembers && new Set(sharedMembers) };
}

/** The last job given to each worker. */
const queues = new Map<object, Promise<unknown>>();

interface Job<T> {
  revision: number;
  result: Promise<T>;
  /** The signal of the latest caller. */
  signal?: AbortSignal;
}

/**
 * One file at a time, so that a large folder is never in memory at once.
 * A job that is no longer wanted when its turn comes is passed over, so what is on show comes first.
 */
function inBackground<T>(work: (file: NamedFile) => Promise<T>, worker = background) {
  const known = new WeakMap<Entry, Job<T>>();
  return (entry: Entry, signal?: AbortSignal): Promise<T> => {
    const [revision, earlier] = [entry.revision.peek(), known.get(entry)];
    if (earlier?.revision === revision) return Object.assign(earlier, { signal }).result;
    const result = (queues.get(worker) ?? Promise.resolve()).then(async () => {
      job.signal?.throwIfAborted();
      return work(await entry.read());
    });
    const job: Job<T> = { revision, result, signal };
    queues.set(
      worker,
      result.catch(() => known.get(entry) === job && known.delete(entry)),
    );
    known.set(entry, job);
    return result;
  };
}

/** The folders of the projects that have been built. */
const homes = new Set<string>();

const contentsOf = inBackground(async (file) => {
  if (isProject(file)) homes.add(dirname(file.name));
  return builder.contents(file, await checkOptions());
}, builder);

/** The listing of the folder has only the projects, and not the pictures and models that they name. */
async function followNamedFiles(): Promise<void> {
  for (const home of homes) {
    if (!(await builder.hasChanged(home))) continue;
    for (const entry of entries.peek())
      if (isProject(entry) && dirname(entry.name) === home) entry.revision.value++;
  }
}
visits.subscribe(() => void followNamedFiles());

const ownThumbnailOf = inBackground((file) => background.thumbnail(file));
const ownFindingsOf = inBackground(async (file) => background.check(file, await checkOptions()));
const holdsMods = (entry: Entry) => isPack(entry) || isProject(entry);

export const thumbnailOf = async (entry: Entry, signal: AbortSignal) =>
  holdsMods(entry) ? (await contentsOf(entry, signal)).png : ownThumbnailOf(entry, signal);
export const findingsOf = async (entry: Entry, signal: AbortSignal) =>
  holdsMods(entry) ? (await contentsOf(entry, signal)).findings : ownFindingsOf(entry, signal);

const modIndexOf = inBackground((file) => background.modIndex(file));

/** One that cannot be read is left out, and has a badge of its own. */
export async function modIndexesOf(archives: readonly Entry[]): Promise<ModIndex[]> {
  const modIndexes = await Promise.all(archives.map((each) => modIndexOf(each).catch(() => undefined)));
  return modIndexes.filter((modIndex) => modIndex !== undefined);
}

/** The last check of each folder's archives together, and the state that they were in. */
const together = new Map<string, { state: string; findings: Promise<Finding[]> }>();

/** What goes wrong with a file only in a race with the others in its folder. */
export async function clashesOf(entry: Entry): Promise<Finding[]> {
  const folder = dirname(entry.id);
  const archives = entries.peek().filter((each) => isArchive(each) && dirname(each.id) === folder);
  if (entry.origin === 'example' || archives.length < 2 || !isArchive(entry)) return [];
  const state = archives.map(({ id, revision }) => `${id} ${revision.peek()}`).join();
  const earlier = together.get(folder);
  const findings =
    earlier?.state === state ? earlier.findings : modIndexesOf(archives).then(background.checkAcrossMods);
  together.set(folder, { state, findings });
  return (await findings).filter(({ file }) => file === entry.name);
}
