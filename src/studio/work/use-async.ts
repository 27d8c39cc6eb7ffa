import { useEffect, useState } from 'preact/hooks';

export interface Async<T> {
  /** The latest result. It stays while the next is on its way, so that a view does not blink. */
  value?: T;
  error?: unknown;
  isBusy: boolean;
}

/** Runs `work` whenever `inputs` change. Once overtaken, its signal is aborted and its result dropped. */
export function useAsync<T>(
  work: (signal: AbortSignal) => Promise<T> | T,
  inputs: readonly unknown[],
): Async<T> {
  const [state, setState] = useState<Async<T>>({ isBusy: true });
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    setState(({ value }) => ({ value, isBusy: true }));
    Promise.resolve()
      .then(() => work(signal))
      .then(
        (value) => signal.aborted || setState({ value, isBusy: false }),
        (error: unknown) => signal.aborted || setState({ error, isBusy: false }),
      );
    return () => controller.abort();
  }, inputs);
  return state;
}
