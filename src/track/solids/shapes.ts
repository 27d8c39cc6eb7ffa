// Plain meshes of the shapes that the game can collide.
import { compassDirection } from '../../geometry/camera.ts';
import { type Triangle, fanOf } from '../../geometry/triangle-soup.ts';
import {
  UP,
  type Vec3,
  cross,
  distance,
  faceNormal,
  addScaled,
  normalised,
  subtract,
} from '../../geometry/vector.ts';
import { newMaterial } from '../../media/parts.ts';
import type { Material, MeshPart } from '../../media/scene.ts';
import { meshOfTriangles } from '../../mesh/from-triangles.ts';
import { welded } from '../../mesh/weld.ts';
import { type Box, cornerOf } from '../scenery/visuals.ts';
import type { SolidShape } from '../track-scene.ts';

const RING_CORNERS = 12;
const SHORTEST_TUBE = 0.04;

/** Flat-shaded triangles of one material. */
export function partOfTriangles(triangles: readonly Triangle[], material: Material): MeshPart {
  const normals = triangles.flatMap((corners) => {
    const normal = normalised(faceNormal(...corners));
    return [...normal, ...normal, ...normal];
  });
  return welded({ ...meshOfTriangles(triangles), normals: Float32Array.from(normals), material });
}

/** A closed skin over rings of equally many points, each clockwise when seen from the last ring's side. */
function skinOver(rings: readonly Vec3[][]): Triangle[] {
  const sides = rings.slice(1).flatMap((upper, level) =>
    upper.flatMap((_, i) => {
      const [lower, next] = [rings[level], (i + 1) % upper.length];
      return fanOf([lower[i], lower[next], upper[next], upper[i]]);
    }),
  );
  return [...fanOf(rings[0].toReversed()), ...sides, ...fanOf(rings[rings.length - 1])];
}

function ringRound(centre: Vec3, axis: Vec3, radius: number): Vec3[] {
  const east = normalised(cross(axis, Math.abs(axis[2]) < 0.9 ? [0, 0, 1] : UP));
  const north = cross(east, axis);
  return Array.from({ length: RING_CORNERS }, (_, side) => {
    const [x, , z] = compassDirection((360 * side) / RING_CORNERS);
    return addScaled(addScaled(centre, east, radius * x), north, radius * z);
  });
}

/** A tube is shown without its round ends. */
export function trianglesOfSolid(solid: SolidShape): Triangle[] {
  if (solid.kind === 'box') {
    // prettier-ignore
    const plan = [[-1, -1], [-1, 1], [1, 1], [1, -1]];
    return skinOver([-1, 1].map((level) => plan.map(([x, z]) => cornerOf(solid, [x, level, z]))));
  }
  if (solid.kind === 'tube') {
    const { from, to, radius } = solid;
    const isStub = distance(from, to) < SHORTEST_TUBE;
    const axis = isStub ? UP : normalised(subtract(to, from));
    return skinOver(
      [from, isStub ? addScaled(from, UP, SHORTEST_TUBE) : to].map((end) => ringRound(end, axis, radius)),
    );
  }
  const { centre, radius } = solid;
  return skinOver(
    [170, 144, 117, 90, 63, 36, 10].map((degreesFromTop) => {
      const [out, , up] = compassDirection(degreesFromTop);
      return ringRound(addScaled(centre, UP, radius * up), UP, radius * out);
    }),
  );
}

/** A roof that fills the base of a box, with its ridge along the box's forward axis. */
export function trianglesOfPrism(box: Box): Triangle[] {
  // prettier-ignore
  const gable = [[-1, -1], [1, -1], [0, 1]];
  return skinOver([-1, 1].map((end) => gable.map(([x, y]) => cornerOf(box, [x, y, end]))));
}

/**
 * For what collides but is not drawn. It shows nothing in a modeller's render, or when the model is built
 * again.
 */
export const invisibleMaterial = (name: string): Material =>
  newMaterial(name, { colour: [1, 0.5, 0.1, 0], transparency: 'alpha' });

/** A material of a colour written as `#rrggbb`. */
export function paint(hex: string): Material {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
  return newMaterial(hex, { colour: [red, green, blue, 1] });
}
