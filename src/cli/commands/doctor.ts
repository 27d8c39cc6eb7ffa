import { worded } from '../../base/advice.ts';
import { type DoctorReport, diagnose, planDoctorFixes } from '../../doctor/doctor.ts';
import { tally } from '../findings.ts';
import { type GameOptions, carryOut, gameFrom, withPlanOptions } from '../game.ts';
import type { DefineCommand } from '../program.ts';
import { print, printJson } from '../terminal.ts';

function show({ folder, engine, findings }: DoctorReport): void {
  print(engine ? `${engine}, in ${folder}` : folder);
  for (const { severity, file, message, effect, remedy, code, isFixable } of findings) {
    print(`\n${severity}: ${file}: ${message} [${code}]\n  why: ${effect}`);
    if (remedy) print(`  fix: ${worded(remedy)}${isFixable ? ' (--fix does this.)' : ''}`);
  }
  const fixable = findings.filter(({ isFixable }) => isFixable).length;
  print(`\n${tally(findings)}.${fixable > 0 ? ` "paddock doctor --fix" deals with ${fixable}.` : ''}`);
}

export const define: DefineCommand = (command) =>
  withPlanOptions(command)
    .description('find what keeps the game from running well, and say why and how to fix it')
    .option('--fix', 'apply the safe fixes; `paddock undo` takes them back')
    .action(async (options: GameOptions & { fix?: boolean }) => {
      const game = await gameFrom(options);
      const fix = options.fix ? await carryOut(game, () => planDoctorFixes(game), options) : undefined;
      const report = await diagnose(game);
      if (fix && !options.json) print('');
      if (options.json) printJson({ ...report, fix });
      else show(report);
      if (report.findings.some(({ severity }) => severity === 'error')) process.exitCode = 1;
    });
