// Thumbnails and checks, made in the background and kept until their file changes.
import type { NamedFile } from '../../base/files.ts';
import type { CheckOptions } from '../../check/examination.ts';
import { askServer, hasViper } from '../shell/server.ts';
import { connect } from '../work/connect.ts';
import type { Entry } from './entry.ts';
import type { Survey } from './survey.worker.ts';

/** For what the user is waiting for. It never queues behind the library's own work. */
export const surveyor = connect<Survey>('survey');
const background = connect<Survey>('survey');

/** As `paddock check` would judge a file for this game, or for the strictest build where there is none. */
export async function checkOptions(): Promise<CheckOptions> {
  if (!hasViper) return {};
  const { engine, sharedMembers } = await askServer('checkOptions', undefined);
  return { engine, sharedMembers: sharedMembers && new Set(sharedMembers) };
}

let queue: Promise<unknown> = Promise.resolve();

/** One file at a time, so that a large folder is never in memory at once. */
function inBackground<T>(work: (file: NamedFile) => Promise<T>): (entry: Entry) => Promise<T> {
  const known = new WeakMap<Entry, { revision: number; result: Promise<T> }>();
  return (entry) => {
    const [revision, earlier] = [entry.revision.peek(), known.get(entry)];
    if (earlier?.revision === revision) return earlier.result;
    const result = queue.then(async () => work(await entry.read()));
    queue = result.catch(() => known.delete(entry));
    known.set(entry, { revision, result });
    return result;
  };
}

export const thumbnailOf = inBackground((file) => background.thumbnail(file));
export const findingsOf = inBackground(async (file) => background.check(file, await checkOptions()));
export const footprintOf = inBackground((file) => background.footprint(file));
