// The journal keeps each request to patch the engine. The wanted patches are what those add up to.
import * as z from 'zod';
import { omitUndefined } from '../base/collections.ts';
import { STOCK_ROWS } from './edge-tables.ts';
import { type BallSettings, type Extras, extras } from './patch.ts';
import { Program } from './program.ts';
import { rasterBounds } from './raster-bounds.ts';
import { type PatchOptions, extrasAdded, patches, rebuildEngine, repairs } from './rebuild.ts';

const flag = z.boolean().optional();
const ids = z.array(z.string()).readonly().optional();

export const engineRequest = extras.extend({
  /** Start from the patches that are wanted now. Without it, the request alone decides the result. */
  keep: flag,
  /** Patches to leave out from now on. */
  skip: ids,
  /** Skipped repairs to apply again. */
  unskip: ids,
  /** Patches to leave out this time, because the modern engine would not accept them. */
  rejected: ids,
  anyBuild: flag,
});
export type EngineRequest = z.infer<typeof engineRequest>;

/** The ids of the repairs that are skipped after these requests, oldest first. */
export function skippedAfter(requests: readonly EngineRequest[]): string[] {
  const skipped = requests.reduce<string[]>(
    (before, { keep, skip = [], unskip = [] }) => [
      ...(keep ? before.filter((id) => !unskip.includes(id)) : []),
      ...skip,
    ],
    [],
  );
  return repairs.map(({ id }) => id).filter((id) => skipped.includes(id));
}

function without(options: PatchOptions, unwanted: readonly string[]): PatchOptions {
  const left = { ...options };
  for (const { id, extra } of patches) if (extra && unwanted.includes(id)) delete left[extra];
  return left;
}

/** Extras are read from the engine itself, so that those from other tools are kept too. */
export function patchedEngine(
  engine: Uint8Array,
  request: EngineRequest,
  original: Uint8Array,
  earlier: readonly EngineRequest[],
): Uint8Array {
  const { keep, skip = [], rejected = [] } = request;
  const kept = keep ? without(extrasAdded(new Program(engine), new Program(original)), skip) : {};
  const wanted: PatchOptions = {
    ...kept,
    ...omitUndefined(request),
    ball: (kept.ball ?? request.ball) && { ...kept.ball, ...omitUndefined(request.ball ?? {}) },
    skip: [...skippedAfter([...earlier, request]), ...rejected],
  };
  const isTooTall = rejected.includes(rasterBounds.id) && (wanted.mode?.height ?? 0) > STOCK_ROWS;
  return rebuildEngine(original, without(wanted, isTooTall ? [...rejected, 'mode'] : rejected));
}

export interface WantedPatches {
  extras: Extras;
  /** The ids of repairs. */
  skipped: readonly string[];
}

/** The request that names only what differs, so that undoing it takes back nothing else. */
export function requestBetween(from: WantedPatches, to: WantedPatches): EngineRequest {
  const changed = <T extends object>(before: T | undefined, after: T): Partial<T> =>
    Object.fromEntries(
      Object.entries(after).filter(
        ([key, value]) => JSON.stringify(value) !== JSON.stringify(before?.[key as keyof T]),
      ),
    ) as Partial<T>;
  const { ball } = to.extras;
  const isBallReset = Object.keys(from.extras.ball ?? {}).some(
    (setting) => ball?.[setting as keyof BallSettings] === undefined,
  );
  const removed = patches
    .filter(
      ({ extra }) => extra && from.extras[extra] && (!to.extras[extra] || (extra === 'ball' && isBallReset)),
    )
    .map(({ id }) => id);
  return {
    ...changed(from.extras, to.extras),
    ball: ball && (isBallReset ? ball : changed(from.extras.ball, ball)),
    keep: true,
    skip: [...removed, ...to.skipped.filter((id) => !from.skipped.includes(id))],
    unskip: from.skipped.filter((id) => !to.skipped.includes(id)),
  };
}
