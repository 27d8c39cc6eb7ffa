// The test car in the world: on the ground and against the solids, through the engine's own queries.
import type { ResolvedCar } from '../../engine/car-setup.ts';
import { type GroundPoint, groundAt } from '../../engine/ground-query.ts';
import type { LinePoint } from '../../engine/line-query.ts';
import { solidsNear, sphereOnSolid } from '../../engine/solid-query.ts';
import { Surface, surfaceEffect } from '../../engine/surfaces.ts';
import { GRAVITY } from '../../engine/units.ts';
import { clamp, mix } from '../../geometry/scalar.ts';
import { type Vec3, add, between, dot, moved, normalised, planLength, scale } from '../../geometry/vector.ts';
import type { Course } from './course.ts';
import { type Controls, type Footing, rolled } from './handling.ts';
import { wheelbaseOf } from './machine.ts';

export interface Body {
  /** Of the road under the middle of the car, while it is on it. */
  position: Vec3;
  velocity: Vec3;
  /** Radians from north toward east. */
  yaw: number;
  yawRate: number;
  wheelAngle: number;
  /** The way that the roof points. */
  up: Vec3;
  /** Under the middle of the car; absent in the air. */
  surface?: number;
}

/** Short enough that no wall is jumped at 300 km/h. */
export const STEP_SECONDS = 1 / 120;

const HALF_TRACK = 0.8;
/** The springs keep the tyres down over a crest, until the body is this high. */
const DROOP_METRES = 0.2;
/** Ground that is further above the car than this is a cliff. */
const HIGHEST_STEP_METRES = 1;
const SPHERES = { radius: 0.8, height: 0.6, offsets: [-1.3, 0, 1.3] };
const Wall = { bounce: 0.2, scrape: 0.25, gyrationSquared: 3, fastestSpin: 2.5 } as const;

export const forwardOf = ({ yaw }: Pick<Body, 'yaw'>): Vec3 => [Math.sin(yaw), 0, Math.cos(yaw)];
const rightOf = ({ yaw }: Body): Vec3 => [Math.cos(yaw), 0, -Math.sin(yaw)];
export const speedOf = ({ velocity }: Body): number => planLength(velocity[0], velocity[2]);

/** A car at rest on a point of a line. */
export function bodyAt({ ground }: Pick<Course, 'ground'>, { position: [x, z], heading }: LinePoint): Body {
  const under = groundAt(ground, x, z);
  return {
    position: [x, under?.height ?? 0, z],
    velocity: [0, 0, 0],
    yaw: Math.atan2(heading[0], heading[1]),
    yawRate: 0,
    wheelAngle: 0,
    up: under?.normal ?? [0, 1, 0],
    surface: under?.surface,
  };
}

/** Wheels do not touch water. */
function firmGroundAt({ ground }: Course, [x, , z]: Vec3): GroundPoint | undefined {
  const point = groundAt(ground, x, z);
  return point && point.surface !== Surface.water && Number.isFinite(point.height) ? point : undefined;
}

function footingOf(body: Body, car: ResolvedCar, course: Course): { footing: Footing; normal: Vec3 } {
  const [forward, right] = [forwardOf(body), rightOf(body)];
  let [grip, drag] = [0, 0];
  let sum: Vec3 = [0, 1e-6, 0];
  for (const ahead of [-0.5, 0.5]) {
    for (const side of [-HALF_TRACK, HALF_TRACK]) {
      const under = firmGroundAt(
        course,
        moved(moved(body.position, forward, ahead * wheelbaseOf(car)), right, side),
      );
      if (!under) continue;
      grip += surfaceEffect(under.surface).grip / 4;
      drag += surfaceEffect(under.surface).drag / 4;
      sum = add(sum, under.normal);
    }
  }
  const normal = normalised(sum);
  return { normal, footing: { grip, drag, normal: [dot(normal, right), normal[1], dot(normal, forward)] } };
}

