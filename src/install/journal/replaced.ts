// A league ends the one before it. The journal keeps what ended, so that undoing the new league brings that back.
import { join, relative } from 'pathe';
import { type Game, userFolder, userFolders } from '../game.ts';
import type { Draft } from './draft.ts';
import {
  type Change,
  type Journal,
  type Layer,
  type Replaced,
  type TrackedFile,
  mayPatch,
} from './journal.ts';
import { isInside, placeOf } from './targets.ts';

/** The layers that each file has lost, given the files as they were and as they are. */
export function lostLayers(before: readonly TrackedFile[], after: readonly TrackedFile[]): Replaced['files'] {
  const left = new Set(after.flatMap(({ layers }) => layers));
  return before
    .map(({ path, layers }) => ({ path, layers: layers.filter((layer) => !left.has(layer)) }))
    .filter(({ layers }) => layers.length > 0);
}

/**
 * Each goes beneath the layers of later changes, but for the copy that a patch has made in `Config`.
 * Somebody else's follows the layer that it was made on.
 */
function withReturned(
  present: readonly Layer[],
  returning: readonly Layer[],
  changes: readonly Change[],
): Layer[] {
  const isCopy = ({ action, change }: Layer) =>
    action === 'write' && changes.some((each) => each.id === change && mayPatch(each));
  const layers = [...present];
  let at = 0;
  for (const layer of returning) {
    const { change: id } = layer;
    if (id !== null)
      at = layers.findIndex((each) => each.change !== null && each.change > id && !isCopy(each));
    if (at < 0) at = layers.length;
    layers.splice(at++, 0, layer);
  }
  return layers;
}

/** Puts replaced changes in force again. A file of the user folder goes to the one that the game reads now. */
export async function bringBack(
  game: Game,
  draft: Draft,
  { files }: Replaced,
  changes: readonly Change[],
): Promise<void> {
  const used = await userFolder(game);
  const unused = (await userFolders(game)).filter((folder) => folder !== used && folder !== game.root);
  const done = new Set<TrackedFile>();
  for (const { path, layers } of files) {
    const place = placeOf(game, path);
    if (place === undefined) continue;
    const old = unused.find((folder) => isInside(place, folder));
    const file = await draft.touch(old ? join(used, relative(old, place)) : path);
    if (!done.has(file)) await draft.setLayers(file, withReturned(file.layers, layers, changes));
    done.add(file);
  }
}

/** Those that undoing can still reach from the changes in force. */
export function reachable(
  replaced: Journal['replaced'] = [],
  inForce: readonly Change[],
): Journal['replaced'] {
  const ids = new Set(inForce.map(({ id }) => id));
  const left: Replaced[] = [];
  for (const each of replaced.toReversed()) {
    if (!ids.has(each.by)) continue;
    left.unshift(each);
    for (const { id } of each.changes) ids.add(id);
  }
  return left.length > 0 ? left : undefined;
}
