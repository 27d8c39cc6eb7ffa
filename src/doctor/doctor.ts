import { relative } from 'pathe';
import type { PaddockError } from '../base/error.ts';
import { unlessRefused } from '../base/refusal.ts';
import { someOf } from '../base/words.ts';
import { SEVERITIES } from '../check/finding.ts';
import { type Game, userFolder } from '../install/game.ts';
import { configStep } from '../install/options/config-file.ts';
import { liveEngine } from '../install/patching/original.ts';
import { planPatch } from '../install/patching/plan.ts';
import { requestsFor } from '../install/patching/status.ts';
import type { Plan, Step } from '../install/plan.ts';
import type { Ailment, Check, Diagnosis, Report } from './check.ts';
import { checkArchives, checkCarCount, checkGhosts } from './checks/content.ts';
import { checkModes } from './checks/modes.ts';
import { checkPatches } from './checks/engine.ts';
import { checkClutter, checkLanguages, checkLayout, checkWritableFolders } from './checks/folder.ts';
import { checkSettings } from './checks/settings.ts';
import { checkScaling, checkWrappers, findRuntime } from './checks/wrappers.ts';

const checks: readonly Check[] = [
  checkLayout,
  checkLanguages,
  checkPatches,
  checkModes,
  checkScaling,
  checkWrappers,
  checkWritableFolders,
  checkSettings,
  checkArchives,
  checkCarCount,
  checkGhosts,
  checkClutter,
];

export interface Checkup {
  folder: string;
  /** The build's name. */
  engine?: string;
  /** The worst first. `planCure` deals with those that are fixable. */
  findings: (Diagnosis & { isFixable: boolean })[];
}

const missingEngine = (game: Game, { problem }: PaddockError): Diagnosis => ({
  code: 'engine/missing',
  severity: 'error',
  file: game.engine ?? game.data,
  message: problem,
  effect: 'Nothing can start.',
  remedy: 'Reinstall the game, or restore the engine from a backup.',
});

const needsRebuild = ({ cure }: Ailment) => cure !== undefined && 'rebuildEngine' in cure;

async function runChecks(game: Game) {
  const ailments: Ailment[] = [];
  const report: Report = (ailment) => void ailments.push(ailment);
  const engine = await unlessRefused(
    () => liveEngine(game),
    (error) => report(missingEngine(game, error)),
  );
  const patient = { game, engine, runtime: await findRuntime(game) };
  for (const check of checks) await check(patient, report);

  // A fix asks for the repairs even if they are there, so that they stay when the patch that brought them is undone.
  const isPatched = engine && (await requestsFor(game, engine)).length > 0;
  const rebuild = ailments.some(isPatched ? ({ cure }) => cure : needsRebuild)
    ? await unlessRefused(() => planPatch(game, { keep: true }))
    : undefined;
  // Where `patch` would refuse, the engine's own findings say why.
  if (!rebuild) for (const ailment of ailments.filter(needsRebuild)) delete ailment.cure;
  return { engine, ailments, rebuild };
}

/** Everything that is wrong with a game folder. Nothing is written. */
export async function diagnose(game: Game): Promise<Checkup> {
  const { engine, ailments } = await runChecks(game);
  const shortened = (file: string) =>
    file.startsWith(`${game.root}/`) ? relative(game.data, file) || '.' : file;
  const findings = ailments.map(({ cure, ...diagnosis }) => ({
    ...diagnosis,
    file: shortened(diagnosis.file),
    isFixable: cure !== undefined,
  }));
  return {
    folder: game.data,
    engine: engine?.program.engine.name,
    findings: SEVERITIES.flatMap((level) => findings.filter(({ severity }) => severity === level)),
  };
}

/** Every safe fix, as one change that one `undo` takes back. */
export async function planCure(game: Game): Promise<Plan> {
  const { ailments, rebuild } = await runChecks(game);
  const patching = rebuild?.steps ?? [];
  // In version 1.0, the rebuilt engine has another user folder.
  const before = await userFolder(game);
  const folder = rebuild?.userFolder ?? before;
  const isLeftBehind = (path: string) => before !== folder && path.startsWith(`${before}/`);
  const isRedundant = ({ path }: Step) => isLeftBehind(path) || patching.some((step) => step.path === path);

  const steps = [...patching];
  for (const { code, cure } of ailments) {
    if (cure && 'config' in cure) steps.push(await configStep(game, cure.config, code, folder));
    if (cure && 'steps' in cure) steps.push(...cure.steps.filter((step) => !isRedundant(step)));
  }
  const codes = [...new Set(ailments.flatMap(({ code, cure }) => (cure ? [code] : [])))];
  const title = codes.length > 0 ? `Fix ${someOf(codes)}` : "Apply the doctor's fixes";
  return { title, name: 'doctor', kind: 'fix', steps, notes: rebuild?.notes, warnings: rebuild?.warnings };
}
