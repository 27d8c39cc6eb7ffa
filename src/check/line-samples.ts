import { type Loop, distanceOfPlace, placesAlong, pointOnLine } from '../engine/line-query.ts';

/** A point of a line. Rules try thousands of them, so it holds plain numbers. */
export interface LineSample {
  segment: number;
  /** From the start of the lap. */
  metres: number;
  x: number;
  z: number;
  /** The direction to the right, of unit length. */
  rightX: number;
  rightZ: number;
}

/** Points all round the lap, about so far apart. */
export function samplesAlong(line: Loop, spacingMetres: number): LineSample[] {
  return placesAlong(line, spacingMetres).map((place) => {
    const { position, heading } = pointOnLine(line, place);
    const metres = distanceOfPlace(line, place);
    return {
      segment: place.segment,
      metres,
      x: position[0],
      z: position[1],
      rightX: heading[1],
      rightZ: -heading[0],
    };
  });
}
