import { GRID_ZONE, gridSlotMetres } from '../../engine/grid.ts';
import { type Line, type LineNode, lapLength } from '../../formats/viper/line.ts';
import { nearestIndex } from '../../geometry/polyline.ts';
import { mix } from '../../geometry/scalar.ts';
import { resampleSpline } from '../../geometry/spline.ts';
import type { Vec2, Vec3 } from '../../geometry/vector.ts';
import type { CentrePoint, TrackScene } from '../track-scene.ts';
import { FINE_SPACING_METRES, lineThrough } from './nodes.ts';
import { claimOrigin } from './origin.ts';

/** The whole grid must stand in the last sector, and for a reversed race in the first. */
function lapSectors(lap: number): (node: LineNode) => number {
  const sectors = lap / 3 > GRID_ZONE.lengthMetres + FINE_SPACING_METRES ? 3 : 2;
  // On a lap too short for the usual eight cars both ways, the forward race gets the room.
  const beforeGrid = Math.max(FINE_SPACING_METRES, lap - gridSlotMetres(7) - 2 * FINE_SPACING_METRES);
  const sectorMetres = Math.min(lap / sectors, beforeGrid);
  return ({ distance }) => Math.min(sectors, 1 + Math.floor(distance / sectorMetres));
}

/** Moves one place onto `target`, and those round it less and less, so that the spacing stays nearly even. */
function slideOnto(places: Vec2[], index: number, [x, , z]: Vec3): void {
  const [east, north] = [x - places[index][0], z - places[index][1]];
  for (const step of [-2, -1, 0, 1, 2]) {
    const [place, share] = [places[index + step], 1 - Math.abs(step) / 3];
    places[index + step] = [place[0] + share * east, place[1] + share * north];
  }
}

/** The stage is the first sector. Any change to sector 1 counts a lap, so 1, 2, 1, 2 counts one at the finish too. */
function stageSectors(finish: number, nodes: number, endsRace: boolean): (node: LineNode) => number {
  const ends = endsRace ? [finish / 2, finish, (finish + nodes) / 2] : [finish];
  return ({ index }) => 1 + (ends.filter((end) => index >= end).length % 2);
}

/** `track.ild`: the line that counts laps, places the grid and says how wide the road is. */
export function centreLineOf(points: readonly CentrePoint[], finish?: TrackScene['finish']): Line {
  const samples = resampleSpline(
    points.map(({ position: [x, , z] }) => [x, z]),
    FINE_SPACING_METRES,
  );
  const widths = samples.map(({ from, t }) =>
    mix(points[from].width, points[(from + 1) % points.length].width, t),
  );
  const places = samples.map(({ position }) => position);
  // A sector changes only at a node, so the nearest is moved onto the finish.
  const finishNode = finish
    ? nearestIndex(
        places.map(([x, z]) => [x, 0, z]),
        finish.position,
      )
    : 0;
  if (finish) slideOnto(places, finishNode, finish.position);
  const line = lineThrough(places);
  const sectorOf = finish
    ? stageSectors(finishNode, places.length, finish.endsRace)
    : lapSectors(lapLength(line));
  for (const node of line.nodes) {
    node.width = widths[node.index];
    node.sector = sectorOf(node);
  }
  return claimOrigin(line);
}
