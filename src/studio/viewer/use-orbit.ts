import { useLayoutEffect, useState } from 'preact/hooks';
import type { Display } from './display/display.ts';
import { Orbit } from './gl/orbit.ts';
import type { Screen } from './gl/screen.ts';
import { isClose, wholeView } from './viewpoints.ts';

/** Shows `display` on a screen under the user's camera, which frames it afresh only when `subject` changes. */
export function useOrbit(screen: Screen | undefined, display: Display | undefined, subject: string) {
  const [orbit, setOrbit] = useState<Orbit>();
  const [isInGame, setInGame] = useState(false);
  const [framed, setFramed] = useState<string>();

  useLayoutEffect(() => {
    if (!screen) return;
    const made = new Orbit(screen.host, (camera) => {
      screen.look({ ...camera, isInGame: isClose(camera) });
      setInGame(isClose(camera));
    });
    setOrbit(made);
    return () => made.dispose();
  }, [screen]);

  useLayoutEffect(() => {
    if (!screen || !orbit) return;
    screen.show(display);
    if (!display) return;
    // A car's cockpit is another subject than its outside.
    const shown = `${subject} ${!!display.eye}`;
    orbit.isOverLand = !!display.isLand;
    if (framed !== shown) orbit.jumpTo(wholeView(display, screen.aspect));
    setFramed(shown);
  }, [orbit, display]);

  return { orbit, isInGame, framed };
}
