import { PaddockError } from '../../base/error.ts';
import { compassDirection } from '../../geometry/camera.ts';
import { blend, loopDistances, nearestIndex } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { cornersAt } from '../../geometry/triangle-index.ts';
import { UP, type Vec3, add, cross, dot, addScaled, scale, subtract } from '../../geometry/vector.ts';
import { FaceIndex, roadFaces } from '../faces.ts';
import { type Loop, headingAt, pathOf, rightAt } from '../stations.ts';
import type { CentrePoint, GroundMesh } from '../track-scene.ts';
import type { PropPlace } from './schema.ts';

export interface Pose {
  foot: Vec3;
  /** The direction of travel on the nearest road. */
  heading: Vec3;
}

/** A level direction, turned clockwise as seen from above. */
export function turned(heading: Vec3, degrees: number): Vec3 {
  const [right, , forward] = compassDirection(degrees);
  return addScaled(scale(heading, forward), cross(UP, heading), right);
}

/** Turns the places that a project gives into points of a track. */
export class Locator {
  private readonly lap: Loop;
  private readonly centreline: CentrePoint[];
  private readonly distances: number[];
  private readonly ground?: FaceIndex;
  private readonly shift: Vec3;

  /** Without `ground`, every place is at the level of the road. */
  constructor({ centreline, ground }: { centreline: CentrePoint[]; ground?: GroundMesh }, shift: Vec3) {
    this.centreline = centreline;
    this.lap = pathOf(centreline);
    this.distances = loopDistances(this.lap);
    this.shift = shift;
    this.ground =
      ground &&
      new FaceIndex(
        roadFaces(Array.from(ground.surfaces, (_, triangle) => cornersAt(ground.corners, triangle))),
      );
  }

  get lapMetres(): number {
    return this.distances[this.lap.length];
  }

  alongRoad(place: PropPlace): { lap: number; right: number; isOnRoad: boolean } {
    const { foot, heading } = this.atRoadLevel(place);
    const station = nearestIndex(this.lap, foot);
    const offset = subtract(foot, this.lap[station]);
    const { lap, right } = Array.isArray(place)
      ? { lap: this.distances[station] + dot(offset, heading), right: dot(offset, cross(UP, heading)) }
      : place;
    return { lap, right, isOnRoad: Math.abs(right) < this.centreline[station].width / 2 };
  }

  levelAt(place: Vec3): number | undefined {
    return this.ground?.topAt(place, 0.02)?.height;
  }

  private atRoadLevel(place: PropPlace): Pose {
    const { lap, distances } = this;
    if (Array.isArray(place)) {
      const [x, , z] = add([place[0], 0, place[1]], this.shift);
      const station = nearestIndex(lap, [x, 0, z]);
      return { foot: [x, lap[station][1], z], heading: headingAt(lap, station) };
    }
    const metres = wrap(place.lap, this.lapMetres);
    const station = distances.findLastIndex((distance) => distance <= metres) % lap.length;
    const share = (metres - distances[station]) / (distances[station + 1] - distances[station]);
    const centre = blend(lap[station], lap[(station + 1) % lap.length], share);
    return { foot: addScaled(centre, rightAt(lap, station), place.right), heading: headingAt(lap, station) };
  }

  /** On the ground, or where there is none at the level of the road. */
  anywhere(place: PropPlace): Pose & { hasGround: boolean } {
    const { foot, heading } = this.atRoadLevel(place);
    const level = this.levelAt(foot);
    return { foot: [foot[0], level ?? foot[1], foot[2]], heading, hasGround: level !== undefined };
  }

  /** `field` says where in the project the place is given. */
  onGround(place: PropPlace, field: string): Pose {
    const pose = this.anywhere(place);
    if (pose.hasGround) return pose;
    throw new PaddockError('There is no ground here to stand on.', {
      code: 'prop/no-ground',
      field,
      position: pose.foot,
      remedy: 'Move it nearer the road or, in a model, add ground there.',
    });
  }
}
