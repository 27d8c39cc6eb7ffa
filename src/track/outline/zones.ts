// Which parts of the lap are corners, the grid and so on, for a style to dress.
import { GRID_ZONE } from '../../engine/grid.ts';
import { wrap } from '../../geometry/scalar.ts';
import { dilated, eroded, largest, pointsApart, rotated } from '../../geometry/series.ts';
import { noiseAt } from '../../media/noise.ts';
import { type Roadway, SIDES, type Side } from './roadway.ts';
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

/** 1 at apexes and corner exits, or only at the apexes of tight corners. */
export function kerbPlaces(road: Roadway, side: Side, kerbs: 'corners' | 'tightCorners'): number[] {
  if (kerbs === 'tightCorners') return despeckled(nearTurns(road, side, 60, 8), road.inPoints(8));
  const exits = nearTurns(road, -side, 110, 14, 20);
  const wanted = nearTurns(road, side, 170, 8).map((flag, i) => Math.max(flag, exits[i]));
  return despeckled(wanted, road.inPoints(8));
}

/** The tightest point of each of the few tightest corners. */
function tightestPoints({ points, inPoints }: Roadway): number[] {
  const bends = points.map(({ curvature }) => Math.abs(curvature));
  const chosen: number[] = [];
  for (let most = largest(bends); most >= 0 && chosen.length < MOST_VIEWPOINTS; most = largest(bends)) {
    const tightest = bends.indexOf(most);
    chosen.push(tightest);
    for (let k = -inPoints(400); k <= inPoints(400); k++) bends[wrap(tightest + k, bends.length)] = -1;
  }
  return chosen;
}

/** Whether each point of the road has a zone on one side. */
export function zoneFlags(zone: Zone, road: Roadway, side: Side): boolean[] {
  const { points, spacing, infield } = road;
  const isOutside = side !== infield;
  const within = (metres: number, ...centres: number[]) =>
    points.map((_, i) => centres.some((centre) => pointsApart(i, centre, points.length) * spacing < metres));
  const outsideTurns = (radius: number, metres: number, delay: number) =>
    despeckled(nearTurns(road, -side, radius, metres, delay), road.inPoints(20)).map(Boolean);
  switch (zone) {
    case 'patches':
      return points.map((_, i) => noiseAt((i * spacing) / 110, 3 * side, 8) > 0.5);
    case 'outside':
      return points.map(() => isOutside);
    case 'outsideBlocks':
      return points.map(
        (_, i) => isOutside && (pointsApart(i, 0, points.length) * spacing + 100) % 560 < 400,
      );
    case 'slowCorners': {
      const [left, right] = SIDES.map((toward) => nearTurns(road, toward, 80, 110));
      return left.map((flag, i) => flag + right[i] > 0);
    }
    case 'grid':
      return within(GRID_ZONE.lengthMetres - 60, 0);
    case 'outsideGrid':
      return within(isOutside ? 95 : 0, road.indexAt(-45));
    case 'corners':
      return outsideTurns(130, 36, 12);
    case 'hairpins':
    case 'hairpinRunOff':
      return outsideTurns(35, 40, 16);
    case 'viewpoints':
      return within(24, ...tightestPoints(road).filter((i) => points[i].curvature * side < 0));
  }
}
