// One car driven round a racing line, over the real ground and past the real solids (docs/checks.md).
import type { Ground } from '../formats/viper/ground.ts';
import type { Line } from '../formats/viper/line.ts';
import type { Solid, Solids } from '../formats/viper/solids.ts';
import type { Vec2, Vec3 } from '../geometry/vector.ts';
import { type Steering, followLine } from './follower.ts';
import { isOnRoad, planeHeight, triangleAt } from './ground-query.ts';
import { type LinePoint, distanceOfPlace, pointOnLine } from './line-query.ts';
import { type SolidFinder, solidFinder } from './solid-finder.ts';
import { sphereOnSolid } from './solid-query.ts';

const STEP_METRES = 3;

/** About a Viper, in metres. Its body is three spheres in a row, longer than a step, so no wall is jumped. */
const CAR = {
  halfTrack: 0.8,
  halfWheelbase: 1.22,
  sphereRadius: 0.8,
  sphereHeight: 0.6,
  sphereOffsets: [-1.3, 0, 1.3],
  reach: 2.4,
};

export interface LapSample {
  /** On the ground; at the last height known where there is none. */
  position: Vec3;
  heading: Vec2;
  /** In metres per second. */
  speed: number;
  seconds: number;
  /** Along the line, from node 0. */
  metres: number;
  /** With all four wheels. To the AI, every surface but 0 is off the road. */
  isOffRoad: boolean;
  hasGround: boolean;
  /** The index of a solid that the body touches. The car drives on through it. */
  solid?: number;
  /** The same for a car that is exactly on the line, at the same place. Posts that fall over are left out. */
  solidOnLine?: number;
}

export interface Lap {
  samples: LapSample[];
  /** False when the car lost the line, or kept circling. */
  finished: boolean;
}

function isOffRoad(ground: Ground, { position, heading }: LinePoint): boolean {
  for (let wheel = 0; wheel < 4; wheel++) {
    const ahead = wheel < 2 ? CAR.halfWheelbase : -CAR.halfWheelbase;
    const right = wheel % 2 ? CAR.halfTrack : -CAR.halfTrack;
    const x = position[0] + ahead * heading[0] + right * heading[1];
    const z = position[1] + ahead * heading[1] - right * heading[0];
    if (isOnRoad(ground, x, z)) return false;
  }
  return true;
}

/** Only a tube falls: a box with a wobble's id stands firm. */
export const fallsOver = ({ kind, wobbleId }: Solid): boolean => kind === 'tube' && wobbleId >= 0;

function touches(solid: Solid, { position, heading }: LinePoint, height: number): boolean {
  return CAR.sphereOffsets.some((ahead) => {
    const centre: Vec3 = [
      position[0] + ahead * heading[0],
      height + CAR.sphereHeight,
      position[1] + ahead * heading[1],
    ];
    return sphereOnSolid(solid, centre, CAR.sphereRadius);
  });
}

export interface Course {
  ground: Ground;
  solids?: Solids;
  /** For a caller that has one already. */
  findSolids?: SolidFinder;
}

/** A flying lap. The line, the ground tree and the quadtree must have sound links and numbers. */
export function driveLap(
  line: Line,
  { ground, solids, findSolids = solidFinder(solids) }: Course,
  steering: Steering = 'pursuit',
): Lap {
  const { poses, finished } = followLine(line, steering, STEP_METRES);
  const all = solids?.solids ?? [];
  let height = 0;
  const solidTouched = (car: LinePoint, isFirmOnly: boolean) =>
    findSolids(car.position[0], height, car.position[1], CAR.reach).find(
      (index) => !(isFirmOnly && fallsOver(all[index])) && touches(all[index], car, height),
    );
  const samples = poses.map((pose): LapSample => {
    const { heading, speed, seconds, place } = pose;
    const x = pose.position[0];
    const z = pose.position[1];
    const triangle = triangleAt(ground, x, z);
    if (triangle >= 0) height = planeHeight(ground, triangle, x, z);
    return {
      position: [x, height, z],
      heading,
      speed,
      seconds,
      metres: distanceOfPlace(line, place),
      isOffRoad: isOffRoad(ground, pose),
      hasGround: triangle >= 0,
      solid: solidTouched(pose, false),
      solidOnLine: solidTouched(pointOnLine(line, place), true),
    };
  });
  return { samples, finished };
}
