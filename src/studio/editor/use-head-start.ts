import { useEffect, useState } from 'preact/hooks';

const HEAD_START_MILLISECONDS = 1000;

/** True at first if `isWanted`. Checks and swatches wait for it to end, so that a scene has the cores to itself. */
export function useHeadStart(isWanted: boolean): boolean {
  const [isRunning, setRunning] = useState(isWanted);
  useEffect(() => {
    const timer = setTimeout(() => setRunning(false), HEAD_START_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  return isRunning;
}
