import { indexPoints } from '../../geometry/point-index.ts';
import { pointsApart } from '../../geometry/series.ts';
import { type RoadPoint, type Roadway, type Side, bySide } from './roadway.ts';

/** Only every so many points are measured against other legs. */
const STRIDE = 3;

/** The room on each side of probe `i`, among the probes `near` it. */
function roomAt(probes: readonly RoadPoint[], i: number, near: readonly number[], most: number) {
  const { position, forward, halfWidth } = probes[i];
  const room = { left: most, right: most };
  for (let at = 0; at < near.length; at++) {
    if (pointsApart(i, near[at], probes.length) < 2) continue;
    const other = probes[near[at]];
    const east = other.position[0] - position[0];
    const north = other.position[2] - position[2];
    const across = east * forward[2] - north * forward[0];
    const wider = other.halfWidth - halfWidth;
    // The radius of the circle that touches this edge here, and the other road too.
    const radius =
      (east * east + north * north - wider * wider) / (2 * Math.max(1e-6, Math.abs(across) + wider)) -
      halfWidth;
    if (across < 0) room.left = Math.min(room.left, radius);
    else room.right = Math.min(room.right, radius);
  }
  return room;
}

/** How far each side can reach from the road's edge before it is nearer to another part of the road. */
export function roomBeside({ points }: Roadway, most: number): Record<Side, number[]> {
  const probes = points.filter((_, i) => i % STRIDE === 0);
  const index = indexPoints(probes.map(({ position }) => position));
  const rooms = probes.map(({ position, halfWidth }, i) =>
    roomAt(probes, i, index.around(position, 2 * (most + halfWidth)), most),
  );
  return bySide((side) =>
    points.map((_, i) => rooms[Math.round(i / STRIDE) % rooms.length][side < 0 ? 'left' : 'right']),
  );
}
