import { type ErrorDetails, PaddockError, catching } from './error.ts';

type OnRefusal = (error: PaddockError) => void;

/** The result of `work`, which may be asynchronous, or nothing if it refuses its input. Bugs still surface. */
export function unlessRefused<T>(work: () => Promise<T>, onRefusal?: OnRefusal): Promise<T | undefined>;
export function unlessRefused<T>(work: () => T, onRefusal?: OnRefusal): T | undefined;
export function unlessRefused(work: () => unknown, onRefusal?: OnRefusal): unknown {
  return catching(work, (error) => void onRefusal?.(error));
}

/** For a `catch` round a decoder: Paddock's own errors pass, and any other means that the file is damaged. */
export function asDamaged(
  cause: unknown,
  problem: string,
  details: Omit<ErrorDetails, 'code'>,
): PaddockError {
  if (cause instanceof PaddockError) return cause;
  return new PaddockError(problem, { code: 'file/damaged', cause, ...details });
}
