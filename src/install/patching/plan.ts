import { advice, option } from '../../base/advice.ts';
import type { Remark } from '../../base/reporter.ts';
import { sameBytes } from '../../base/bytes.ts';
import { definedFields } from '../../base/collections.ts';
import { within } from '../../base/error.ts';
import { counted, listed } from '../../base/words.ts';
import type { Build } from '../../engine/executable.ts';
import { type Game, userFolder } from '../game.ts';
import { historyOf, listChanges, planTakingBack, readOriginal } from '../history.ts';
import { changingConfig, withValues } from '../options/config.ts';
import type { Plan, Step } from '../plan.ts';
import { carList } from '../../patches/capacity.ts';
import { DPI_BY_HAND, dpiSteps } from './dpi.ts';
import { stepsForWritePaths } from './folders.ts';
import {
  type EngineFile,
  type Original,
  findOriginal,
  isAsPaddockLeftIt,
  liveEngine,
  refuseWithoutOriginal,
} from './original.ts';
import { Program } from '../../patches/program.ts';
import {
  type PatchOptions,
  type PatchStatus,
  extrasAdded,
  patchStatuses,
  patches,
  rebuildEngine,
} from '../../patches/rebuild.ts';
import { CUSTOM_ENTRY, modeName } from '../../patches/resolution.ts';
import { videoMemory } from '../../patches/small-repairs.ts';

const KIND = 'patch';

export interface PatchRequest extends PatchOptions {
  /** Also apply the extras that the engine has now. Without it, the request alone decides the result. */
  keep?: boolean;
  dpiAware?: boolean;
}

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
}

/** The patches that show in an engine and that its build did not come with. */
function patchesAdded(program: Program): string[] {
  const { build, hasModernFixes } = program.engine;
  const shipped = [build === 'bin-1.2' && carList.id, hasModernFixes && videoMemory.id];
  return patchStatuses(program)
    .filter(({ id, state }) => (state === 'patched' || state === 'faulty') && !shipped.includes(id))
    .map(({ id }) => id);
}

export async function engineStatus(game: Game): Promise<EngineStatus> {
  const live = await liveEngine(game);
  const { build, name, isKnownOriginal } = live.program.engine;
  const original = await findOriginal(game, live);
  const patcher = (await isAsPaddockLeftIt(game, live)) ? 'paddock' : 'another tool';
  return {
    file: live.path,
    build,
    name,
    isKnownOriginal,
    patchedBy: patchesAdded(live.program).length > 0 ? patcher : undefined,
    original: original && { source: original.source, path: original.path },
    patches: patchStatuses(live.program),
  };
}

function notesOnOriginal({ source, path, program }: Original, live: EngineFile): string[] {
  const kept = patchesAdded(program);
  return [
    source === 'vrmod' && `Another tool has patched ${live.path}, so it is rebuilt from ${path}.`,
    kept.length > 0 && `Another tool has applied ${listed(kept)} to ${path}; that is kept.`,
  ].filter((note) => note !== false);
}

/** A warning for the extras that the engine has and the request leaves out. */
function droppedExtras(present: PatchOptions, wanted: PatchOptions): Remark[] {
  const ids = patches.filter(({ extra }) => extra && present[extra] && !wanted[extra]).map(({ id }) => id);
  if (ids.length === 0) return [];
  return [
    {
      code: 'patch/extras-dropped',
      text: `The engine is rebuilt from its original, so it loses ${listed(ids)}.`,
      remedy: advice`Use ${option('keep')} to carry that over.`,
    },
  ];
}

function summarise(patched: Program, original: Program): string {
  const before = patchStatuses(original);
  const applied = patchStatuses(patched).filter(
    ({ state, detail }, index) => state !== before[index].state || detail !== before[index].detail,
  );
  const extras = applied.filter(({ isRepair }) => !isRepair);
  const described = extras.map(({ id, detail }) => (detail ? `${id} (${detail})` : id));
  return listed([counted(applied.length - extras.length, 'repair'), ...described]);
}

/** Rebuilds the engine from its original with the repairs and the extras asked for. */
export async function planPatch(game: Game, request: PatchRequest = {}): Promise<Plan> {
  const live = await liveEngine(game);
  const original = (await findOriginal(game, live)) ?? refuseWithoutOriginal(live);
  const present = extrasAdded(live.program, original.program);
  const ball = present.ball && { ball: { ...present.ball, ...request.ball } };
  const options: PatchOptions = request.keep ? { ...present, ...definedFields(request), ...ball } : request;

  const bytes = within({ file: live.path }, () => rebuildEngine(original.program.bytes, options));
  const patched = new Program(bytes);
  const why = summarise(patched, original.program);
  const steps: Step[] = [{ action: 'write', path: live.path, bytes, why }];
  const notes = notesOnOriginal(original, live);
  steps.push(...(await stepsForWritePaths(game, patched)));

  if (request.mode) {
    const folder = await userFolder(game, bytes);
    const select = withValues({ videoMode: CUSTOM_ENTRY });
    steps.push(
      await changingConfig(game, select, `race at ${modeName(request.mode)}`, { folder, after: steps }),
    );
    notes.push(
      `The game lists ${modeName(request.mode)} only if the driver offers that size in 16-bit colour.`,
    );
  }
  if (request.dpiAware) {
    steps.push(...(await dpiSteps(game)));
    notes.push(
      `DPI awareness is recorded, which Windows sometimes ignores. If the view is still off centre, ${DPI_BY_HAND}.`,
    );
  }
  const warnings = droppedExtras(present, options);
  return {
    title: `Patch ${live.program.engine.name}`,
    name: KIND,
    kind: KIND,
    steps,
    notes: notes.map((text) => ({ code: 'patch/applied', text })),
    warnings,
  };
}

/** Whether taking back the runs of `patch` is enough: not if the engine has been upgraded or doctored since. */
async function undoingRestores(
  game: Game,
  live: EngineFile,
  original: Original | undefined,
): Promise<boolean> {
  const { changes, isChangedSince } = await historyOf(game, live.path);
  if (changes.length === 0) return original?.source === 'engine';
  if (isChangedSince || changes.some(({ kind }) => kind !== KIND)) return false;
  const first = await readOriginal(game, live.path);
  return original?.source !== 'journal' || (first !== undefined && sameBytes(first, original.program.bytes));
}

/** Takes back every run of `patch`. An engine that something else patched is replaced by its original. */
export async function planRevert(game: Game): Promise<Plan> {
  const live = await liveEngine(game);
  const runs = (await listChanges(game)).filter(({ kind }) => kind === KIND);
  const plan = planTakingBack(`Revert ${live.path}`, runs);
  const original = await findOriginal(game, live);
  if (await undoingRestores(game, live, original)) {
    const foreign = runs.length === 0 ? patchesAdded(live.program) : [];
    const warning = `Another tool has applied ${listed(foreign)}. To be rid of that, copy ${live.path} from the disc.`;
    return { ...plan, warnings: foreign.length > 0 ? [{ code: 'patch/foreign', text: warning }] : [] };
  }
  const { program, path } = original ?? refuseWithoutOriginal(live);
  const why = path === live.path ? 'its original' : `from ${path}`;
  return { ...plan, steps: [{ action: 'write', path: live.path, bytes: program.bytes, why }] };
}
