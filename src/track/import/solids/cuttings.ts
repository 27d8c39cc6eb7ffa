import { between, inPlan, moved } from '../../../geometry/vector.ts';
import { isPaved } from '../faces.ts';
import { openEdgesOf } from '../ground/open-edges.ts';
import type { Site } from '../lap/cross-sections.ts';
import type { Panel } from './panels.ts';

const LONGEST_STRETCH_METRES = 4;
/** A car rides up a lower step, and is thrown into the air by a higher one. */
const LOWEST_BANK_METRES = 0.9;
/** The wall stops this far below the brink, clear of the cars up there. */
const BRINK_METRES = 0.2;

/** Panels along the foot of each bank that is left where the road lies sunk in the terrain. */
export function cuttingPanels({ ground, solids }: Site): Panel[] {
  const paved = ground.items.filter(({ surface }) => isPaved(surface));
  return openEdgesOf(paved, LONGEST_STRETCH_METRES).flatMap(({ from, to, outward }) => {
    const foot = between(from, to, 0.5);
    const [x, , z] = moved(foot, outward, 0.05);
    const brink = ground.topAt(x, z);
    if (!brink || isPaved(brink.face.surface) || brink.height - foot[1] < LOWEST_BANK_METRES) return [];
    if (solids.touches(foot, 0.5)) return [];
    const [bottom, top] = [Math.min(from[1], to[1]), brink.height - BRINK_METRES];
    return { from: inPlan(from), to: inPlan(to), bottom, top, owner: brink.face.owner };
  });
}
