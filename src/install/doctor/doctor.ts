import { relative } from 'pathe';
import { PaddockError } from '../../base/error.ts';
import { SEVERITIES } from '../../check/finding.ts';
import type { Options } from '../../formats/viper/options.ts';
import { type Game, userFolder } from '../game.ts';
import { changingConfig } from '../options/config.ts';
import { userFolderWith } from '../patches/folders.ts';
import { type EngineFile, liveEngine } from '../patches/original.ts';
import { planPatch } from '../patches/plan.ts';
import { Program } from '../patches/program.ts';
import type { Plan } from '../plan.ts';
import type { Check, Cure, Diagnosis, Report } from './check.ts';
import { checkArchives, checkCarCount } from './checks/content.ts';
import { checkFlatInstall, checkModes, checkPatches } from './checks/engine.ts';
import { checkClutter, checkLayout, checkWritableFolders } from './checks/folder.ts';
import { checkSettings } from './checks/settings.ts';
import { checkScaling, checkWrappers, findRuntime } from './checks/wrappers.ts';

const checks: readonly Check[] = [
  checkLayout,
  checkPatches,
  checkFlatInstall,
  checkModes,
  checkScaling,
  checkWrappers,
  checkWritableFolders,
  checkSettings,
  checkArchives,
  checkCarCount,
  checkClutter,
];

export interface Checkup {
  folder: string;
  /** The build's name. */
  engine?: string;
  /** The worst first. `planCure` deals with those that are fixable. */
  findings: (Diagnosis & { isFixable: boolean })[];
}

async function engineOf(game: Game, report: Report): Promise<EngineFile | undefined> {
  try {
    return await liveEngine(game);
  } catch (error) {
    if (!(error instanceof PaddockError)) throw error;
    const remedy = 'Reinstall the game, or restore the engine from a backup.';
    report({
      code: 'engine/missing',
      severity: 'error',
      file: game.engine ?? game.data,
      message: error.problem,
      effect: 'Nothing can start.',
      remedy,
    });
    return undefined;
  }
}

/** Nothing where `patch` would refuse. The engine's own findings then say why. */
async function planRebuild(game: Game): Promise<Plan | undefined> {
  return planPatch(game, { keep: true }).catch((error: unknown) => {
    if (error instanceof PaddockError) return undefined;
    throw error;
  });
}

async function runChecks(game: Game) {
  const found: { diagnosis: Diagnosis; cure?: Cure }[] = [];
  const report: Report = (diagnosis, cure) => void found.push({ diagnosis, cure });
  const patient = { game, engine: await engineOf(game, report), runtime: await findRuntime(game) };
  for (const check of checks) await check(patient, report);

  const isRebuild = (cure?: Cure) => cure !== undefined && 'rebuildEngine' in cure;
  const rebuild = found.some(({ cure }) => isRebuild(cure)) ? await planRebuild(game) : undefined;
  const curable = found.map(({ diagnosis, cure }) => ({
    diagnosis,
    cure: isRebuild(cure) && !rebuild ? undefined : cure,
  }));
  return { engine: patient.engine, found: curable, rebuild };
}

/** Everything that is wrong with a game folder. Nothing is written. */
export async function diagnose(game: Game): Promise<Checkup> {
  const { engine, found } = await runChecks(game);
  const shortened = (file: string) =>
    file.startsWith(`${game.root}/`) ? relative(game.data, file) || '.' : file;
  const findings = found.map(({ diagnosis, cure }) => ({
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

/** The user folder after `rebuild`, which moves it in the 1.0 install. */
function userFolderAfter(game: Game, rebuild: Plan | undefined): Promise<string> {
  const engine = rebuild?.steps.find(({ path }) => path === game.engine);
  return engine?.action === 'write' ? userFolderWith(game, new Program(engine.bytes)) : userFolder(game);
}

/** Every safe fix, as one change that one `undo` takes back. */
export async function planCure(game: Game): Promise<Plan> {
  const { found, rebuild } = await runChecks(game);
  const [before, folder] = [await userFolder(game), await userFolderAfter(game, rebuild)];
  const isLeftBehind = (path: string) => before !== folder && path.startsWith(`${before}/`);
  const steps = [...(rebuild?.steps ?? [])];
  const changes: { code: string; change: (options: Options) => Options }[] = [];
  for (const { diagnosis, cure } of found) {
    if (cure && 'changeConfig' in cure) changes.push({ code: diagnosis.code, change: cure.changeConfig });
    if (!cure || !('steps' in cure)) continue;
    const isPlanned = (path: string) => rebuild?.steps.some((step) => step.path === path);
    steps.push(...cure.steps.filter(({ path }) => !isLeftBehind(path) && !isPlanned(path)));
  }
  if (changes.length > 0) {
    const changeAll = (options: Options) => changes.reduce((changed, { change }) => change(changed), options);
    const why = changes.map(({ code }) => code).join(', ');
    steps.push(await changingConfig(game, changeAll, why, { folder, after: steps }));
  }
  return { title: "Apply the doctor's fixes", name: 'doctor', kind: 'fix', steps, notes: rebuild?.notes };
}
