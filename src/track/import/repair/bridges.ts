import type { Reporter } from '../../../base/reporter.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { planBoxOf } from '../../../geometry/plan-index.ts';
import { indexPoints } from '../../../geometry/point-index.ts';
import { centroidOf, heightOn } from '../../../geometry/triangle-soup.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import { type Face, type FaceIndex, HEADROOM, isPaved, isRoad, onFace } from '../../faces.ts';
import { type Loop, besideLap } from '../../stations.ts';
import { ChangeReport } from '../change-report.ts';

/** Terrain this far above the road is the roof of a tunnel. Lower, it is cut away. */
export const TUNNEL_METRES = 4;
const SIDE_METRES = 20;

/** Whether two faces meet, give or take a crack. */
function touches(face: Face, other: Face): boolean {
  const box = planBoxOf(face.corners, 0.1);
  return other.corners.some(
    ([x, y, z]) =>
      x >= box[0] && z >= box[1] && x <= box[2] && z <= box[3] && Math.abs(y - heightOn(face, x, z)) < 0.1,
  );
}

/**
 * Marks the faces that pass over the lap, and the rest of the same decks for as long as they stay off the
 * ground. Otherwise a deck would be a cliff beside the road.
 */
export function markBridges(index: FaceIndex, lap: Loop, reporter: Reporter): void {
  const driven = new Set<Face>();
  const decks = new Map<Face, Vec3>();
  lap.forEach((_, station) => {
    for (const metresRight of [0, -2, 2]) {
      const point = besideLap(lap, station, metresRight);
      for (const { face, height } of index.layersAt(point, 1)) {
        const room = face.surface === Surface.grass ? TUNNEL_METRES : HEADROOM;
        if (height > point[1] + room) decks.set(face, onFace(face, point));
        else if (height > point[1] - 1) driven.add(face);
      }
    }
  });

  // A lamp or a balcony hangs over the side of the road alone.
  const stations = indexPoints(lap);
  for (const face of index.items.filter(({ surface }) => isPaved(surface))) {
    const middle = centroidOf(face.corners);
    const near = stations.around(middle, SIDE_METRES);
    const isAloft = near.length > 0 && near.every((station) => middle[1] > lap[station][1] + HEADROOM);
    if (isAloft && !decks.has(face) && index.farBelow(face).some(isRoad)) decks.set(face, middle);
  }

  const bridges = new ChangeReport();
  for (const [deck, place] of decks) {
    if (driven.has(deck)) continue;
    deck.isOverhead = true;
    bridges.add(deck.owner, place);
    for (const face of index.around(deck.corners, 0.1)) {
      // Terrain over the lap is a hill with a tunnel, and the rest of the hill stays ground.
      if (face.owner !== deck.owner || face.surface === Surface.grass || decks.has(face)) continue;
      if (touches(deck, face) && index.farBelow(face).length > 0) decks.set(face, place);
    }
  }
  bridges.warn(
    reporter,
    'scene/bridge-not-solid',
    'The game has one ground for each place, so a bridge is drawn but not solid',
  );
}
