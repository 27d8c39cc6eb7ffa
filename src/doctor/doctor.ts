import { relative } from 'pathe';
import { unlessRefused } from '../base/refusal.ts';
import { SEVERITIES } from '../check/finding.ts';
import { type Game, userFolder } from '../install/game.ts';
import { liveEngine } from '../install/patching/original.ts';
import { planPatch } from '../install/patching/plan.ts';
import { requestsFor } from '../install/patching/status.ts';
import type { Plan } from '../install/plan.ts';
import type { Check, DoctorFinding, Report } from './check.ts';
import { checkArchives, checkCarCount, checkGhosts } from './checks/content.ts';
import { checkModes } from './checks/modes.ts';
import { checkPatches } from './checks/engine.ts';
import { checkClutter, checkLanguages, checkLayout, checkWritableFolders } from './checks/folder.ts';
import { checkSettings } from './checks/settings.ts';
import { checkScaling, checkWrappers, findModernEngine } from './checks/wrappers.ts';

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

export interface DoctorReport {
  folder: string;
  /** The build's name. */
  engine?: string;
  /** The worst first. `planDoctorFixes` deals with those that are fixable. */
  findings: (Omit<DoctorFinding, 'fix'> & { isFixable: boolean })[];
}

const needsRebuild = ({ fix }: DoctorFinding) => fix === 'rebuild-engine';

async function runChecks(game: Game) {
  const findings: DoctorFinding[] = [];
  const report: Report = (finding) => void findings.push(finding);
  const engine = await unlessRefused(
    () => liveEngine(game),
    ({ problem }) =>
      report({
        code: 'engine/missing',
        severity: 'error',
        file: game.engine ?? game.data,
        message: problem,
        effect: 'Nothing can start.',
        remedy: 'Reinstall the game, or restore the engine from a backup.',
      }),
  );
  const installation = { game, engine, modernEngine: await findModernEngine(game) };
  for (const check of checks) await check(installation, report);

  // A fix asks for the repairs even if they are there, so that they stay when the patch that brought them is undone.
  const isPatched = engine && (await requestsFor(game, engine)).length > 0;
  const rebuild = findings.some(isPatched ? ({ fix }) => fix : needsRebuild)
    ? await unlessRefused(() => planPatch(game, { keep: true }))
    : undefined;
  // Where `patch` would refuse, the engine's own findings say why.
  if (!rebuild) for (const finding of findings.filter(needsRebuild)) delete finding.fix;
  return { engine, findings, rebuild };
}

/** Everything that is wrong with a game folder. Nothing is written. */
export async function diagnose(game: Game): Promise<DoctorReport> {
  const { engine, findings } = await runChecks(game);
  const shortened = (file: string) =>
    file.startsWith(`${game.root}/`) ? relative(game.data, file) || '.' : file;
  const shown = findings.map(({ fix, ...finding }) => ({
    ...finding,
    file: shortened(finding.file),
    isFixable: fix !== undefined,
  }));
  return {
    folder: game.data,
    engine: engine?.program.engine.name,
    findings: SEVERITIES.flatMap((level) => shown.filter(({ severity }) => severity === level)),
  };
}

/** Every safe fix, as one change that one `undo` takes back. */
export async function planDoctorFixes(game: Game): Promise<Plan> {
  const { findings, rebuild } = await runChecks(game);
  // In version 1.0, the rebuilt engine has another user folder.
  const before = await userFolder(game);
  const moved = (path: string) => path.replace(`${before}/`, () => `${rebuild?.userFolder ?? before}/`);
  const fixes = findings.flatMap(({ fix }) => (Array.isArray(fix) ? fix : []));
  const steps = [...(rebuild?.steps ?? []), ...fixes.map((step) => ({ ...step, path: moved(step.path) }))];
  const done = [
    rebuild?.steps[0].why,
    ...findings.flatMap(({ fix, code }) => (Array.isArray(fix) ? [fix.at(0)?.why ?? `fix ${code}`] : [])),
  ].flatMap((text) => text || []);
  const title = `Apply the doctor's fixes${done.length > 0 ? `: ${[...new Set(done)].join('; ')}` : ''}`;
  return { title, name: 'doctor', kind: 'fix', steps, notes: rebuild?.notes, warnings: rebuild?.warnings };
}
