import { useEffect, useState } from 'preact/hooks';

const DELAY_MILLISECONDS = 1000;

/** True at first if `isWanted`. Checks and thumbnails wait for it to end, so that a scene has the cores to itself. */
export function useDelay(isWanted: boolean): boolean {
  const [isRunning, setRunning] = useState(isWanted);
  useEffect(() => {
    const timer = setTimeout(() => setRunning(false), DELAY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  return isRunning;
}
