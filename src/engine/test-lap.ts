// One car driven round a racing line, over the real ground and past the real solids (docs/checks.md).
import type { Ground } from '../formats/viper/ground.ts';
import type { Line } from '../formats/viper/line.ts';
import type { Solid, Solids } from '../formats/viper/solids.ts';
import type { Vec2, Vec3 } from '../geometry/vector.ts';
import { type Pose, type Steering, followLine } from './follower.ts';
import { planeHeight, triangleAt } from './ground-query.ts';
import { distanceOfPlace, pointOnLine } from './line-query.ts';
import { solidFinder } from './solid-finder.ts';
import { sphereOnSolid } from './solid-query.ts';
import { Surface } from './surfaces.ts';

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
  /** From 0 to 4. To the AI, every surface but 0 is off the road. */
  wheelsOff: number;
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

function wheelsOffRoad(ground: Ground, { position, heading }: Pose): number {
  let count = 0;
  for (let wheel = 0; wheel < 4; wheel++) {
    const ahead = wheel < 2 ? CAR.halfWheelbase : -CAR.halfWheelbase;
    const right = wheel % 2 ? CAR.halfTrack : -CAR.halfTrack;
    const x = position[0] + ahead * heading[0] + right * heading[1];
    const z = position[1] + ahead * heading[1] - right * heading[0];
    const triangle = triangleAt(ground, x, z);
    if (triangle < 0 || ground.triangles.surfaces[triangle] !== Surface.road) count++;
  }
  return count;
}

/** Only a tube falls: a box with a wobble's id stands firm. */
export const fallsOver = ({ kind, wobbleId }: Solid): boolean => kind === 'tube' && wobbleId >= 0;

function touches(solid: Solid, car: Vec3, heading: Vec2): boolean {
  return CAR.sphereOffsets.some((ahead) => {
    const centre: Vec3 = [
      car[0] + ahead * heading[0],
      car[1] + CAR.sphereHeight,
      car[2] + ahead * heading[1],
    ];
    return sphereOnSolid(solid, centre, CAR.sphereRadius);
  });
}

/** A flying lap. The line, the ground tree and the quadtree must have sound links and numbers. */
export function driveLap(
  line: Line,
  { ground, solids }: { ground: Ground; solids?: Solids },
  steering: Steering = 'pursuit',
): Lap {
  const { poses, finished } = followLine(line, steering, STEP_METRES);
  const findSolids = solids && solidFinder(solids);
  const touched = (position: Vec3, heading: Vec2) =>
    solids &&
    findSolids?.(position, CAR.reach).filter((index) => touches(solids.solids[index], position, heading));
  let height = 0;
  const samples = poses.map((pose): LapSample => {
    const { heading, speed, seconds, place } = pose;
    const x = pose.position[0];
    const z = pose.position[1];
    const triangle = triangleAt(ground, x, z);
    if (triangle >= 0) height = planeHeight(ground, triangle, x, z);
    const position: Vec3 = [x, height, z];
    const onLine = pointOnLine(line, place);
    return {
      position,
      heading,
      speed,
      seconds,
      metres: distanceOfPlace(line, place),
      wheelsOff: wheelsOffRoad(ground, pose),
      hasGround: triangle >= 0,
      solid: touched(position, heading)?.at(0),
      solidOnLine: touched([onLine.position[0], height, onLine.position[1]], onLine.heading)?.find(
        (index) => solids && !fallsOver(solids.solids[index]),
      ),
    };
  });
  return { samples, finished };
}
