import type { Remark } from '../../base/reporter.ts';
import { type NamedFile, extensionOf, sameName } from '../../base/files.ts';
import { Examination } from '../../check/examination.ts';
import { remarkOf } from '../../check/finding.ts';
import { type ModIndex, modIndexOf } from '../../check/mod-index.ts';
import { checkAcrossMods } from '../../check/rules/across-mods.ts';
import { type Game, listGameFiles, readGameFile } from '../game.ts';
import type { Step } from '../plan.ts';
import { slotFile, slots } from './slots.ts';

const modIndexes = (file: NamedFile) => [modIndexOf(new Examination(file)) ?? []].flat();

/** Those of the game's archives that can be in one race with any of `added`. Two tracks never are. */
async function loadedWith(game: Game, added: readonly ModIndex[]): Promise<ModIndex[]> {
  const tracks = added.every(({ kind }) => kind === 'track') ? [] : slots.map(slotFile);
  const others: ModIndex[] = [];
  for (const name of ['common.res', 'race.res', ...(await listGameFiles(game, '.car')), ...tracks]) {
    const bytes = !added.some(({ file }) => sameName(file, name)) && (await readGameFile(game, name));
    if (bytes) others.push(...modIndexes({ name, bytes }));
  }
  return others;
}

const warningsAcross = (mods: readonly ModIndex[]) =>
  checkAcrossMods(mods)
    .filter(({ severity }) => severity !== 'note')
    .map(remarkOf);

/** What would newly go wrong in a race once these steps have put their archives among the game's. */
export async function clashesOf(game: Game, steps: readonly Step[]): Promise<Remark[]> {
  const added = steps.flatMap((step) =>
    step.action === 'write' && ['.car', '.trk', '.res'].includes(extensionOf(step.path))
      ? modIndexes({ name: step.path, bytes: step.bytes })
      : [],
  );
  if (added.length === 0) return [];
  const others = await loadedWith(game, added);
  const known = new Set(warningsAcross(others).map(({ text }) => text));
  return warningsAcross([...added, ...others]).filter(({ text }) => !known.has(text));
}
