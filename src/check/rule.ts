import type { Examination } from './examination.ts';
import type { Report, Rules } from './finding.ts';

export type { Report, Rule, Rules } from './finding.ts';

/** Finds the things of one kind in a file, such as its textures, or the track that it is. */
export type Subject<T> = (examination: Examination) => Iterable<{ value: T; member?: string }>;

/** Rules that share a subject and a computation. */
export interface Family {
  rules: Rules;
  run(examination: Examination): void;
}

export function family<T, Code extends string>(
  subject: Subject<T>,
  rules: Rules<Code>,
  inspect: (value: T, report: Report<Code>, examination: Examination) => void,
): Family {
  return {
    rules,
    run(examination) {
      for (const { value, member } of subject(examination)) {
        const report = examination.findings.reporter(rules, { file: examination.file.name, member });
        inspect(value, report, examination);
      }
    },
  };
}