function driven(body: Body, controls: Controls, car: ResolvedCar, course: Course): Body {
  const [forward, right] = [forwardOf(body), rightOf(body)];
  const { footing, normal } = footingOf(body, car, course);
  const motion = { ...body, ahead: dot(body.velocity, forward), aside: dot(body.velocity, right) };
  const { ahead, aside, yawRate, wheelAngle } = rolled(car, motion, controls, footing, STEP_SECONDS);
  const velocity = moved(moved([0, body.velocity[1], 0], forward, ahead), right, aside);
  return { ...body, velocity, yawRate, wheelAngle, up: normalised(between(body.up, normal, 0.15)) };
}

/** Where it was, thrown back. In the air it goes on falling. */
function offCliff(body: Body, { position, velocity }: Body): Body {
  const [x, height, z] = body.position;
  return {
    ...body,
    position: [x, body.surface === undefined ? position[1] : height, z],
    velocity: [-Wall.bounce * velocity[0], velocity[1], -Wall.bounce * velocity[2]],
  };
}

/** One step of free flight, which the ground then cuts short. */
function travelled(body: Body, course: Course): Body {
  const velocity = add(body.velocity, [0, -GRAVITY * STEP_SECONDS, 0]);
  const position = moved(body.position, velocity, STEP_SECONDS);
  const next = { ...body, position, velocity, yaw: body.yaw + body.yawRate * STEP_SECONDS };
  const under = firmGroundAt(course, position);
  if (!under || position[1] > under.height + DROOP_METRES) return { ...next, surface: undefined };
  if (position[1] < under.height - HIGHEST_STEP_METRES) return offCliff(body, next);
  if (position[1] <= under.height) {
    const { normal } = under;
    const climb = -(normal[0] * velocity[0] + normal[2] * velocity[2]) / normal[1];
    position[1] = under.height;
    // The slope is taken up gradually, or the edge of every kerb would be a ramp.
    velocity[1] = mix(velocity[1], climb, 0.1);
  }
  return { ...next, surface: under.surface };
}

/** Pushes the car out of a wall that it touches `offset` metres ahead of its middle, and takes the blow. */
function struck(body: Body, offset: number, away: Vec3, depth: number): Body {
  const lever = offset * dot(away, rightOf(body));
  const closing = Math.max(0, -(dot(body.velocity, away) + body.yawRate * lever));
  const blow = ((1 + Wall.bounce) * closing) / (1 + (lever * lever) / Wall.gyrationSquared);
  const bounced = moved(body.velocity, away, blow);
  return {
    ...body,
    position: moved(body.position, away, depth),
    velocity: scale(bounced, Math.max(0, 1 - (Wall.scrape * blow) / (speedOf(body) || 1))),
    yawRate: clamp(body.yawRate + (blow * lever) / Wall.gyrationSquared, -Wall.fastestSpin, Wall.fastestSpin),
  };
}

function keptOutOfSolids(start: Body, { solids }: Course): Body {
  if (!solids) return start;
  let body = start;
  for (const index of solidsNear(solids, body.position[0], body.position[2])) {
    const solid = solids.solids.at(index);
    // A wobble would fall over.
    if (!solid || solid.wobbleId >= 0) continue;
    for (const offset of SPHERES.offsets) {
      const centre = add(moved(body.position, forwardOf(body), offset), [0, SPHERES.height, 0]);
      const contact = sphereOnSolid(solid, centre, SPHERES.radius);
      if (!contact || !(contact.distance < SPHERES.radius)) continue;
      const away = normalised([contact.normal[0], 0, contact.normal[2]]);
      body = struck(body, offset, away, SPHERES.radius - contact.distance);
    }
  }
  return body;
}

/** The car `STEP_SECONDS` later. */
export function stepped(body: Body, controls: Controls, car: ResolvedCar, course: Course): Body {
  const steered =
    body.surface === undefined
      ? { ...body, yawRate: 0.98 * body.yawRate }
      : driven(body, controls, car, course);
  return keptOutOfSolids(travelled(steered, course), course);
}
