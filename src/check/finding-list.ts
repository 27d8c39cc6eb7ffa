import type { Place } from '../base/error.ts';
import { type Finding, type Report, type Rules, bySeverity, remedyOf } from './finding.ts';

/** Collects what rules report, and folds repeats together. */
export class FindingList {
  readonly #byPlace = new Map<string, Finding>();
  readonly #blocked = new Set<string | undefined>();
  readonly #mostOthers: number;

  /** `mostOthers` repeats of each finding are kept, and the rest only counted. */
  constructor(mostOthers = 20) {
    this.#mostOthers = mostOthers;
  }

  /** Reports on `rules`, at `home` unless a report names another file or member. */
  reporter<Code extends string>(rules: Rules<Code>, home: Place & { file: string }): Report<Code> {
    return (code, message, place) => {
      const { file = home.file, member = home.member, ...detail } = place ?? {};
      const key = `${code}\0${file}\0${member}`;
      const first = this.#byPlace.get(key);
      if (first) {
        if (first.count++ <= this.#mostOthers) first.others.push({ message, ...detail });
        return;
      }
      const { severity, when, blocks, remedy, ...rest } = rules[code];
      if (blocks) this.#blocked.add(member);
      this.#byPlace.set(key, {
        code,
        severity,
        file,
        member,
        ...detail,
        message,
        ...rest,
        ...remedyOf(remedy),
        count: 1,
        others: [],
      });
    };
  }

  /** Whether a rule that blocks has been broken in this member or, with none, in the file itself. */
  isBlocked(member?: string): boolean {
    return this.#blocked.has(member);
  }

  all(): Finding[] {
    return bySeverity([...this.#byPlace.values()]);
  }
}
