import { sameName } from '../../base/files.ts';
import type { Build } from '../../engine/executable.ts';
import { carList } from '../../patches/capacity.ts';
import type { Extras } from '../../patches/patch.ts';
import type { Program } from '../../patches/program.ts';
import { type PatchStatus, extrasAdded, patchStatuses } from '../../patches/rebuild.ts';
import { type EngineRequest, engineRequest, skippedAfter } from '../../patches/request.ts';
import { videoMemory } from '../../patches/small-repairs.ts';
import type { Game } from '../game.ts';
import { readJournal } from '../journal/journal.ts';
import { editsIn } from '../journal/layers.ts';
import { Contents } from '../journal/store.ts';
import { isDpiAware } from './dpi.ts';
import { migratePatches } from './migrate.ts';
import { rejectedPatches } from './modern-engine.ts';
import {
  type EngineFile,
  type Original,
  findOriginal,
  isLastWrittenByPaddock,
  liveEngine,
} from './original.ts';

export interface EngineStatus {
  file: string;
  build: Build;
  name: string;
  isKnownOriginal: boolean;
  /** Absent while the file shows no patch that the build did not ship with. */
  patchedBy?: 'paddock' | 'another tool';
  /** Where a rebuild would start. Absent if there is no untouched copy. */
  original?: Pick<Original, 'source' | 'path'>;
  patches: PatchStatus[];
  /** The extras that the engine has beyond its original. */
  extras: Extras;
  /** The ids of the repairs that were left out on request. */
  skipped: string[];
  /** The ids of the patches that the installed modern engine does not accept. */
  rejected: string[];
  /** Absent where there is no Windows registry. */
  isDpiAware?: boolean;
}

/** The patches that show in an engine and that its build did not come with. */
export function patchesAdded(program: Program): string[] {
  const { build, hasModernFixes } = program.engine;
  const shipped = [build === 'bin-1.2' && carList.id, hasModernFixes && videoMemory.id];
  return patchStatuses(program)
    .filter(({ id, state }) => (state === 'patched' || state === 'faulty') && !shipped.includes(id))
    .map(({ id }) => id);
}

/** Those that are in force, oldest first. */
export async function requestsFor(game: Game, { path }: EngineFile): Promise<EngineRequest[]> {
  const { files } = await migratePatches(await readJournal(game), new Contents(game));
  const edits = editsIn(files.find((file) => sameName(file.path, path))?.layers ?? []);
  return edits.filter(({ kind }) => kind === 'patch').map((edit) => engineRequest.parse(edit));
}

export async function engineStatus(game: Game): Promise<EngineStatus> {
  const live = await liveEngine(game);
  const { build, name, isKnownOriginal } = live.program.engine;
  const original = await findOriginal(game, live);
  const patcher = (await isLastWrittenByPaddock(game, live)) ? 'paddock' : 'another tool';
  return {
    file: live.path,
    build,
    name,
    isKnownOriginal,
    patchedBy: patchesAdded(live.program).length > 0 ? patcher : undefined,
    original: original && { source: original.source, path: original.path },
    patches: patchStatuses(live.program),
    extras: original ? extrasAdded(live.program, original.program) : {},
    skipped: skippedAfter(await requestsFor(game, live)),
    rejected: await rejectedPatches(game),
    isDpiAware: await isDpiAware(game),
  };
}
