import { Command as CommanderCommand, Option } from 'commander';
import { type Report, printJson, printReport } from './terminal.ts';

/** How a command ends: a report for people, or one value for `--json`. */
export interface Result extends Report {
  json: unknown;
  /** Makes the exit code 1. */
  hasFailed?: boolean;
}

export function printResult(result: Result, { json }: { json?: boolean }): void {
  if (result.hasFailed) process.exitCode = 1;
  if (json) printJson(result.json);
  else printReport(result);
}

export class Command extends CommanderCommand {
  override createCommand(name?: string): Command {
    return new Command(name);
  }

  choice(flags: string, description: string, choices: readonly string[]): this {
    return this.addOption(new Option(flags, description).choices(choices));
  }

  /** Sets the action, whose result is printed, and adds `--json`. */
  result(work: (...values: never[]) => Promise<Result>): this {
    return this.option('--json', 'print the result as JSON').action(async (...values: unknown[]) =>
      printResult(await work(...(values as never[])), this.opts()),
    );
  }
}
