import { planDirection } from '../../../geometry/polyline.ts';
import { wrap } from '../../../geometry/scalar.ts';
import { type Series, dilated, eroded } from '../../../geometry/series.ts';
import type { Vec3 } from '../../../geometry/vector.ts';

/** Points round the lap, about `STATION_METRES` apart. The first is not repeated. */
export type Loop = readonly Vec3[];

export const STATION_METRES = 3;

/** Where the road is wider for less than this, it is a junction or a lay-by. */
const LONGEST_JUNCTION_METRES = 240;

/** The level unit direction of travel at a point of the loop. */
export function headingAt(loop: Loop, station: number): Vec3 {
  const [x, z] = planDirection(loop[wrap(station - 1, loop.length)], loop[wrap(station + 1, loop.length)]);
  return [x, 0, z];
}

export function rightAt(loop: Loop, station: number): Vec3 {
  const [x, , z] = headingAt(loop, station);
  return [z, 0, -x];
}

/** How many stations lie between two, the shorter way round. */
export function stationsApart({ length }: Loop, a: number, b: number): number {
  return Math.min(wrap(a - b, length), wrap(b - a, length));
}

/** What the width at each station would be, but for junctions. */
export function withoutJunctions(widths: Series): number[] {
  const reach = Math.min(LONGEST_JUNCTION_METRES / 2 / STATION_METRES, widths.length >> 3);
  // Closing the dips first keeps one post or drain from making the whole road look narrow.
  return dilated(eroded(dilated(widths, 2), reach + 2), reach);
}
