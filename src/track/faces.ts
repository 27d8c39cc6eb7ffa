import { sumBy } from '../base/collections.ts';
import { Surface } from '../engine/surfaces.ts';
import { PlanIndex, planBoxOf } from '../geometry/plan-index.ts';
import { planDistance } from '../geometry/polyline.ts';
import { type Triangle, centroidOf, cornersOf, heightOn } from '../geometry/triangle-soup.ts';
import {
  type Vec3,
  faceNormal,
  length,
  normalised,
  planLength,
  scale,
  subtract,
} from '../geometry/vector.ts';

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

/** Paving that the lap keeps off, such as a pit lane. It is no code of the game's, and is written as road. */
export const APRON = 0x8000;

export const isPaved = (surface: number): boolean =>
  surface === Surface.road || surface === Surface.kerb || surface === APRON;

export const isRoad = ({ surface }: Face): boolean => surface === Surface.road;

/** Whether a lap could run over this ground. */
export const isHardSurface = ({ surface }: { surface: number }): boolean =>
  surface !== Surface.grass && surface !== Surface.water;

/** Cars pass under anything this far above them. */
export const HEADROOM = 2;
/** About 80 degrees. A wheel finds no hold on anything steeper. */
const LEAST_UPWARD = 0.17;
const NARROWEST_FACE = 0.0005;

export function newFace(corners: Triangle, surface: number = Surface.road, owner = ''): Face {
  const normal = faceNormal(...corners);
  const area = length(normal) / 2;
  return { corners, normal: scale(normal, 1 / (2 * area || 1)), area, surface, owner, isOverhead: false };
}

export const withCorners = (face: Face, corners: Triangle): Face => ({
  ...newFace(corners, face.surface, face.owner),
  isOverhead: face.isOverhead,
});

/** Whether a face has next to no width in plan view. */
export function isSliver({ corners: [a, b, c], area, normal }: Face, narrowest = NARROWEST_FACE): boolean {
  const longest = Math.max(planDistance(a, b), planDistance(b, c), planDistance(c, a));
  return !(2 * area * Math.abs(normal[1]) > narrowest * longest);
}

export const isTooSteep = ({ normal, area }: Face): boolean => area > 0 && Math.abs(normal[1]) < LEAST_UPWARD;

export const isDrivable = (face: Face): boolean => !isTooSteep(face) && !isSliver(face);

/** Those of the triangles that can carry a wheel, as road. */
export const roadFaces = (triangles: readonly Triangle[], owner?: string): Face[] =>
  triangles.map((corners) => newFace(corners, Surface.road, owner)).filter(isDrivable);

export const trianglesOfFaces = (faces: readonly Pick<Face, 'corners'>[]): Triangle[] =>
  faces.map(({ corners }) => corners);

export const cornersOfFaces = (faces: readonly Pick<Face, 'corners'>[]): Vec3[] =>
  cornersOf(trianglesOfFaces(faces));

export const areaOf = (faces: readonly Face[]): number => sumBy(faces, ({ area }) => area);

/** The height of a face's plane over or under a point. */
export const heightAt = (face: Face, point: Vec3): number => heightOn(face, point[0], point[2]);

/** The point moved straight up or down, until it is `lift` above a face's plane. */
export const onFace = (face: Face, point: Vec3, lift = 0): Vec3 => [
  point[0],
  heightAt(face, point) + lift,
  point[2],
];

/** Metres by which a point lies on the inner side of an edge in plan view. */
export function insideEdge({ corners, normal }: Face, edge: number, point: Vec3): number {
  const from = corners[edge];
  const to = corners[(edge + 1) % 3];
  const alongX = to[0] - from[0];
  const alongZ = to[2] - from[2];
  const toTheRight = alongZ * (point[0] - from[0]) - alongX * (point[2] - from[2]);
  return (Math.sign(normal[1]) * toTheRight) / planLength(alongX, alongZ);
}

/** The level unit direction that leads out of a face across an edge. */
export function outwardOf({ corners, normal }: Face, edge: number): Vec3 {
  const [alongX, , alongZ] = subtract(corners[(edge + 1) % 3], corners[edge]);
  return scale(normalised([-alongZ, 0, alongX]), Math.sign(normal[1]));
}

export function covers(face: Face, point: Vec3, margin = 0): boolean {
  return (
    insideEdge(face, 0, point) >= -margin &&
    insideEdge(face, 1, point) >= -margin &&
    insideEdge(face, 2, point) >= -margin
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

  /** The faces whose boxes in plan view come within `margin` of the box round some points. */
  around(points: readonly Vec3[], margin = 0): Face[] {
    return this.indicesIn(planBoxOf(points, margin)).map((index) => this.items[index]);
  }

  /** The faces over or under a point, or within `margin` of that, from the highest down. */
  layersAt(point: Vec3, margin = 0.002): Layer[] {
    return this.near(point[0], point[2], margin)
      .filter((face) => covers(face, point, margin))
      .map((face) => ({ face, height: heightAt(face, point) }))
      .sort((a, b) => b.height - a.height);
  }

  topAt(point: Vec3, margin?: number): Layer | undefined {
    return this.layersAt(point, margin).at(0);
  }

  /** The faces on which a car could pass under the middle of `face`. */
  farBelow(face: Face): Face[] {
    const middle = centroidOf(face.corners);
    return this.layersAt(middle).flatMap((layer) => (layer.height < middle[1] - HEADROOM ? layer.face : []));
  }
}
