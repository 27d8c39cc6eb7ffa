import { PaddockError } from './error.ts';

/** The result of `work`, or nothing if it refuses its input. Bugs still surface. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof PaddockError) return undefined;
    throw error;
  }
}
