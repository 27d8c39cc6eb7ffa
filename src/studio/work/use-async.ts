import { useEffect, useState } from 'preact/hooks';
import { Cancelled } from './connect.ts';

export interface Async<T> {
  /** The latest result. It stays while the next is on its way, so that a view does not blink. */
  value?: T;
  error?: unknown;
  isBusy: boolean;
}

/** Runs `work` whenever `inputs` change. A result that has been overtaken is dropped. */
export function useAsync<T>(work: () => Promise<T> | T, inputs: readonly unknown[]): Async<T> {
  const [state, setState] = useState<Async<T>>({ isBusy: true });
  useEffect(() => {
    let isCurrent = true;
    setState(({ value }) => ({ value, isBusy: true }));
    Promise.resolve()
      .then(work)
      .then(
        (value) => isCurrent && setState({ value, isBusy: false }),
        (error: unknown) => isCurrent && !(error instanceof Cancelled) && setState({ error, isBusy: false }),
      );
    return () => void (isCurrent = false);
  }, inputs);
  return state;
}
