import { advice, option } from '../base/advice.ts';
import { PaddockError } from '../base/error.ts';
import { beadGuard } from './bead-guard.ts';
import { carList, vertexBuffer } from './capacity.ts';
import { STOCK_ROWS, edgeTables } from './edge-tables.ts';
import { allUpgrades, careerBall, noSwerve } from './gameplay.ts';
import { hornBall } from './horn-ball.ts';
import { type Extras, type Patch, type PatchState, examine } from './patch.ts';
import { Mismatch, Program } from './program.ts';
import { rasterBounds } from './raster-bounds.ts';
import { modeName, resolution } from './resolution.ts';
import { moduleAssert, obstacleWake, videoMemory } from './small-repairs.ts';
import { symbolMap } from './symbols.ts';
import { wideView } from './wide-view.ts';
import { writePaths } from './write-paths.ts';

/** In the order of applying: the bounds follow the tables' size, and the map follows every edit of code. */
export const patches: readonly Patch[] = [
  videoMemory,
  edgeTables,
  rasterBounds,
  wideView,
  resolution,
  vertexBuffer,
  obstacleWake,
  beadGuard,
  writePaths,
  moduleAssert,
  noSwerve,
  carList,
  hornBall,
  careerBall,
  allUpgrades,
  symbolMap,
];

export const repairs = patches.filter(({ extra }) => !extra);

export interface PatchOptions extends Extras {
  /** The ids of repairs to leave out. */
  skip?: readonly string[];
  /** Go by the signatures alone in a build that is not recognised. */
  anyBuild?: boolean;
}

export interface PatchStatus {
  id: string;
  title: string;
  isRepair: boolean;
  state: PatchState;
  detail?: string;
}

/** Each patch's state, from its own signature. */
export function patchStatuses(program: Program): PatchStatus[] {
  return patches.map((patch) => {
    const { state, detail } = examine(patch, program);
    return { id: patch.id, title: patch.title, isRepair: !patch.extra, state, detail };
  });
}

/** Whether a rebuild can start from this program. */
export function isUnpatched(program: Program): boolean {
  return patches
    .filter(({ isIrreversible }) => isIrreversible)
    .every((patch) => !['patched', 'faulty'].includes(examine(patch, program).state));
}

/** The extras that `program` has and `original` lacks. */
export function extrasAdded(program: Program, original: Program): Extras {
  const added = patches.flatMap((patch): Extras[] => {
    const [now, before] = [examine(patch, program), examine(patch, original)];
    const isAdded = now.state !== 'unknown' && (now.state !== before.state || now.detail !== before.detail);
    return patch.extra && isAdded ? [now.extras ?? { [patch.extra]: true }] : [];
  });
  return added.reduce((all, one) => ({ ...all, ...one }), {});
}

function expectPatchable({ engine }: Program, { mode, skip = [], anyBuild }: PatchOptions): void {
  if (engine.build === 'unknown' && !anyBuild) {
    throw new PaddockError('This is not a build that Paddock knows, so nothing was patched.', {
      code: 'patch/unknown-build',
      remedy: advice`Use the engine of 1.0, 1.1 or 1.2.4 to 1.2.6, or use ${option('anyBuild')} to go by the signatures alone.`,
    });
  }
  if (mode && mode.height > STOCK_ROWS && skip.includes(rasterBounds.id)) {
    throw new PaddockError(`${modeName(mode)} crashes the game without the repair "${rasterBounds.id}".`, {
      code: 'patch/needs-repair',
      remedy: `Do not skip it, or choose a mode of at most ${STOCK_ROWS} rows.`,
    });
  }
}

function applyPatch(patch: Patch, program: Program, extras: Extras): void {
  try {
    patch.examine(program).apply?.(extras);
  } catch (cause) {
    if (!(cause instanceof Mismatch)) throw cause;
    const leaveOut = patch.extra
      ? 'leave that option out'
      : advice`leave it out with ${option('skip', patch.id)}`;
    throw new PaddockError(
      `"${patch.id}" does not fit this file (${cause.message}), so nothing was patched.`,
      {
        code: 'patch/does-not-fit',
        remedy: advice`Restore the engine from the disc, or ${leaveOut}.`,
        cause,
      },
    );
  }
}

/** `original` with the repairs and the extras asked for. The same input always gives the same bytes. */
export function rebuildEngine(original: Uint8Array, options: PatchOptions = {}): Uint8Array {
  const program = new Program(original);
  expectPatchable(program, options);
  for (const patch of patches) {
    const isWanted = patch.extra ? options[patch.extra] : !options.skip?.includes(patch.id);
    if (isWanted) applyPatch(patch, program, options);
  }
  return program.bytes;
}
