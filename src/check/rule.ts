import type { Advice } from '../base/advice.ts';
import type { Place } from '../base/error.ts';
import type { Examination } from './examination.ts';
import type { Evidence, FixKind, Severity } from './finding.ts';

/** One way to fail. `docs/checks.md` is generated from these. */
export interface Rule {
  severity: Severity;
  /** The condition, in general terms. */
  when: string;
  /** What the player would see. */
  effect: string;
  evidence: Evidence;
  remedy: Advice;
  fix?: FixKind;
  /** The member cannot be trusted, so later rules leave it alone and one fault gives one finding. */
  blocks?: true;
}

/** Rules by their code. */
export type Rules<Code extends string = string> = Readonly<Record<Code, Rule>>;

export type Report<Code extends string> = (code: Code, message: string, place?: Place) => void;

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
