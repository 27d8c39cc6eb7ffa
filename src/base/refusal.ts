import { PaddockError } from './error.ts';

type OnRefusal = (error: PaddockError) => void;

/** The result of `work`, which may be asynchronous, or nothing if it refuses its input. Bugs still surface. */
export function unlessRefused<T>(work: () => Promise<T>, onRefusal?: OnRefusal): Promise<T | undefined>;
export function unlessRefused<T>(work: () => T, onRefusal?: OnRefusal): T | undefined;
export function unlessRefused(work: () => unknown, onRefusal?: OnRefusal): unknown {
  const refused = (error: unknown): void => {
    if (!(error instanceof PaddockError)) throw error;
    onRefusal?.(error);
  };
  try {
    const result = work();
    return result instanceof Promise ? result.catch(refused) : result;
  } catch (error) {
    return refused(error);
  }
}
