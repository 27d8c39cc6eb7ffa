import { between, distance, inPlan, moved } from '../../../geometry/vector.ts';
import { WIDEST_CRACK } from '../ground/cracks.ts';
import { type OpenEdge, openEdgesOf } from '../ground/open-edges.ts';
import type { Site } from '../lap/cross-sections.ts';
import type { Panel } from './panels.ts';

const HEIGHT_METRES = 6;
const LONGEST_STRETCH_METRES = 4;
const SHORTEST_STRETCH_METRES = 0.5;
/** The ground tree closes a gap this narrow, so it is no edge. */
const HAIRLINE_GAP = 0.02;
/** A wall this near the edge guards it already. */
const GUARDED_METRES = 1;

/** Panels along every edge of the ground beyond which a car would fall out of the world. */
export function worldEdgePanels({ ground, solids }: Site): Panel[] {
  const panelsAlong = (edge: OpenEdge): Panel[] => {
    const { face, from, to, outward } = edge;
    const points = [0.5, 0.05, 0.95].map((share) => between(from, to, share));
    const voids = points.filter((point) =>
      [0.1, WIDEST_CRACK].every((metres) => {
        const [x, , z] = moved(point, outward, metres);
        return !ground.topAt(x, z, HAIRLINE_GAP);
      }),
    );
    if (voids.length === 0 || points.every((point) => solids.touches(point, GUARDED_METRES))) return [];
    // Where other ground carries on from a part of the edge, that part must stay open.
    if (voids.length < points.length && distance(from, to) > SHORTEST_STRETCH_METRES)
      return [...panelsAlong({ ...edge, to: points[0] }), ...panelsAlong({ ...edge, from: points[0] })];
    const [bottom, top] = [Math.min(from[1], to[1]) - 1, Math.max(from[1], to[1]) + HEIGHT_METRES];
    return [{ from: inPlan(from), to: inPlan(to), bottom, top, owner: face.owner }];
  };
  return openEdgesOf(ground.items, LONGEST_STRETCH_METRES).flatMap(panelsAlong);
}
