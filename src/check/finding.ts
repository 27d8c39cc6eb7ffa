import type { Vec3 } from '../geometry/vector.ts';

/** `error` is kept for what crashes the game or breaks the race. */
export type Severity = 'error' | 'warning' | 'note';

/** Something that would go wrong in the game. */
export interface Finding {
  /** Stable, as in `track/origin-unclaimed`. */
  code: string;
  severity: Severity;
  file: string;
  member?: string;
  field?: string;
  position?: Vec3;
  message: string;
  remedy: string;
}
