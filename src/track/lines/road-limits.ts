// What the road allows the game's driver in a Viper, with grip to spare. The figures are from simulated races.
import { groundAt } from '../../engine/ground-query.ts';
import { pointsOf } from '../../engine/line-query.ts';
import { surfaceEffect } from '../../engine/surfaces.ts';
import { GRAVITY } from '../../engine/units.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import type { Line } from '../../formats/viper/line.ts';
import { clamp, mix, smoothStep, wrap } from '../../geometry/scalar.ts';
import { dilated, windowMeans } from '../../geometry/series.ts';
import { curvatureThrough } from '../../geometry/vector.ts';
import { tiltRight } from './road.ts';

/** For the tightest hairpin. With the built-in set-up the driver cannot be held to less. */
const LEAST_SPEED = 8.4;
/** Under this the car is in first gear, where its open throttle all but matches its brakes. */
export const FIRST_GEAR_SPEED = 14;
/** The radius of the tightest turn that the car holds with its throttle open. */
export const HAIRPIN_METRES = 22;
const TOP_SPEED = 88;
const MOST_CORNERING = 1.35 * GRAVITY;
/** The most of the car's weight that a crest may take off the wheels. */
const MOST_LIFT = 0.6;
const LEVEL_SLOPE = 0.02;
const DESCENT_NODES = 10;

/** In g. More lifts the inner front wheel, sooner in a low gear, and then the driver does not brake. */
const roadGrip = (radius: number) => mix(0.68, 0.75, smoothStep(50, 150, radius));

/** Downhill the car gathers speed whenever it lifts a wheel, so it comes into a tight bend this much slower. */
const downhillMargin = (descent: number) => Math.min(1.5, 40 * descent);

/** For a bend that is tight for long enough to need first gear. */
function sustainedSpeed(radius: number, descent: number): number | undefined {
  if (radius < HAIRPIN_METRES) return LEAST_SPEED + 0.15 * Math.max(0, radius - 9) - downhillMargin(descent);
  const speed = Math.sqrt(roadGrip(radius) * GRAVITY * radius);
  return speed < FIRST_GEAR_SPEED ? speed : undefined;
}

/** The road at a node, as the tyres feel it. */
export interface RoadLimit {
  curvature: number;
  /** The sideways acceleration that it can hold. */
  cornering: number;
  /** Rise over run, along the line. */
  slope: number;
  /** The steepest fall nearby, or 0. A hairpin is flatter than the road down to it, where the speed must be lost. */
  descent: number;
  fastest: number;
}

export function roadLimits(line: Line, ground: Ground): RoadLimit[] {
  const points = pointsOf(line);
  const below = points.map(([x, z]) => groundAt(ground, x, z));
  const near = <T>(list: T[], index: number) => list[wrap(index, list.length)];
  const heightAt = (index: number) => near(below, index)?.height ?? 0;

  // A short tight bend is cut, and so is no hairpin to the car.
  const sustained = windowMeans(
    line.nodes.map(({ curvature }) => curvature),
    4,
  );

  const slopes = line.nodes.map(({ segmentLength }, i) =>
    clamp((heightAt(i + 2) - heightAt(i - 2)) / (4 * segmentLength), -0.4, 0.4),
  );
  const descents = dilated(
    slopes.map((slope) => Math.max(0, -slope - LEVEL_SLOPE)),
    DESCENT_NODES,
  );

  return line.nodes.map(({ tangentX, tangentZ, segmentLength }, i) => {
    const bend = curvatureThrough(near(points, i - 1), points[i], near(points, i + 1));
    const { normal = [0, 1, 0], surface = 0 } = below[i] ?? {};
    const banking = clamp(Math.sign(bend) * tiltRight(normal, [tangentX, tangentZ]), -0.3, 0.5);
    const grip = roadGrip(1 / Math.abs(bend)) * Math.max(0.5, surfaceEffect(surface).grip);
    const cornering = Math.min(MOST_CORNERING, (GRAVITY * (grip + banking)) / (1 - grip * banking));

    // Over several nodes, so that the edges between ground triangles do not count as crests.
    const run = 4 * segmentLength;
    const crest = Math.max(0, (2 * heightAt(i) - heightAt(i - 4) - heightAt(i + 4)) / (run * run));
    const curvature = Math.abs(bend);
    const fastestSquared = Math.min(cornering / (curvature + grip * crest), (MOST_LIFT * GRAVITY) / crest);
    const fastest =
      sustainedSpeed(1 / sustained[i], descents[i]) ??
      clamp(Math.sqrt(fastestSquared), FIRST_GEAR_SPEED - downhillMargin(descents[i]), TOP_SPEED);
    return { curvature, cornering, slope: slopes[i], descent: descents[i], fastest };
  });
}
