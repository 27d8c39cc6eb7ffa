import { type Advice, advice, worded } from '../base/advice.ts';
import { omitUndefined } from '../base/collections.ts';
import type { Remark, Reporter } from '../base/reporter.ts';
import { PaddockError, type Place, describePlace } from '../base/error.ts';
import { formatCount } from '../base/words.ts';

/** `error` is kept for what crashes the game or breaks the race. */
export type Severity = 'error' | 'warning' | 'note';
export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'note'];

/**
 * How the effect is known: read from the game's code (`engine`), reasoned from that code (`derived`),
 * seen in the game or its shipped files (`observed`), or told by other tools' authors (`reported`).
 */
export type Evidence = 'engine' | 'derived' | 'observed' | 'reported';

/** A `safe` repair has one right answer; a `lossy` one gives up detail. */
export type FixKind = 'safe' | 'lossy';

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

/** One place where a rule is broken. */
export interface Occurrence extends Omit<Place, 'file' | 'member'> {
  message: string;
}

/** Something that would go wrong in the game. Repeats within one member make one finding. */
export interface Finding extends Occurrence {
  /** Stable, as in `line/origin-unclaimed`. */
  code: string;
  severity: Severity;
  file: string;
  member?: string;
  /** What the player would see. */
  effect: string;
  evidence: Evidence;
  /** The remedy as data, for a front end to word. */
  advice: Advice;
  /** The remedy as the command words it. */
  remedy: string;
  /** Present when `check --fix` has a repair for it. */
  fix?: FixKind;
  /** How often the rule is broken, this occurrence included. */
  count: number;
  /** The next few occurrences. */
  others: Occurrence[];
}

export const isError = ({ severity }: Finding): boolean => severity === 'error';

/** The worst first; otherwise the order is kept. */
export function bySeverity(findings: readonly Finding[]): Finding[] {
  return SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}

/** What is wrong, how often, and what the player would see. */
export function problemOf({ message, count, effect }: Omit<Finding, 'file'>): string {
  const repeats = count > 1 ? ` (And ${formatCount(count - 1, 'more place')}.)` : '';
  return `${message}${repeats} ${effect}`;
}

/** A finding's two forms of one remedy. */
export const remedyOf = (remedy: Advice) => ({ advice: remedy, remedy: worded(remedy) });

/** A finding as a warning of some other job. */
export function remarkOf(finding: Omit<Finding, 'file'> & Place): Remark {
  const { code } = finding;
  const text = [describePlace(finding), problemOf(finding)].filter(Boolean).join(': ');
  return { code, text, remedy: advice`${finding.advice} [${code}]` };
}

export function warnOf(finding: Omit<Finding, 'file'> & Place, reporter: Reporter): void {
  const { text, ...details } = remarkOf(finding);
  reporter.warn(text, details);
}

/** A finding as the reason why a job is refused. */
export function refusalOf(finding: Finding, file?: string): PaddockError {
  const { member, field, position } = finding;
  const { code, remedy } = remarkOf(finding);
  return new PaddockError(problemOf(finding), {
    code,
    remedy,
    ...omitUndefined({ file, member, field, position }),
  });
}
