import { LINE_HEADER, type Line, type LineNode } from '../../formats/viper/line.ts';
import { wrap } from '../../geometry/scalar.ts';
import { type Vec2, distanceBetween, planLength } from '../../geometry/vector.ts';

/** Of the centre line, and of a racing line while it is worked out. 100 km of it fits the game's 16-bit node index. */
export const FINE_SPACING_METRES = 5;

export const NO_APEX_METRES = 1000;

const single = Math.fround;

/** A line through evenly spaced points, with its geometry filled in and the rest as shipped tracks have it. */
export function lineThrough(exact: readonly Vec2[]): Line {
  const points = exact.map(([x, z]): Vec2 => [single(x), single(z)]);
  const at = (index: number) => points[wrap(index, points.length)];
  const tangents = points.map((_, index): Vec2 => {
    const before = at(index - 1);
    const after = at(index + 1);
    return [single((after[0] - before[0]) / 2), single((after[1] - before[1]) / 2)];
  });
  const headings = tangents.map(([x, z]): Vec2 => [x / planLength(x, z), z / planLength(x, z)]);

  let lap = 0;
  const nodes = points.map((point, index): LineNode => {
    const segmentLength = single(distanceBetween(point, at(index + 1)));
    const distance = single(lap);
    lap += segmentLength;
    return {
      nextPointer: 0,
      x: point[0],
      z: point[1],
      tangentX: tangents[index][0],
      tangentZ: tangents[index][1],
      width: -20_000,
      speed: 100,
      curvature: distanceBetween(headings[index], headings[(index + 1) % points.length]) / segmentLength,
      segmentLength,
      distance,
      index,
      sector: 0,
      padding: 0xff,
      resetSide: 0,
      toApex: NO_APEX_METRES,
      toBrakingPoint: 0,
      schedule: 0,
      offset: 0,
      guard: 0xfeedbeef,
    };
  });
  return { ...LINE_HEADER, nodes, trailing: new Uint8Array() };
}
