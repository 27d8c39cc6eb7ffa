import type { NamedFile } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { type CheckOptions, Examination, readingRules } from './examination.ts';
import { type Finding, isError, refusalOf, warnOf } from './finding.ts';
import { families } from './rules/index.ts';

export type { CheckOptions };

/** Runs every rule on a file. */
export function examine(file: NamedFile, options?: CheckOptions): Examination {
  const examination = new Examination(file, options);
  const { format, findings } = examination;
  if (!format)
    findings.reporter(readingRules, { file: file.name })(
      'file/unknown',
      'This is not a file that Paddock knows.',
    );
  for (const each of families) each.run(examination);
  // Last, since a file that the game passes over need not be readable.
  if (format && !findings.isBlocked()) examination.as(format);
  return examination;
}

/** What would go wrong in the game with this file, the worst first. A car's name matters: its members follow it. */
export function checkFile(file: NamedFile, options?: CheckOptions): Finding[] {
  return examine(file, options).findings.all();
}

/**
 * For builders, before they write: refuses a file with an error, and passes warnings on. Gives all findings.
 * The file is not on disk yet, so the messages leave out its name.
 */
export function assertValid(file: NamedFile, reporter: Reporter, options?: CheckOptions): Finding[] {
  const findings = checkFile(file, options);
  const error = findings.find(isError);
  if (error) throw refusalOf(error);
  for (const finding of findings)
    if (finding.severity === 'warning') warnOf({ ...finding, file: undefined }, reporter);
  return findings;
}
