import { advice, option } from '../../base/advice.ts';
import { sameBytes } from '../../base/bytes.ts';
import { within } from '../../base/error.ts';
import type { Remark } from '../../base/reporter.ts';
import { validated } from '../../base/validation.ts';
import { formatCount, formatList } from '../../base/words.ts';
import { STOCK_ROWS } from '../../patches/edge-tables.ts';
import { Program } from '../../patches/program.ts';
import { type PatchStatus, patchStatuses, patches } from '../../patches/rebuild.ts';
import { type EngineRequest, engineRequest, patchedEngine, skippedAfter } from '../../patches/request.ts';
import { CUSTOM_ENTRY, menuModes, modeName, sameMode } from '../../patches/resolution.ts';
import { type Game, userFolder } from '../game.ts';
import { historyOf, listChanges, planTakingBack, readOriginal } from '../history.ts';
import { configPath, configStep } from '../options/config-file.ts';
import type { Plan, Step } from '../plan.ts';
import { DPI_BY_HAND, dpiSteps } from './dpi.ts';
import { stepsForWritePaths } from './folders.ts';
import { rejectedPatches } from './modern-engine.ts';
import {
  type EngineFile,
  type Original,
  findOriginal,
  liveEngine,
  refuseWithoutOriginal,
} from './original.ts';
import { patchesAdded, requestsFor } from './status.ts';

const KIND = 'patch';

export interface PatchRequest extends Omit<EngineRequest, 'rejected'> {
  /** Records in the Windows registry that the game must not be scaled or, if false, removes that record. */
  dpiAware?: boolean;
}

function notesOnOriginal({ source, path, program }: Original, live: EngineFile): Remark[] {
  const kept = patchesAdded(program);
  return [
    source === 'vrmod' && {
      code: 'patch/rebuilt-from-backup',
      text: `Another tool has patched ${live.path}, so it is rebuilt from ${path}.`,
    },
    kept.length > 0 && {
      code: 'patch/foreign-kept',
      text: `Another tool has applied ${formatList(kept)} to ${path}; that is kept.`,
    },
  ].filter((note) => note !== false);
}

/** The patches that `after` gains or has with other values, and those that it loses. */
function compare(before: Program, after: Program) {
  const old = patchStatuses(before);
  const changed = patchStatuses(after).filter(
    ({ state, detail }, index) => state !== old[index].state || detail !== old[index].detail,
  );
  return {
    added: changed.filter(({ state }) => state !== 'stock'),
    removed: changed.filter(({ state }) => state === 'stock'),
  };
}

/** As in `add 8 repairs and mode (1920x1080); remove no-swerve`. */
function describe({ added, removed }: ReturnType<typeof compare>): string[] {
  const repairs = added.filter(({ isRepair }) => isRepair).map(({ id }) => id);
  const extras = added.flatMap(({ isRepair, id, detail }) =>
    isRepair ? [] : [detail ? `${id} (${detail})` : id],
  );
  const names = [...(repairs.length > 2 ? [formatCount(repairs.length, 'repair')] : repairs), ...extras];
  return [
    added.length > 0 && `add ${formatList(names)}`,
    removed.length > 0 && `remove ${formatList(removed.map(({ id }) => id))}`,
  ].filter((part) => part !== false);
}

/** What a request without `keep` ends, although it does not name it. */
function unnamedChanges(request: EngineRequest, removed: PatchStatus[], earlier: EngineRequest[]): Remark[] {
  if (request.keep) return [];
  const named = [...(request.skip ?? []), ...(request.unskip ?? []), ...(request.rejected ?? [])];
  const lost = removed.map(({ id }) => id).filter((id) => !named.includes(id));
  const regained = skippedAfter(earlier).filter((id) => !named.includes(id));
  const remedy = advice`Use ${option('keep')} to carry that over.`;
  return [
    lost.length > 0 && {
      code: 'patch/extras-dropped',
      text: `The engine is rebuilt from its original, so it loses ${formatList(lost)}.`,
      remedy,
    },
    regained.length > 0 && {
      code: 'patch/skips-dropped',
      text: `The engine is rebuilt from its original, so it no longer skips ${formatList(regained)}.`,
      remedy,
    },
  ].filter((warning) => warning !== false);
}

