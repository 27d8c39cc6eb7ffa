import { groundAt } from '../../engine/ground-query.ts';
import { surfaceEffect } from '../../engine/surfaces.ts';
import { GRAVITY } from '../../engine/units.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import type { Line } from '../../formats/viper/line.ts';
import { clamp, wrap } from '../../geometry/scalar.ts';
import { stretchesOf } from '../../geometry/series.ts';
import { curvatureThrough, planLength } from '../../geometry/vector.ts';
import { NO_APEX_METRES, pointsOf } from './nodes.ts';

// Estimates for the Viper, which the AI always drives. Accelerations are in m/s².
const GRIP = 1.1;
const MOST_CORNERING = 1.35 * GRAVITY;
const BRAKING = 0.9 * GRAVITY;
const TRACTION = 0.6 * GRAVITY;
const WATTS_PER_KILOGRAM = 175;
const DRAG_PER_SPEED_SQUARED = 0.00025;
const TOP_SPEED = 88;
const LEAST_SPEED = 7;
/** The most of the car's weight that a crest may take off the wheels. */
const MOST_LIFT = 0.6;

/** The road at a node, as the tyres feel it. */
interface Going {
  curvature: number;
  /** The sideways acceleration that it can hold. */
  cornering: number;
  /** Rise over run, along the line. */
  slope: number;
  fastest: number;
}

function goingAlong(line: Line, ground: Ground): Going[] {
  const points = pointsOf(line);
  const below = points.map(([x, z]) => groundAt(ground, x, z));
  const near = <T>(list: T[], index: number) => list[wrap(index, list.length)];
  const heightAt = (index: number) => near(below, index)?.height ?? 0;

  return line.nodes.map(({ tangentX, tangentZ, segmentLength }, i) => {
    const bend = curvatureThrough(near(points, i - 1), points[i], near(points, i + 1));
    const { normal = [0, 1, 0], surface = 0 } = below[i] ?? {};
    const tiltRight =
      (normal[0] * tangentZ - normal[2] * tangentX) / planLength(tangentX, tangentZ) / normal[1];
    const banking = clamp(Math.sign(bend) * tiltRight, -0.3, 0.5);
    const grip = GRIP * Math.max(0.5, surfaceEffect(surface).grip);
    const cornering = Math.min(MOST_CORNERING, (GRAVITY * (grip + banking)) / (1 - grip * banking));

    // Over several nodes, so that the edges between ground triangles do not count as crests.
    const run = 4 * segmentLength;
    const crest = Math.max(0, (2 * heightAt(i) - heightAt(i - 4) - heightAt(i + 4)) / (run * run));
    const curvature = Math.abs(bend);
    const fastestSquared = Math.min(cornering / (curvature + grip * crest), (MOST_LIFT * GRAVITY) / crest);
    const slope = clamp((heightAt(i + 2) - heightAt(i - 2)) / run, -0.4, 0.4);
    return { curvature, cornering, slope, fastest: clamp(Math.sqrt(fastestSquared), LEAST_SPEED, TOP_SPEED) };
  });
}

const corneringShare = ({ curvature, cornering }: Going, speed: number) =>
  (speed * speed * curvature) / cornering;

/** What cornering leaves of the tyres' grip, for braking or driving. */
function spareGrip(going: Going, speed: number): number {
  const used = corneringShare(going, speed);
  return Math.sqrt(Math.max(0.05, 1 - used * used));
}

function driving(going: Going, speed: number): number {
  const push = Math.min(TRACTION * spareGrip(going, speed), WATTS_PER_KILOGRAM / speed);
  return push - DRAG_PER_SPEED_SQUARED * speed * speed - GRAVITY * going.slope;
}

function braking(going: Going, speed: number): number {
  const drag = DRAG_PER_SPEED_SQUARED * speed * speed;
  return clamp(BRAKING * spareGrip(going, speed) + drag + GRAVITY * going.slope, 1, 1.15 * GRAVITY);
}

