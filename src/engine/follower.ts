// The game fixes the point that an AI driver steers at, but how it steers there is not known.
// Two laws of our own bracket the answer (docs/formats/viper-tracks.md).
import { lapLength } from '../formats/viper/line.ts';
import { clamp } from '../geometry/scalar.ts';
import { type Vec2, planLength } from '../geometry/vector.ts';
import {
  type LinePlace,
  type LinePoint,
  type Loop,
  advancedPlace,
  fieldAt,
  lookAheadPlace,
  placeAtDistance,
  pointOnLine,
} from './line-query.ts';

/** `pursuit` drives the arc through the point and cuts gently; `direct` aims the wheels at it and cuts hard. */
export type Steering = 'pursuit' | 'direct';

export interface Pose extends LinePoint {
  place: LinePlace;
  /** In m/s. */
  speed: number;
  /** Since the start line. */
  seconds: number;
}

// About a Viper's.
const WHEELBASE_METRES = 2.44;
const TIGHTEST_CURVATURE = 0.29;
const ACCELERATION = 5;
const BRAKING = 10;

const RUN_UP_METRES = 120;
const LEAST_SPEED = 1;

/** The curvature of the car's path, positive to the right. */
function steer({ position, heading }: LinePoint, target: Vec2, steering: Steering): number {
  const x = target[0] - position[0];
  const z = target[1] - position[1];
  const ahead = x * heading[0] + z * heading[1];
  const right = x * heading[1] - z * heading[0];
  const wanted =
    steering === 'pursuit' ? (2 * right) / (x * x + z * z) : right / Math.max(ahead, 0.01) / WHEELBASE_METRES;
  return clamp(wanted || 0, -TIGHTEST_CURVATURE, TIGHTEST_CURVATURE);
}

function turned(heading: Vec2, radiansRight: number): Vec2 {
  const x = heading[0];
  const z = heading[1];
  const size = planLength(1, radiansRight);
  return [(x + radiansRight * z) / size, (z - radiansRight * x) / size];
}

/** One flying lap of a car that never slides, with a pose every `stepMetres`. */
export function followLine(
  line: Loop,
  steering: Steering,
  stepMetres = 2,
): { poses: Pose[]; finished: boolean } {
  const lap = lapLength(line);
  let place = placeAtDistance(line, -Math.min(RUN_UP_METRES, lap / 2));
  let car = pointOnLine(line, place);
  let speed = Math.max(LEAST_SPEED, fieldAt(line, place, 'speed'));
  let seconds = 0;
  let crossings = 0;
  const poses: Pose[] = [];

  // Bounded by the nodes too, since a damaged line can claim any length.
  const mostSteps = Math.min(2 * lap, 200 * line.nodes.length) / stepMetres;
  for (let step = 0; step < mostSteps && crossings < 2; step++) {
    if (crossings === 1) {
      poses.push({ position: car.position, heading: car.heading, place, speed, seconds });
      seconds += stepMetres / speed;
    }
    const aim = lookAheadPlace(line, place, speed);
    const halfTurn = (steer(car, pointOnLine(line, aim).position, steering) * stepMetres) / 2;
    const chord = turned(car.heading, halfTurn);
    const position: Vec2 = [car.position[0] + chord[0] * stepMetres, car.position[1] + chord[1] * stepMetres];
    car = { position, heading: turned(chord, halfTurn) };

    const wanted = Math.max(LEAST_SPEED, fieldAt(line, aim, 'speed') || 0);
    const change = clamp(
      wanted * wanted - speed * speed,
      -2 * BRAKING * stepMetres,
      2 * ACCELERATION * stepMetres,
    );
    speed = Math.sqrt(speed * speed + change);

    const next = advancedPlace(line, place, position[0], position[1]);
    if (next.segment < place.segment) crossings++;
    place = next;
  }
  return { poses, finished: crossings === 2 };
}