/** Rebuilds the engine from its original with the repairs and the extras asked for. `userFolder` is the new engine's. */
export async function planPatch(
  game: Game,
  { dpiAware, ...given }: PatchRequest = {},
): Promise<Plan & { userFolder: string }> {
  const live = await liveEngine(game);
  const original = (await findOriginal(game, live)) ?? refuseWithoutOriginal(live);
  const [earlier, rejected] = [await requestsFor(game, live), await rejectedPatches(game)];
  const request = validated(
    { ...given, rejected: rejected.length > 0 ? rejected : undefined },
    engineRequest,
  );
  const { bytes } = original.program;
  const patched = new Program(
    within({ file: live.path }, () => patchedEngine(live.program.bytes, request, bytes, earlier)),
  );
  const changes = compare(live.program, patched);
  const summary = describe(changes);
  const steps: Step[] = [
    { action: 'edit', path: live.path, edit: { kind: 'patch', ...request }, bytes, why: summary.join('; ') },
    ...(await stepsForWritePaths(game, patched)),
  ];
  const notes = notesOnOriginal(original, live);
  const warnings = unnamedChanges(request, changes.removed, earlier);

  const hasMode = request.mode && sameMode(request.mode, menuModes(patched)[CUSTOM_ENTRY - 1]);
  const mode = hasMode ? request.mode : undefined;
  const leftOut = patches.filter(({ id, extra }) =>
    extra === 'mode' ? request.mode && !mode : rejected.includes(id) && (!extra || request[extra]),
  );
  if (leftOut.length > 0) {
    const isTooTall = !mode && (request.mode?.height ?? 0) > STOCK_ROWS;
    const tall = isTooTall ? ' A mode over 1,024 rows needs raster-bounds.' : '';
    (leftOut.some(({ extra }) => extra) ? warnings : notes).push({
      code: 'patch/modern-engine',
      text: `For the modern engine (viperport) to accept ${live.path}, it goes without ${formatList(leftOut.map(({ id }) => id))}.${tall}`,
    });
  }
  const folder = await userFolder(game, patched.bytes);
  if (mode) {
    steps.push(
      configStep(await configPath(game, folder), { videoMode: CUSTOM_ENTRY }, `race at ${modeName(mode)}`),
    );
    notes.push({
      code: 'patch/mode-needs-driver',
      text: `The game lists ${modeName(mode)} only if the driver offers that size in 16-bit colour.`,
    });
  }
  if (dpiAware !== undefined) {
    steps.push(...(await dpiSteps(game, dpiAware)));
    summary.push(dpiAware ? 'record DPI awareness' : 'end DPI awareness');
  }
  if (dpiAware) {
    notes.push({
      code: 'patch/dpi-recorded',
      text: `DPI awareness is recorded, which Windows sometimes ignores. If the view is still off centre, ${DPI_BY_HAND}.`,
    });
  }
  const title = `Patch ${live.path}${summary.length > 0 ? `: ${summary.join('; ')}` : ''}`;
  return { title, name: KIND, kind: KIND, steps, notes, warnings, userFolder: folder };
}

/** Whether taking back the runs of `patch` is enough: not if the engine has been upgraded, or fixed by the doctor, since. */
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
    const warning = `Another tool has applied ${formatList(foreign)}. To be rid of that, copy ${live.path} from the disc.`;
    return { ...plan, warnings: foreign.length > 0 ? [{ code: 'patch/foreign', text: warning }] : [] };
  }
  const { program, path } = original ?? refuseWithoutOriginal(live);
  const why = path === live.path ? 'its original' : `from ${path}`;
  return { ...plan, steps: [{ action: 'write', path: live.path, bytes: program.bytes, why }] };
}
