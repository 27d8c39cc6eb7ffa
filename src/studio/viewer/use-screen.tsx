import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Busy, ErrorNotice } from '../ui/layout.tsx';
import { Screen } from './gl/screen.ts';
import './viewer.css';

/** A screen in the element that gets `host` as its ref, for as long as the component is on show. */
export function useScreen() {
  const host = useRef<HTMLDivElement>(null);
  const [screen, setScreen] = useState<Screen>();
  const [error, setError] = useState<unknown>();
  useLayoutEffect(() => {
    if (!host.current) return;
    try {
      const made = new Screen(host.current);
      setScreen(made);
      return () => made.dispose();
    } catch (thrown) {
      setError(thrown);
    }
  }, []);
  return { host, screen, error };
}

/** Lies on a screen that has nothing to show: why not, or what it waits for. */
export function ViewerMessage({ error, busyWith }: { error: unknown; busyWith?: string }) {
  if (!error && !busyWith) return null;
  return <div class="viewer-message">{error ? <ErrorNotice error={error} /> : <Busy>{busyWith}</Busy>}</div>;
}
