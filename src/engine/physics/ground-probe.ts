import type { Ground } from '../../formats/viper/ground.ts';
import { nodeHolding, triangleAt } from '../ground-query.ts';
import { Vector } from './vector.ts';

/** The surface code where there is no ground. */
export const NO_GROUND = -1;

/** Asks the ground about many points of one body, and holds the last answer. */
export class GroundProbe {
  triangle = -1;
  surface = NO_GROUND;
  readonly normal = new Vector();
  /** Of the point above the triangle's plane, along its normal. */
  clearance = 0;
  private firstNode = 0;
  private readonly ground: Ground;

  constructor(ground: Ground) {
    this.ground = ground;
  }

  /** The points that follow lie within `reach` of `centre`, so they share the top of the search. */
  focus(centre: Vector, reach: number): void {
    this.firstNode = nodeHolding(this.ground, centre.x, centre.z, reach);
  }

  /** Whether there is ground straight above or below a point. */
  find(point: Vector): boolean {
    const triangle = triangleAt(this.ground, point.x, point.z, this.firstNode);
    this.triangle = triangle;
    if (triangle < 0) {
      this.surface = NO_GROUND;
      return false;
    }
    const { normals, offsets, surfaces } = this.ground.triangles;
    this.surface = surfaces[triangle];
    this.normal.set(normals[3 * triangle], normals[3 * triangle + 1], normals[3 * triangle + 2]);
    this.clearance = this.normal.dot(point) + offsets[triangle];
    return true;
  }
}
