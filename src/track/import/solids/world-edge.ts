import { between, moved } from '../../../geometry/vector.ts';
import { WIDEST_CRACK } from '../ground/cracks.ts';
import { openEdgesOf } from '../ground/open-edges.ts';
import type { Site } from '../lap/cross-sections.ts';
import { type Panel, inPlan } from './panels.ts';

const HEIGHT_METRES = 6;
const LONGEST_STRETCH_METRES = 4;
/** The ground tree closes a gap this narrow, so it is no edge. */
const HAIRLINE_GAP = 0.02;
/** A wall this near the edge guards it already. */
const GUARDED_METRES = 1;

/** Panels along every edge of the ground beyond which a car would fall out of the world. */
export function worldEdgePanels({ ground, solids }: Site): Panel[] {
  return openEdgesOf(ground.items, LONGEST_STRETCH_METRES).flatMap(({ face, from, to, outward }) => {
    const points = [0.5, 0.05, 0.95].map((share) => between(from, to, share));
    const isVoid = points.some((point) =>
      [0.1, WIDEST_CRACK].every((metres) => {
        const [x, , z] = moved(point, outward, metres);
        return !ground.topAt(x, z, HAIRLINE_GAP);
      }),
    );
    if (!isVoid || points.every((point) => solids.touches(point, GUARDED_METRES))) return [];
    const [bottom, top] = [Math.min(from[1], to[1]) - 1, Math.max(from[1], to[1]) + HEIGHT_METRES];
    return { from: inPlan(from), to: inPlan(to), bottom, top, owner: face.owner };
  });
}
