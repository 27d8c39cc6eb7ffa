import { pointsOf } from '../../engine/line-query.ts';
import { atan2, cos, sin } from '../../engine/physics/trig.ts';
import { lookAheadMetres, lookAheadSeconds } from '../../engine/race/target.ts';
import type { Line } from '../../formats/viper/line.ts';
import { wrap } from '../../geometry/scalar.ts';
import { type Vec2, curvatureThrough, planLength } from '../../geometry/vector.ts';

// The front wheels' angle for each unit of curvature: the wheelbase, and more with speed as the tyres slip.
// Fitted so that the first rehearsal of most tracks is clean.
const STEERING_METRES = 2;
const STEERING_PER_SPEED_SQUARED = 0.005;

/** For each node of a fine line, the point that the AI must aim at to drive along that line. */
export function aimPoints(line: Line): Vec2[] {
  const points = pointsOf(line);
  const at = (index: number) => points[wrap(index, points.length)];
  return line.nodes.map(({ x, z, tangentX, tangentZ, speed, curvature }, i) => {
    const bend = curvatureThrough(at(i - 1), at(i), at(i + 1));
    const steering = bend * (STEERING_METRES + STEERING_PER_SPEED_SQUARED * speed * speed);
    const bearing = atan2(tangentX, tangentZ) + steering;
    // The look-ahead is measured along the line, which in a bend is longer than the way straight there.
    const along = lookAheadMetres(speed, lookAheadSeconds(curvature));
    const reach = along / planLength(1, (along * bend) / 2);
    return [x + reach * sin(bearing), z + reach * cos(bearing)];
  });
}
