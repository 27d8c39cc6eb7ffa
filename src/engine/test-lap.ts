// One car driven round a racing line. It aims at the point that the game's AI aims at, but the steering law
// is Paddock's own, since the game's is not known; and its tyres never slide.
import type { Ground } from '../formats/viper/ground.ts';
import { type Line, lapLength } from '../formats/viper/line.ts';
import type { Solids } from '../formats/viper/solids.ts';
import { clamp } from '../geometry/scalar.ts';
import { type Vec2, type Vec3, planLength } from '../geometry/vector.ts';
import { planeHeight, triangleAt } from './ground-query.ts';
import {
  type LinePlace,
  advancedPlace,
  distanceOfPlace,
  fieldAt,
  lookAheadPlace,
  pointOnLine,
} from './line-query.ts';
import { halfExtentsOf, solidsNear, sphereOnSolid } from './solid-query.ts';
import { Surface } from './surfaces.ts';

/** Less than a body sphere is wide, so that no thin wall is jumped. */
const STEP_METRES = 1.5;
const MOST_STEPS = 100_000;

/** About a Viper. */
const CAR = {
  halfTrack: 0.8,
  halfWheelbase: 1.22,
  sphereRadius: 0.8,
  sphereHeight: 0.6,
  sphereOffsets: [-1.3, 0, 1.3],
  reach: 2.4,
  tightestCurvature: 1 / 5,
  acceleration: 6,
  braking: 13,
  leastSpeed: 3,
  mostSpeed: 120,
};

/** The game counts a car as off its line from here on. */
const LOST_METRES = 150;

export interface LapSample {
  /** On the ground; at the last height known where there is none. */
  position: Vec3;
  heading: Vec2;
  /** In metres per second. */
  speed: number;
  seconds: number;
  /** Along the line, from node 0. */
  metres: number;
  /** From 0 to 4. To the AI, every surface but 0 is off the road. */
  wheelsOff: number;
  hasGround: boolean;
  /** The index of a solid that the body touches. The car drives on through it. */
  solid?: number;
}

export interface Lap {
  samples: LapSample[];
  /** False when the car lost the line, or kept circling. */
  isFinished: boolean;
}

export interface Course {
  ground: Ground;
  solids?: Solids;
}

interface Car {
  x: number;
  z: number;
  heading: Vec2;
  speed: number;
  place: LinePlace;
}

/** Moves one step along the arc that leads to the look-ahead point. */
function driven(line: Line, { x, z, heading: [aheadX, aheadZ], speed, place }: Car): Car {
  const target = lookAheadPlace(line, place, speed);
  const [targetX, targetZ] = pointOnLine(line, target).position;
  const toRight = (targetX - x) * aheadZ - (targetZ - z) * aheadX;
  const curvature = (2 * toRight) / ((targetX - x) ** 2 + (targetZ - z) ** 2 || 1);
  const turn = STEP_METRES * clamp(curvature, -CAR.tightestCurvature, CAR.tightestCurvature);
  const size = planLength(1, turn);
  const heading: Vec2 = [(aheadX + turn * aheadZ) / size, (aheadZ - turn * aheadX) / size];

  const squared = clamp(
    targetSpeed(line, target) ** 2,
    speed ** 2 - 2 * CAR.braking * STEP_METRES,
    speed ** 2 + 2 * CAR.acceleration * STEP_METRES,
  );
  const nextX = x + (STEP_METRES * (aheadX + heading[0])) / 2;
  const nextZ = z + (STEP_METRES * (aheadZ + heading[1])) / 2;
  return {
    x: nextX,
    z: nextZ,
    heading,
    speed: Math.sqrt(squared),
    place: advancedPlace(line, place, nextX, nextZ),
  };
}

function targetSpeed(line: Line, place: LinePlace): number {
  return clamp(fieldAt(line, place, 'speed') || 0, CAR.leastSpeed, CAR.mostSpeed);
}

function wheelsOffRoad(ground: Ground, { x, z, heading: [aheadX, aheadZ] }: Car): number {
  let count = 0;
  for (let wheel = 0; wheel < 4; wheel++) {
    const ahead = wheel < 2 ? CAR.halfWheelbase : -CAR.halfWheelbase;
    const right = wheel % 2 ? CAR.halfTrack : -CAR.halfTrack;
    const triangle = triangleAt(
      ground,
      x + ahead * aheadX + right * aheadZ,
      z + ahead * aheadZ - right * aheadX,
    );
    if (triangle < 0 || ground.triangles.surfaces[triangle] !== Surface.road) count++;
  }
  return count;
}

function touchedSolid(solids: Solids, { x, z, heading }: Car, height: number): number | undefined {
  return solidsNear(solids, x, z).find((index) => {
    const solid = solids.solids[index];
    const extents = halfExtentsOf(solid);
    const isFar = solid.axes.some((axis, i) => {
      const offset =
        axis[0] * (x - solid.centre[0]) +
        axis[1] * (height - solid.centre[1]) +
        axis[2] * (z - solid.centre[2]);
      return Math.abs(offset) > extents[i] + CAR.reach;
    });
    return (
      !isFar &&
      CAR.sphereOffsets.some((ahead) => {
        const centre: Vec3 = [x + ahead * heading[0], height + CAR.sphereHeight, z + ahead * heading[1]];
        return sphereOnSolid(solid, centre, CAR.sphereRadius);
      })
    );
  });
}

/** A flying lap from node 0. The line, the ground tree and the quadtree must have sound links and numbers. */
export function driveLap(line: Line, { ground, solids }: Course): Lap {
  const start = { segment: 0, t: 0 };
  const { position, heading } = pointOnLine(line, start);
  let car: Car = { x: position[0], z: position[1], heading, speed: targetSpeed(line, start), place: start };
  const samples: LapSample[] = [];
  const steps = Math.min(MOST_STEPS, (2 * lapLength(line)) / STEP_METRES);

  for (let seconds = 0, height = 0; samples.length < steps; seconds += STEP_METRES / car.speed) {
    const triangle = triangleAt(ground, car.x, car.z);
    if (triangle >= 0) height = planeHeight(ground, triangle, car.x, car.z);
    samples.push({
      position: [car.x, height, car.z],
      heading: car.heading,
      speed: car.speed,
      seconds,
      metres: distanceOfPlace(line, car.place),
      wheelsOff: wheelsOffRoad(ground, car),
      hasGround: triangle >= 0,
      solid: solids && touchedSolid(solids, car, height),
    });
    const next = driven(line, car);
    if (next.place.segment < car.place.segment) return { samples, isFinished: true };
    const [lineX, lineZ] = pointOnLine(line, next.place).position;
    if (planLength(lineX - next.x, lineZ - next.z) > LOST_METRES) break;
    car = next;
  }
  return { samples, isFinished: false };
}
