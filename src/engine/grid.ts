// Where the game puts cars. All of it comes from the centre line (docs/formats/viper-tracks.md).
import type { LineNode } from '../formats/viper/line.ts';
import { gameLimits } from './limits.ts';
import {
  type LinePlace,
  type LinePoint,
  type Loop,
  besideLine,
  placeAtDistance,
  pointOnLine,
} from './line-query.ts';

/** How far behind the start line car `car` stands, counting cars from 0. */
export const gridSlotMetres = (car: number): number => 28 + 15 * car;

/** How far each slot is from the centre line: to the right for even cars, to the left for odd ones. */
export const GRID_OFFSET_METRES = 4;

/** How far above the ground a car is put on the grid. */
export const GRID_DROP_METRES = 0.61;

/** The road that a full grid needs behind the line, and for a reversed race in front of it. */
export const GRID_ZONE = { lengthMetres: gridSlotMetres(gameLimits.cars - 1) + 3, widthMetres: 11 } as const;

function offsetPoint(centre: Loop, place: LinePlace, metresRight: number): LinePoint {
  const point = pointOnLine(centre, place);
  return { position: besideLine(point, metresRight), heading: point.heading };
}

/** The starting places. For a reversed race, pass `reversedLine(centre)`. */
export function gridSlots(centre: Loop, cars: number = gameLimits.cars): LinePoint[] {
  return Array.from({ length: cars }, (_, car) => {
    const side = car % 2 === 0 ? 1 : -1;
    return offsetPoint(centre, placeAtDistance(centre, -gridSlotMetres(car)), side * GRID_OFFSET_METRES);
  });
}

/** How far to the right of the centre line a car is reset, on the segment that starts at this node. */
export const resetOffset = ({ width, resetSide }: LineNode): number =>
  (resetSide === 0 ? -1 : 1) * (width / 2 - 2.5);

/** Where a car that has left the corridor is put down. */
export const resetPoint = (centre: Loop, place: LinePlace): LinePoint =>
  offsetPoint(centre, place, resetOffset(centre.nodes[place.segment]));

const RESET_GAP_METRES = 7;

/** How far into the lap a car is reset: where it is, or as far back as keeps it clear of the `recent` resets. */
export function resetMetres(metres: number, recent: readonly number[], lapMetres: number): number {
  const isTaken = (place: number) => recent.some((other) => Math.abs(other - place) < RESET_GAP_METRES);
  let place = metres;
  // Each reset rules out two steps at most, unless the lap is too short to have room.
  for (let steps = 0; steps <= 2 * recent.length && isTaken(place); steps++)
    place = (place < RESET_GAP_METRES ? lapMetres : place) - RESET_GAP_METRES;
  return place;
}

/** From the edge of the corridor to where a recovering AI car aims. */
export const RECOVERY_INSET_METRES = 5;

/** How far from the centre line it aims, on the side by which it left the road. */
export const recoveryOffset = ({ width }: LineNode): number => width / 2 - RECOVERY_INSET_METRES;
