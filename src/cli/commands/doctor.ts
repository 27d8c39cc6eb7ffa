import { worded } from '../../base/advice.ts';
import { type DoctorReport, diagnose, planDoctorFixes } from '../../doctor/doctor.ts';
import { tally } from '../findings.ts';
import { type GameOptions, carryOut, gameFrom, withPlanOptions } from '../game.ts';
import type { DefineCommand } from '../program.ts';

function findingText(finding: DoctorReport['findings'][number]): string {
  const { severity, file, message, effect, remedy, code, isFixable } = finding;
  const fix = remedy && `\n  fix: ${worded(remedy)}${isFixable ? ' (--fix does this.)' : ''}`;
  return `\n${severity}: ${file}: ${message} [${code}]\n  why: ${effect}${fix}`;
}

export const define: DefineCommand = (command) =>
  withPlanOptions(command)
    .description('find what keeps the game from running well, and say why and how to fix it')
    .option('--fix', 'apply the safe fixes; `paddock undo` takes them back')
    .result(async (options: GameOptions & { fix?: boolean }) => {
      const game = await gameFrom(options);
      const fix = options.fix ? await carryOut(game, () => planDoctorFixes(game), options) : undefined;
      const report = await diagnose(game);
      const { folder, engine, findings } = report;
      const fixable = findings.filter(({ isFixable }) => isFixable).length;
      const text = [
        `${fix ? '\n' : ''}${engine ? `${engine}, in ${folder}` : folder}`,
        ...findings.map(findingText),
        `\n${tally(findings)}.${fixable > 0 ? ` "paddock doctor --fix" deals with ${fixable}.` : ''}`,
      ];
      return {
        json: { ...report, fix },
        text,
        hasFailed: findings.some(({ severity }) => severity === 'error'),
      };
    });
