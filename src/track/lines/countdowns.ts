// The two distances that a racing line counts down. `needsCare` marks the nodes of corners and their braking.
import type { Line } from '../../formats/viper/line.ts';
import { wrap } from '../../geometry/scalar.ts';
import { stretchesOf } from '../../geometry/series.ts';
import { NO_APEX_METRES } from './nodes.ts';

/**
 * Metres to the next braking point, and negative from there to the end of the corner. The AI ignores a small
 * excess of speed unless this is low.
 */
export function brakingCountdown({ nodes }: Line, needsCare: boolean[]): number[] {
  const metres = nodes.map(() => 0);
  if (!needsCare.includes(true) || !needsCare.includes(false)) return metres;
  // Twice round, so that the count carries over the start line.
  for (let step = 0; step < 2 * nodes.length; step++) {
    const here = step % nodes.length;
    const before = wrap(step - 1, nodes.length);
    if (needsCare[here] && needsCare[before]) metres[here] = metres[before] - nodes[before].segmentLength;
    const back = wrap(-step - 1, nodes.length);
    const after = wrap(-step, nodes.length);
    if (!needsCare[back]) metres[back] = (needsCare[after] ? 0 : metres[after]) + nodes[back].segmentLength;
  }
  return metres;
}

/** Metres to the next corner's tightest point. */
export function apexCountdown({ nodes }: Line, needsCare: boolean[]): number[] {
  const tightest = stretchesOf(needsCare).map(({ first, count }) =>
    Array.from({ length: count }, (_, i) => (first + i) % nodes.length).reduce((best, i) =>
      nodes[i].curvature > nodes[best].curvature ? i : best,
    ),
  );
  const apexes = new Set(tightest);
  const metres = nodes.map(() => NO_APEX_METRES);
  for (let step = 2 * nodes.length - 1; step >= 0; step--) {
    const here = step % nodes.length;
    const after = (step + 1) % nodes.length;
    metres[here] = apexes.has(here) ? 0 : Math.min(NO_APEX_METRES, metres[after] + nodes[here].segmentLength);
  }
  return metres;
}
