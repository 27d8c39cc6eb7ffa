import { useLayoutEffect, useRef, useState } from 'preact/hooks';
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