/** Lowers speeds to what `gain` allows, from the slowest node round the lap in one direction. */
function limitGain(line: Line, speeds: number[], step: 1 | -1, gain: (node: number) => number): void {
  const slowest = speeds.reduce((best, speed, i) => (speed < speeds[best] ? i : best), 0);
  for (let done = 0; done < speeds.length; done++) {
    const here = wrap(slowest + step * done, speeds.length);
    const next = wrap(here + step, speeds.length);
    const metres = line.nodes[step === 1 ? here : next].segmentLength;
    const reachable = Math.sqrt(
      Math.max(LEAST_SPEED * LEAST_SPEED, speeds[here] * speeds[here] + 2 * gain(here) * metres),
    );
    speeds[next] = Math.min(speeds[next], reachable);
  }
}

/**
 * Metres to the next braking point, and negative from there to the end of the corner. The AI ignores a small
 * excess of speed unless this is low.
 */
function brakingCountdown({ nodes }: Line, needsCare: boolean[]): number[] {
  const metres = nodes.map(() => 0);
  if (!needsCare.includes(true) || !needsCare.includes(false)) return metres;
  // Twice round, so that the count carries over the start line.
  for (let step = 0; step < 2 * nodes.length; step++) {
    const [here, before] = [step % nodes.length, wrap(step - 1, nodes.length)];
    if (needsCare[here] && needsCare[before]) metres[here] = metres[before] - nodes[before].segmentLength;
    const [back, after] = [wrap(-step - 1, nodes.length), wrap(-step, nodes.length)];
    if (!needsCare[back]) metres[back] = (needsCare[after] ? 0 : metres[after]) + nodes[back].segmentLength;
  }
  return metres;
}

/** Metres to the next corner's tightest point. */
function apexCountdown({ nodes }: Line, going: Going[], needsCare: boolean[]): number[] {
  const apexes = stretchesOf(needsCare).map(({ first, count }) =>
    Array.from({ length: count }, (_, i) => (first + i) % nodes.length).reduce((best, i) =>
      going[i].curvature > going[best].curvature ? i : best,
    ),
  );
  const metres = nodes.map(() => NO_APEX_METRES);
  for (let step = 2 * nodes.length - 1; step >= 0; step--) {
    const [here, after] = [step % nodes.length, (step + 1) % nodes.length];
    metres[here] = apexes.includes(here)
      ? 0
      : Math.min(NO_APEX_METRES, metres[after] + nodes[here].segmentLength);
  }
  return metres;
}

/** Fills in a racing line's target speeds, braking points, apexes and schedule. `pace` multiplies the speeds. */
export function setSpeeds(line: Line, ground: Ground, pace: number): void {
  const going = goingAlong(line, ground);
  const speeds = going.map(({ fastest }) => fastest);
  limitGain(line, speeds, 1, (i) => driving(going[i], speeds[i]));
  speeds.forEach((speed, i) => (speeds[i] = speed * pace));
  // After the pace, since a bolder driver has no better brakes.
  limitGain(line, speeds, -1, (i) => braking(going[i], speeds[i] / pace));

  const nextSpeed = (i: number) => speeds[(i + 1) % speeds.length];
  const needsCare = speeds.map(
    (speed, i) => nextSpeed(i) < speed - 0.05 || corneringShare(going[i], speed / pace) > 0.8,
  );
  const countdown = brakingCountdown(line, needsCare);
  const toApex = apexCountdown(line, going, needsCare);
  line.nodes.forEach((node, i) => {
    node.speed = speeds[i];
    node.toBrakingPoint = countdown[i];
    node.toApex = toApex[i];
  });
  setSchedule(line);
}

export function setSchedule({ nodes }: Line): void {
  let seconds = 0;
  nodes.forEach((node, i) => {
    node.schedule = seconds;
    seconds += (2 * node.segmentLength) / (node.speed + nodes[(i + 1) % nodes.length].speed);
  });
}
