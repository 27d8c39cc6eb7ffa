// What lies beside the road, and how far out each part of it reaches.
import { GRID_ZONE } from '../../engine/grid.ts';
import { indexPoints } from '../../geometry/point-index.ts';
import { mix, smoothStep, wrap } from '../../geometry/scalar.ts';
import { blurred, dilated, eroded, rotated } from '../../geometry/series.ts';
import { RUN_OFF_METRES } from '../centreline/dimensions.ts';
import { type Roadway, SIDES, type Side } from './roadway.ts';
import { pointsApart } from './neighbours.ts';
import type { OutlineSettings } from './settings.ts';

/** One side of the road. Each series is in metres from the road's edge, and none is less than the one before. */
export interface Verge {
  kerb: number[];
  gravel: number[];
  /** To the barrier, whether or not one is built. */
  runOff: number[];
  /** Cars that miss a corner go this way. */
  isOutsideOfCorner: boolean[];
}

export type Verges = Record<Side, Verge>;

const KERB_METRES = 1.2;
/** AI cars aim at a point at least 20 m ahead, so they cut well inside a tight corner. */
const CUTTING_METRES = 7;
const START_STRAIGHT_RUN_OFF_METRES = 5;
/** Left for the barriers between two legs. */
const ISLAND_METRES = 2;
/** Only every so many points are measured against other legs. */
const STRIDE = 3;

/** How far each side can reach from the road's edge before it is nearer to another part of the road. */
function roomBeside({ points }: Roadway, most: number): Record<Side, number[]> {
  const probes = points.filter((_, i) => i % STRIDE === 0);
  const index = indexPoints(probes.map(({ position }) => position));
  const rooms = probes.map(({ position, forward, halfWidth }, i) => {
    const room = { [-1]: most, [1]: most };
    for (const k of index.around(position, 2 * (most + halfWidth))) {
      if (pointsApart(i, k, probes.length) < 2) continue;
      const east = probes[k].position[0] - position[0];
      const north = probes[k].position[2] - position[2];
      const across = east * forward[2] - north * forward[0];
      const wider = probes[k].halfWidth - halfWidth;
      // The radius of the circle that touches this edge here, and the other road too.
      const radius =
        (east * east + north * north - wider * wider) / (2 * Math.max(1e-6, Math.abs(across) + wider)) -
        halfWidth;
      const side = across < 0 ? -1 : 1;
      if (radius < room[side]) room[side] = radius;
    }
    return room;
  });
  const along = (side: Side) => points.map((_, i) => rooms[Math.round(i / STRIDE) % rooms.length][side]);
  return { [-1]: along(-1), [1]: along(1) };
}

/** Closes gaps and drops scraps shorter than about `reach` points each way. */
const closedAndOpened = (flags: number[], reach: number) =>
  dilated(eroded(dilated(flags, reach), 2 * reach), reach);

function vergeOn(side: Side, { points, spacing }: Roadway, room: number[], settings: OutlineSettings): Verge {
  const inPoints = (metres: number) => Math.round(metres / spacing);
  const later = (series: number[], metres: number) => rotated(series, wrap(-inPoints(metres), series.length));
  const turns = (toward: number, radius: number) =>
    points.map(({ curvature }) => Number(curvature * toward > 1 / radius));

  const apex = dilated(turns(side, 170), inPoints(8));
  const exit = later(dilated(turns(-side, 110), inPoints(14)), 20);
  const hasKerb = closedAndOpened(
    apex.map((flag, i) => Math.max(flag, exit[i])),
    inPoints(8),
  );
  const kerb = hasKerb.map((flag) => (settings.kerbs ? flag * KERB_METRES : 0));

  const outside = closedAndOpened(later(dilated(turns(-side, 130), inPoints(30)), 12), inPoints(20));
  const widening = blurred(dilated(outside, inPoints(14)), inPoints(14));
  const least = blurred(dilated(turns(side, 70), inPoints(24)), inPoints(8)).map((share) =>
    mix(RUN_OFF_METRES.least, CUTTING_METRES, share),
  );
  const wanted = points.map((_, i) => {
    const fromStart = pointsApart(0, i, points.length) * spacing;
    const narrow = Math.min(settings.runOff, START_STRAIGHT_RUN_OFF_METRES);
    const usual = mix(
      narrow,
      settings.runOff,
      smoothStep(GRID_ZONE.lengthMetres - 60, GRID_ZONE.lengthMetres + 20, fromStart),
    );
    return Math.min(mix(usual, 2.2 * settings.runOff, widening[i]), 0.9 * room[i] - ISLAND_METRES / 2);
  });
  const runOff = blurred(eroded(wanted, inPoints(12)), inPoints(6)).map((metres, i) =>
    Math.max(metres, least[i]),
  );

  const isRoomy = closedAndOpened(
    outside.map((flag, i) => flag * Number(runOff[i] > 7)),
    inPoints(12),
  );
  const trapShares = blurred(eroded(isRoomy, inPoints(6)), inPoints(7));
  const gravel = trapShares.map((share, i) =>
    share < 0.02 ? kerb[i] : mix(kerb[i], Math.max(kerb[i], runOff[i] - 2), share),
  );
  return { kerb, gravel, runOff, isOutsideOfCorner: outside.map(Boolean) };
}

export function planVerges(road: Roadway, settings: OutlineSettings): Verges {
  const room = roomBeside(road, 2.5 * settings.runOff + ISLAND_METRES);
  const [left, right] = SIDES.map((side) => vergeOn(side, road, room[side], settings));
  return { [-1]: left, [1]: right };
}
