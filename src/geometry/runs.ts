import { stretchesOf } from './series.ts';

/** The indices of each unbroken run of a loop in which a flag is set. */
export const runsOf = (flags: readonly boolean[]): number[][] =>
  stretchesOf(flags).map(({ first, count }) =>
    Array.from({ length: count }, (_, k) => (first + k) % flags.length),
  );
