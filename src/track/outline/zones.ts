// Which parts of the lap are corners, the grid and so on, for a style to dress.
import { GRID_ZONE } from '../../engine/grid.ts';
import { wrap } from '../../geometry/scalar.ts';
import { dilated, eroded, rotated } from '../../geometry/series.ts';
import { noiseAt } from '../../media/noise.ts';
import { pointsApart } from './neighbours.ts';
import type { Roadway, Side } from './roadway.ts';
import type { Zone } from './styles.ts';

const MOST_VIEWPOINTS = 4;

/** Closes gaps and drops runs shorter than about `reach` points each way. */
const despeckled = (flags: number[], reach: number) =>
  dilated(eroded(dilated(flags, reach), 2 * reach), reach);

/** 1 within `metres` of where the road turns toward a side more tightly than `radius`, moved on by `delay` metres. */
export function nearTurns(
  { points, inPoints }: Roadway,
  toward: number,
  radius: number,
  metres: number,
  delay = 0,
): number[] {
  const turns = points.map(({ curvature }) => Number(curvature * toward > 1 / radius));
  return rotated(dilated(turns, inPoints(metres)), wrap(-inPoints(delay), points.length));
}

/** 1 at apexes and corner exits. */
export function kerbPlaces(road: Roadway, side: Side): number[] {
  const exits = nearTurns(road, -side, 110, 14, 20);
  const wanted = nearTurns(road, side, 170, 8).map((flag, i) => Math.max(flag, exits[i]));
  return despeckled(wanted, road.inPoints(8));
}

/** The tightest point of each of the few tightest corners. */
function tightestPoints({ points, inPoints }: Roadway): number[] {
  const bend = (i: number) => Math.abs(points[i].curvature);
  const chosen: number[] = [];
  for (const i of [...points.keys()].sort((a, b) => bend(b) - bend(a))) {
    if (chosen.length === MOST_VIEWPOINTS) break;
    if (chosen.every((other) => pointsApart(i, other, points.length) > inPoints(400))) chosen.push(i);
  }
  return chosen;
}

/** For each zone, whether a point of the road has it on this side. */
export function zonesOn(road: Roadway, side: Side): Record<Zone, (i: number) => boolean> {
  const { points, spacing, infield } = road;
  const metresBetween = (i: number, other: number) => pointsApart(i, other, points.length) * spacing;
  const corners = despeckled(nearTurns(road, -side, 130, 36, 12), road.inPoints(20));
  const hairpins = despeckled(nearTurns(road, -side, 35, 40, 16), road.inPoints(20));
  const viewpoints = tightestPoints(road).filter((i) => points[i].curvature * side < 0);
  return {
    patches: (i) => noiseAt((i * spacing) / 110, 3 * side, 8) > 0.5,
    outside: () => side !== infield,
    outsideBlocks: (i) => side !== infield && (metresBetween(i, 0) + 100) % 560 < 400,
    grid: (i) => metresBetween(i, 0) < GRID_ZONE.lengthMetres - 60,
    outsideGrid: (i) => side !== infield && metresBetween(i, road.indexAt(-45)) < 95,
    corners: (i) => corners[i] > 0,
    hairpins: (i) => hairpins[i] > 0,
    viewpoints: (i) => viewpoints.some((viewpoint) => metresBetween(i, viewpoint) < 24),
  };
}
