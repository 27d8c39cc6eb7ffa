// A track's collision as meshes, put with the things that it belongs to.
import { groundTriangles } from '../../assets/ground.ts';
import { addToGroup } from '../../base/collections.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import type { Solid } from '../../formats/viper/solids.ts';
import { PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { planDistance, shareAlong } from '../../geometry/polyline.ts';
import { clamp } from '../../geometry/scalar.ts';
import { type Triangle, cornersOf, trianglesOf } from '../../geometry/triangle-soup.ts';
import {
  type Vec3,
  lerp,
  boundsOf,
  cross,
  faceNormal,
  addScaled,
  normalised,
} from '../../geometry/vector.ts';
import { newObject } from '../../media/parts.ts';
import type { Material, MeshPart, SceneObject } from '../../media/scene.ts';
import { meshOfTriangles } from '../../mesh/from-triangles.ts';
import { withFaces } from '../../mesh/select.ts';
import { keyOfTriangle, weldPoints, welded } from '../../mesh/weld.ts';
import { SOLID_SHAPES, surfaceName } from '../names.ts';
import { invisibleMaterial, trianglesOfSolid } from '../solids/shapes.ts';
import { centreOfSolid, distanceToShape } from '../solids/solid-index.ts';
import type { SolidShape } from '../track-scene.ts';

const smoothPart = (triangles: readonly Triangle[], material: Material) =>
  welded({ ...meshOfTriangles(triangles), material });

/**
 * The ground as objects, and the drawn parts that are left. A triangle that is both drawn and solid is given
 * once, so that editing it changes both; the rest of the ground is hidden.
 */
export function separateGround(
  drawn: readonly MeshPart[],
  ground: Ground,
): { objects: SceneObject[]; rest: MeshPart[] } {
  const solid = groundTriangles(ground);
  const seen = drawn.map(trianglesOf);
  const points = weldPoints(cornersOf(solid.concat(seen.flat())));
  const unseen = new Map(solid.map((_, triangle) => [keyOfTriangle(points, triangle), triangle]));
  const { surfaces } = ground.triangles;

  const partsByCode = new Map<number | undefined, MeshPart[]>();
  let triangle = solid.length;
  drawn.forEach((part, index) => {
    const facesByCode = new Map<number | undefined, number[]>();
    seen[index].forEach((corners, face) => {
      const key = keyOfTriangle(points, triangle++);
      const match = faceNormal(...corners)[1] > 0 ? unseen.get(key) : undefined;
      if (match !== undefined) unseen.delete(key);
      addToGroup(facesByCode, match === undefined ? undefined : surfaces[match], face);
    });
    for (const [code, faces] of facesByCode) addToGroup(partsByCode, code, withFaces(part, faces));
  });
  const hiddenByCode = new Map<number, Triangle[]>();
  for (const hidden of unseen.values()) addToGroup(hiddenByCode, surfaces[hidden], solid[hidden]);

  const invisible = invisibleMaterial('invisible');
  const objects = [
    ...[...partsByCode].flatMap(([code, parts]) =>
      code === undefined ? [] : newObject(surfaceName(code), parts),
    ),
    ...[...hiddenByCode].map(([code, triangles]) =>
      newObject(`${surfaceName(code)} hidden`, [smoothPart(triangles, invisible)]),
    ),
  ];
  return { objects, rest: partsByCode.get(undefined) ?? [] };
}

/** The fixed solids of a track. */
export function shapesOf(solids: readonly Solid[]): SolidShape[] {
  return solids.flatMap((solid): SolidShape | [] => {
    const { centre, axes } = solid;
    if (solid.kind === 'unknown') return [];
    if (solid.kind === 'sphere') return { kind: 'sphere', centre, radius: solid.radius };
    if (solid.kind === 'tube') {
      const [from, to] = [-1, 1].map((side) => addScaled(centre, axes[2], side * solid.halfLength));
      return { kind: 'tube', from, to, radius: solid.radius };
    }
    // Some tools store a mirrored matrix.
    return {
      kind: 'box',
      centre,
      axes: [cross(axes[1], axes[2]), axes[1], axes[2]],
      halfExtents: solid.halfExtents,
    };
  });
}

/** Boxes that shared a corner would come back as one lump, so the later of two grows by a few millimetres. */
function withCornersApart(shapes: readonly SolidShape[]): SolidShape[] {
  const taken = new Set<string>();
  const keysOf = (shape: SolidShape) =>
    cornersOf(trianglesOfSolid(shape)).map((corner) =>
      corner.map((metres) => Math.round(1000 * metres)).join(),
    );
  return shapes.map((shape) => {
    for (
      let tries = 0;
      tries < 4 && shape.kind === 'box' && keysOf(shape).some((key) => taken.has(key));
      tries++
    )
      shape = { ...shape, halfExtents: shape.halfExtents.map((extent) => extent + 0.002) as Vec3 };
    for (const key of keysOf(shape)) taken.add(key);
    return shape;
  });
}

/** A solid belongs to a drawn face that comes this near it. */
const NEAR_METRES = 1.5;

const reachOf = (shape: SolidShape) => (shape.kind === 'box' ? shape.halfExtents[0] : shape.radius);

/** From the middle of a solid to an upright face: sideways to its edges, and up or down to its height. */
function gapBetween(shape: SolidShape, corners: Triangle): number {
  const centre = centreOfSolid(shape);
  const { min, max } = boundsOf(corners);
  const gaps = corners.map((from, edge) => {
    const to = corners[(edge + 1) % 3];
    const [x, , z] = lerp(from, to, shareAlong(centre, from, to));
    const nearest: Vec3 = [x, clamp(centre[1], min[1], max[1]), z];
    // Of several faces that touch the solid, the one nearest its middle wins.
    return Math.max(0, distanceToShape(shape, nearest)) + 0.01 * planDistance(nearest, centre);
  });
  return Math.min(...gaps);
}

/** The objects with each solid as a further part of the nearest, or of a hidden object of its own. */
export function withSolids(objects: readonly SceneObject[], shapes: readonly SolidShape[]): SceneObject[] {
  const uprights = objects.flatMap((object) =>
    object.parts
      .flatMap(trianglesOf)
      .filter((corners) => Math.abs(normalised(faceNormal(...corners))[1]) < 0.9)
      .map((corners) => ({ object, corners })),
  );
  const index = new PlanIndex(uprights, ({ corners }) => planBoxOf(corners, NEAR_METRES));
  const owned = new Map<SceneObject, SolidShape[]>();
  const all = [...objects];
  for (const shape of withCornersApart(shapes)) {
    const centre = centreOfSolid(shape);
    let nearest = { metres: NEAR_METRES, object: undefined as SceneObject | undefined };
    for (const { object, corners } of index.near(centre[0], centre[2], reachOf(shape))) {
      const metres = gapBetween(shape, corners);
      if (metres < nearest.metres) nearest = { metres, object };
    }
    const owner = nearest.object ?? newObject('solid hidden', [], { position: centre });
    if (!nearest.object) all.push(owner);
    addToGroup(owned, owner, shape);
  }
  const materials = SOLID_SHAPES.map((kind) => ({ kind, material: invisibleMaterial(`collision_${kind}`) }));
  return all.map((object) => {
    const added = materials.flatMap(({ kind, material }) => {
      const triangles = (owned.get(object) ?? [])
        .filter((shape) => shape.kind === kind)
        .flatMap(trianglesOfSolid);
      return triangles.length > 0 ? smoothPart(triangles, material) : [];
    });
    return { ...object, parts: object.parts.concat(added) };
  });
}
