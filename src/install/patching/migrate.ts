// Version 1 of the journal kept each patched engine whole, so a patch could not be undone beneath a later one.
import { unlessRefused } from '../../base/refusal.ts';
import { Program } from '../../patches/program.ts';
import { extrasAdded, isUnpatched, patchStatuses } from '../../patches/rebuild.ts';
import { type EngineRequest, requestBetween } from '../../patches/request.ts';
import { type Content, type Journal, type Layer, type TrackedFile, mayPatch } from '../journal/journal.ts';
import type { Contents } from '../journal/store.ts';
import { keyOf } from '../journal/targets.ts';

type Write = Extract<Layer, { action: 'write' }>;

function wantedIn(program: Program, original: Program) {
  const skipped = patchStatuses(program).filter(
    ({ isRepair, state }) => isRepair && state !== 'patched' && state !== 'absent',
  );
  return { extras: extrasAdded(program, original), skipped: skipped.map(({ id }) => id) };
}

/** The journal does not say whether a run had `--keep`. One that lost none of the earlier extras is taken to have. */
function requestOf(program: Program, previous: Program | undefined, original: Program): EngineRequest {
  const now = wantedIn(program, original);
  const before = previous && wantedIn(previous, original);
  const isKept = before && Object.keys(before.extras).every((extra) => extra in now.extras);
  // Each run named all of its skipped repairs, even with `--keep`.
  const request = isKept
    ? { ...requestBetween({ ...before, skipped: [] }, now), unskip: before.skipped }
    : { ...now.extras, skip: now.skipped };
  return { ...request, anyBuild: original.engine.build === 'unknown' || undefined };
}

/** A run that started from vrmod's backup stays whole, as that backup is not in the store. */
async function asRequests(file: TrackedFile, patching: ReadonlySet<number | null>, contents: Contents) {
  if (!file.layers.some(({ action, change }) => action === 'write' && patching.has(change)))
    return file.layers;
  const open = (content: Content) =>
    unlessRefused(async () => new Program((await contents.get(content)) ?? new Uint8Array()));
  let [data, original] = [file.original, await open(file.original)];
  let previous: Program | undefined;
  const layers: Layer[] = [];
  for (const layer of file.layers) {
    const after = layer.action === 'edit' ? null : layer.after;
    const program = await open(after);
    if (layer.change === null && program && isUnpatched(program)) [data, original] = [after, program];
    const isPatch = layer.action === 'write' && patching.has(layer.change);
    if (isPatch && program && original?.engine.name === program.engine.name && isUnpatched(original)) {
      const edit = { kind: 'patch', ...requestOf(program, previous, original) };
      layers.push({ action: 'edit', change: layer.change, edit, data });
    } else layers.push(layer);
    previous = isPatch ? program : undefined;
  }
  return layers;
}

/** The layers that stand for a patch's copy of a file in `Config`, with what Paddock had done to that file before. */
function withSourceLayers(
  { path, layers }: TrackedFile,
  copies: Write[],
  all: readonly TrackedFile[],
): Layer[] {
  const [{ change: patch, after }] = copies;
  const source = all.find((each) =>
    keyOf(each.path).endsWith(keyOf(path.replace(/^config/i, '/MGI/Viper98'))),
  );
  const isUncarried = ({ change }: Layer) =>
    change === null || (change < patch && !layers.some((layer) => layer.change === change));
  if (!source?.layers.every(isUncarried)) return copies;
  const { original, current } = source;
  return [
    ...(original ? copies.map((copy) => ({ ...copy, after: original })) : []),
    ...source.layers,
    ...(after === current ? [] : [{ action: 'rewrite', change: null, before: current, after } as const]),
  ];
}

/**
 * Turns each patched engine into the request that gives it, and lets later patches share the copies in `Config`.
 * It reads the store, so it runs only where patches matter, and it leaves a migrated journal as it is.
 */
export async function migratePatches(journal: Journal, contents: Contents): Promise<Journal> {
  const patchers = journal.changes.filter(mayPatch);
  const patching = new Set<number | null>(patchers.map(({ id }) => id));
  const usingConfig = patchers.filter(({ folders }) =>
    folders.some((path) => /^config\/ghostcar$/i.test(path)),
  );
  async function migrated(file: TrackedFile): Promise<TrackedFile> {
    if (/^race\.(exe|bin)$/i.test(file.path))
      return { ...file, layers: await asRequests(file, patching, contents) };
    const [first, ...rest] = file.layers;
    if (!/^config\//i.test(file.path) || first.action !== 'write' || !patching.has(first.change)) return file;
    const shared = usingConfig
      .filter(
        ({ id }) =>
          id > first.change && !rest.some((layer) => layer.action === 'write' && layer.change === id),
      )
      .map(({ id }) => ({ ...first, change: id }));
    return { ...file, layers: [...withSourceLayers(file, [first, ...shared], journal.files), ...rest] };
  }
  return { ...journal, files: await Promise.all(journal.files.map(migrated)) };
}
