import { GRID_ZONE, gridSlotMetres } from '../../engine/grid.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import { mix } from '../../geometry/scalar.ts';
import { evenlyRound } from '../../geometry/spline.ts';
import type { CentrePoint } from '../track-scene.ts';
import { FINE_SPACING_METRES, lineThrough } from './nodes.ts';
import { claimOrigin } from './origin.ts';

/** `track.ild`: the line that counts laps, places the grid and says how wide the road is. */
export function centreLineOf(points: readonly CentrePoint[]): Line {
  const samples = evenlyRound(
    points.map(({ position: [x, , z] }) => [x, z]),
    FINE_SPACING_METRES,
  );
  const widths = samples.map(({ from, t }) =>
    mix(points[from].width, points[(from + 1) % points.length].width, t),
  );
  const line = lineThrough(samples.map(({ position }) => position));

  // The whole grid must stand in the last sector, and for a reversed race in the first.
  const lap = lapLength(line);
  const sectors = lap / 3 > GRID_ZONE.lengthMetres + FINE_SPACING_METRES ? 3 : 2;
  // On a lap too short for the usual eight cars both ways, the forward race gets the room.
  const beforeGrid = Math.max(FINE_SPACING_METRES, lap - gridSlotMetres(7) - 2 * FINE_SPACING_METRES);
  const sectorMetres = Math.min(lap / sectors, beforeGrid);
  for (const node of line.nodes) {
    node.width = widths[node.index];
    node.sector = Math.min(sectors, 1 + Math.floor(node.distance / sectorMetres));
  }
  return claimOrigin(line);
}
