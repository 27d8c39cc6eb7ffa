// Patching version 1.0 makes the game read another user folder, and undoing that makes it read the old one again.
// Options and paints that Paddock has set must follow, or undoing them later would change a file that the game ignores.
import { join, relative } from 'pathe';
import { type Game, userFolder } from '../game.ts';
import type { Draft } from './draft.ts';
import { isAmong } from './layers.ts';
import { isInside, isSetting, keyOf, placeOf } from './targets.ts';

/** Carries the changes in force to the user folder of the engine as the draft leaves it. */
export async function followUserFolder(game: Game, draft: Draft): Promise<void> {
  const engine = game.layout === 'flat' && game.engine && draft.files.get(keyOf(game.engine));
  if (!engine || !draft.touched.has(engine)) return;
  const [from, to] = [
    await userFolder(game),
    await userFolder(game, await draft.contents.get(engine.current)),
  ];
  if (from === to || [from, to].includes(game.root)) return;

  const patches = new Set(engine.layers.map(({ change }) => change));
  for (const source of [...draft.files.values()]) {
    const place = !isSetting(source.path) && placeOf(game, source.path);
    const ids = new Set(
      source.layers.flatMap(({ change }) => (change === null || patches.has(change) ? [] : change)),
    );
    if (!place || !isInside(place, from) || ids.size === 0) continue;
    await draft.touch(source.path);
    const target = await draft.touch(join(to, relative(from, place)));
    const [copy, ...later] = target.layers;
    if (copy?.action === 'write' && copy.after === source.current && patches.has(copy.change)) {
      // The patch has just copied the file, and the copy gets its history too.
      const original = source.original ? [{ ...copy, after: source.original }] : [];
      await draft.setLayers(target, [...original, ...source.layers, ...later]);
    } else {
      const lacking = source.layers.filter(
        (layer) => isAmong(layer, ids) && !target.layers.some(({ change }) => change === layer.change),
      );
      await draft.setLayers(target, [...target.layers, ...lacking]);
    }
    // Left in `Config`, they would keep a later patch from copying the whole file there.
    if (/\/config$/i.test(from)) await draft.removeLayers(source, ids);
  }
}
