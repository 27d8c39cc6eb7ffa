import { Surface } from '../../../engine/surfaces.ts';
import { planBoxOf } from '../../../geometry/plan-index.ts';
import { centroidOf, heightOn } from '../../../geometry/triangle-soup.ts';
import { type Vec3, moved } from '../../../geometry/vector.ts';
import type { Face, FaceIndex } from '../faces.ts';
import { type Loop, rightAt } from '../lap/loop.ts';

/** Cars pass under anything this far above them. */
export const HEADROOM = 2;
/** Terrain this far above the road is the roof of a tunnel. Lower, it is cut away. */
export const TUNNEL_METRES = 4;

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
export function markBridges(index: FaceIndex, lap: Loop, onBridge: (face: Face, at: Vec3) => void): void {
  const driven = new Set<Face>();
  const decks = new Map<Face, Vec3>();
  lap.forEach((centre, station) => {
    for (const metresRight of [0, -2, 2]) {
      const [x, y, z] = moved(centre, rightAt(lap, station), metresRight);
      for (const { face, height } of index.layersAt(x, z, 1)) {
        const room = face.surface === Surface.grass ? TUNNEL_METRES : HEADROOM;
        if (height > y + room) decks.set(face, [x, height, z]);
        else if (height > y - 1) driven.add(face);
      }
    }
  });

  const isAloft = (face: Face) => {
    const [x, y, z] = centroidOf(face.corners);
    return index.layersAt(x, z).some((layer) => layer.height < y - HEADROOM);
  };
  for (const [deck, place] of decks) {
    if (driven.has(deck)) continue;
    deck.isOverhead = true;
    onBridge(deck, place);
    for (const near of index.indicesIn(planBoxOf(deck.corners, 0.1))) {
      const face = index.items[near];
      // Terrain over the lap is a hill with a tunnel, and the rest of the hill stays ground.
      if (face.owner !== deck.owner || face.surface === Surface.grass || decks.has(face)) continue;
      if (touches(deck, face) && isAloft(face)) decks.set(face, place);
    }
  }
}
