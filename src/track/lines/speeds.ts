import { GRAVITY } from '../../engine/units.ts';
import type { Line } from '../../formats/viper/line.ts';
import { type Setup, builtInSetup } from '../../formats/viper/setup.ts';
import { clamp, wrap } from '../../geometry/scalar.ts';
import { eroded, rotated } from '../../geometry/series.ts';
import { apexCountdown, brakingCountdown } from './countdowns.ts';
import { FIRST_GEAR_SPEED, type RoadLimit, roadLimits } from './road-limits.ts';
import type { RoadLayout } from './road.ts';

// Accelerations are in m/s². Braking is gentle: the driver keeps the throttle open, and the car behind needs some in hand.
const BRAKING = 0.45 * GRAVITY;
const FIRST_GEAR_BRAKING = 2.5;
const LEAST_BRAKING = 1;
/** Downhill the driver runs further over its target in first gear, by this many m/s for each unit of descent. */
const EXCESS_PER_DESCENT = 50;
/** A little more, and the driver would open its throttle again. */
const MOST_DOWNHILL_EXCESS = 4.7;
// A little more than a Viper has, so that a rehearsal shows what the car reaches.
const TRACTION = 0.65 * GRAVITY;
const WATTS_PER_KILOGRAM = 250;
const DRAG_PER_SPEED_SQUARED = 0.00025;
/** Much slower, and a car would be reset for taking too long over a segment. */
const LEAST_TARGET = 3.4;
/** The driver reads its target speed well ahead, so a bend's speed must last this much longer. */
const LOOK_AHEAD_NODES = 6;

const corneringShare = ({ curvature, cornering }: RoadLimit, speed: number) =>
  (speed * speed * curvature) / cornering;

/** What cornering leaves of the tyres' grip, for braking or driving. */
function spareGrip(limit: RoadLimit, speed: number): number {
  const used = corneringShare(limit, speed);
  return Math.sqrt(Math.max(0.05, 1 - used * used));
}

function driving(limit: RoadLimit, speed: number): number {
  const push = Math.min(TRACTION * spareGrip(limit, speed), WATTS_PER_KILOGRAM / speed);
  return push - DRAG_PER_SPEED_SQUARED * speed * speed - GRAVITY * limit.slope;
}

function braking(limit: RoadLimit, speed: number): number {
  if (speed < FIRST_GEAR_SPEED - 1)
    return Math.max(LEAST_BRAKING, FIRST_GEAR_BRAKING - GRAVITY * limit.descent);
  const drag = DRAG_PER_SPEED_SQUARED * speed * speed;
  return clamp(
    BRAKING * spareGrip(limit, speed) + drag + GRAVITY * limit.slope,
    LEAST_BRAKING,
    1.15 * GRAVITY,
  );
}

/** Lowers speeds to what `gain` allows, from the slowest node round the lap in one direction. */
function limitGain(line: Line, speeds: number[], step: 1 | -1, gain: (node: number) => number): void {
  const slowest = speeds.reduce((best, speed, i) => (speed < speeds[best] ? i : best), 0);
  for (let done = 0; done < speeds.length; done++) {
    const here = wrap(slowest + step * done, speeds.length);
    const next = wrap(here + step, speeds.length);
    const metres = line.nodes[step === 1 ? here : next].segmentLength;
    const reached = Math.sqrt(
      Math.max(LEAST_TARGET * LEAST_TARGET, speeds[here] * speeds[here] + 2 * gain(here) * metres),
    );
    speeds[next] = Math.min(speeds[next], reached);
  }
}

/**
 * How far over its target the driver runs in first gear. It closes the throttle only at 5 m/s over, and the rear
 * brakes must do the rest.
 */
const firstGearExcess = ({ brakeBias }: Setup) => clamp(9 - 10 * brakeBias, 2.5, 5) || 5;

/** What the engine can reach within the limits, multiplied by `pace`, with the braking ramps. */
function reachable(line: Line, road: RoadLimit[], limits: readonly number[], pace = 1): number[] {
  const speeds = [...limits];
  limitGain(line, speeds, 1, (i) => driving(road[i], speeds[i]));
  speeds.forEach((speed, i) => (speeds[i] = speed * pace));
  // After the pace, since a bolder driver has no better brakes.
  limitGain(line, speeds, -1, (i) => braking(road[i], speeds[i] / pace));
  return speeds;
}

/**
 * Fills in a fine line's target speeds, braking points and apexes. `pace` multiplies all the speeds, and `caution`
 * those of single nodes.
 */
export function setSpeeds(
  line: Line,
  { ground, aiSetup = builtInSetup() }: Pick<RoadLayout, 'ground' | 'aiSetup'>,
  pace: number,
  caution: readonly number[],
): void {
  const excess = firstGearExcess(aiSetup);
  const road = roadLimits(line, ground);
  const half = LOOK_AHEAD_NODES / 2;
  const limits = rotated(
    eroded(
      road.map(({ fastest }) => fastest),
      half,
    ),
    -half,
  );
  const usual = reachable(line, road, limits);
  const lowered = limits.map((limit, i) =>
    caution[i] < 1 ? Math.min(limit, Math.max(LEAST_TARGET + excess, usual[i] * caution[i])) : limit,
  );
  const speeds = reachable(line, road, lowered, pace);

  const nextSpeed = (i: number) => speeds[(i + 1) % speeds.length];
  const needsCare = speeds.map((speed, i) => nextSpeed(i) < speed - 0.05 || speed > 0.8 * pace * lowered[i]);
  const toBrakingPoint = brakingCountdown(line, needsCare);
  const toApex = apexCountdown(line, needsCare);
  line.nodes.forEach((node, i) => {
    const over = Math.max(
      excess,
      Math.min(excess + EXCESS_PER_DESCENT * road[i].descent, MOST_DOWNHILL_EXCESS),
    );
    node.speed = Math.max(LEAST_TARGET, speeds[i] - over * clamp(FIRST_GEAR_SPEED - speeds[i], 0, 1));
    node.toBrakingPoint = toBrakingPoint[i];
    node.toApex = toApex[i];
  });
}
