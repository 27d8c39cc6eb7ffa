import { Surface } from '../../engine/surfaces.ts';
import { PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { type Triangle, heightOn } from '../../geometry/triangle-soup.ts';
import { type Vec3, faceNormal, length, normalised, scale, subtract } from '../../geometry/vector.ts';

/** A triangle that may become ground. */
export interface Face {
  corners: Triangle;
  /** Of unit length, on the visible side, which points down in a flipped face. */
  normal: Vec3;
  area: number;
  surface: number;
  /** The name of its object, for messages. */
  owner: string;
  /** Part of a bridge or a roof over the lap, so anything below it is the ground instead. */
  isOverhead: boolean;
}

export const isPaved = (surface: number): boolean => surface === Surface.road || surface === Surface.kerb;

export function newFace(corners: Triangle, surface: number, owner: string): Face {
  const normal = faceNormal(...corners);
  const area = length(normal) / 2;
  return { corners, normal: scale(normal, 1 / (2 * area || 1)), area, surface, owner, isOverhead: false };
}

export const withCorners = (face: Face, corners: Triangle): Face => ({
  ...newFace(corners, face.surface, face.owner),
  isOverhead: face.isOverhead,
});

/** Metres by which a point lies on the inner side of an edge in plan view. */
export function insideEdge({ corners, normal }: Face, edge: number, x: number, z: number): number {
  const from = corners[edge];
  const to = corners[(edge + 1) % 3];
  const alongX = to[0] - from[0];
  const alongZ = to[2] - from[2];
  const toTheRight = alongZ * (x - from[0]) - alongX * (z - from[2]);
  return (Math.sign(normal[1]) * toTheRight) / Math.sqrt(alongX * alongX + alongZ * alongZ);
}

/** The level unit direction that leads out of a face across an edge. */
export function outwardOf({ corners, normal }: Face, edge: number): Vec3 {
  const [alongX, , alongZ] = subtract(corners[(edge + 1) % 3], corners[edge]);
  return scale(normalised([-alongZ, 0, alongX]), Math.sign(normal[1]));
}

export function covers(face: Face, x: number, z: number, margin: number): boolean {
  return (
    insideEdge(face, 0, x, z) >= -margin &&
    insideEdge(face, 1, x, z) >= -margin &&
    insideEdge(face, 2, x, z) >= -margin
  );
}

export interface Layer {
  face: Face;
  height: number;
}

export class FaceIndex extends PlanIndex<Face> {
  constructor(faces: readonly Face[]) {
    super(faces, ({ corners }) => planBoxOf(corners));
  }

  /** The faces over a point of the plan, or within `margin` of it, from the highest down. */
  layersAt(x: number, z: number, margin = 0.002): Layer[] {
    return this.near(x, z, margin)
      .filter((face) => covers(face, x, z, margin))
      .map((face) => ({ face, height: heightOn(face, x, z) }))
      .sort((a, b) => b.height - a.height);
  }

  topAt(x: number, z: number, margin?: number): Layer | undefined {
    return this.layersAt(x, z, margin).at(0);
  }
}
