// The game knows one surface for each point of the plan, so where faces overlap, one must give way.
import { Surface } from '../../../engine/surfaces.ts';
import { planBoxOf } from '../../../geometry/plan-index.ts';
import { heightOn } from '../../../geometry/triangle-soup.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import { APRON, type Face, FaceIndex, isPaved, isSliver, withCorners } from '../faces.ts';
import { HAIRLINE, type Polygon, overlapInPlan, partWhere, reachesInto, remainderOf } from './cutting.ts';

/** More than any difference in height. */
const ALWAYS = 100_000;
/** Cutting leaves scraps of the losing surface along the winner's seams. The ground tree closes such gaps. */
const NARROWEST_SCRAP = 0.002;

/**
 * What is added to a face's height before the highest wins. Road and kerb beat an apron, and that the
 * terrain, at any height. Of two level surfaces the more particular one wins.
 */
function headStart({ surface, normal, isOverhead }: Face): number {
  const paving = surface === APRON ? ALWAYS / 2 : isPaved(surface) ? ALWAYS : 0;
  // A hill over the lap gives way to the road as any terrain does, but not to the water under it.
  const rank = isOverhead && surface !== Surface.grass ? -ALWAYS : paving;
  const isCommon = surface === Surface.road || surface === Surface.grass;
  return rank + (isCommon ? 0 : 0.005) - (normal[1] < 0 ? 0.002 : 0);
}

/** The part of `rival` that lies above `face`, head starts counted. */
function winningPart(rival: Face, face: Face, winsTies: boolean): Polygon {
  const lead = headStart(rival) - headStart(face);
  const advantage = ([x, y, z]: Vec3) => y + lead - heightOn(face, x, z);
  // Measured both ways, so that the two faces agree on whether they tie.
  const isTie =
    rival.corners.every((corner) => Math.abs(advantage(corner)) < HAIRLINE) ||
    face.corners.every(([x, y, z]) => Math.abs(heightOn(rival, x, z) + lead - y) < HAIRLINE);
  if (isTie) return winsTies ? rival.corners : [];
  const part = partWhere(rival.corners, advantage);
  return reachesInto(face, part) ? part : [];
}

/** Faces that do not overlap in plan view. `onCut` hears of each face that gave way, and to which. */
export function resolveOverlaps(faces: readonly Face[], onCut?: (loser: Face, winner: Face) => void): Face[] {
  const index = new FaceIndex(faces);
  return faces.flatMap((face, own) => {
    const cuts: Polygon[] = [];
    for (const other of index.indicesIn(planBoxOf(face.corners))) {
      if (other === own || !overlapInPlan(face, faces[other])) continue;
      const cut = winningPart(faces[other], face, other < own);
      if (cut.length === 0) continue;
      if (cuts.length === 0) onCut?.(face, faces[other]);
      cuts.push(cut);
    }
    if (cuts.length === 0) return face;
    const pieces = remainderOf(face, cuts).map((corners) => withCorners(face, corners));
    return pieces.filter((piece) => !isSliver(piece, NARROWEST_SCRAP));
  });
}
