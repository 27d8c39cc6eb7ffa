// A whole model in one set of arrays, which is how fitting and simplifying want it.
import { groupedBy, sumOver } from '../../base/collections.ts';
import {
  type Bounds,
  type Vec3,
  boundsOf,
  centreOfBounds,
  cross,
  faceNormal,
  normalised,
  pointAt,
  scale,
  subtract,
} from '../../geometry/vector.ts';
import { compacted as compactedPart, gathered } from '../../mesh/select.ts';
import type { Material, MeshPart, SceneObject } from '../../media/scene.ts';

/** Where some of a surface's vertices came from. */
export interface Origin {
  object: Pick<SceneObject, 'name' | 'parents'>;
  material: Material;
}

export interface Surface {
  positions: Float32Array;
  /** As modelled; zero where the model has none. */
  normals: Float32Array;
  uvs: Float32Array;
  /** Red, green, blue and alpha; white where the model has none. */
  colours: Uint8Array;
  /** For each vertex, an index into `origins`. */
  originOf: Uint32Array;
  origins: Origin[];
  indices: Uint32Array;
}

function blankSurface(vertexCount: number, indices: Uint32Array, origins: Origin[]): Surface {
  return {
    positions: new Float32Array(3 * vertexCount),
    normals: new Float32Array(3 * vertexCount),
    uvs: new Float32Array(2 * vertexCount),
    colours: new Uint8Array(4 * vertexCount).fill(255),
    originOf: new Uint32Array(vertexCount),
    origins,
    indices,
  };
}

export function surfaceOf(objects: readonly Pick<SceneObject, 'name' | 'parents' | 'parts'>[]): Surface {
  const all = objects.flatMap((object) => object.parts.map((part) => ({ object, part })));
  const surface = blankSurface(
    sumOver(all, ({ part }) => part.positions.length / 3),
    new Uint32Array(sumOver(all, ({ part }) => part.indices.length)),
    all.map(({ object, part }) => ({ object, material: part.material })),
  );
  let [vertex, corner] = [0, 0];
  all.forEach(({ part }, origin) => {
    const end = vertex + part.positions.length / 3;
    surface.positions.set(part.positions, 3 * vertex);
    if (part.normals) surface.normals.set(part.normals, 3 * vertex);
    if (part.uvs && part.material.texture) surface.uvs.set(part.uvs, 2 * vertex);
    if (part.colours) surface.colours.set(part.colours, 4 * vertex);
    surface.originOf.fill(origin, vertex, end);
    for (const index of part.indices) surface.indices[corner++] = vertex + index;
    vertex = end;
  });
  return compacted(surface);
}

export const vertexCount = ({ originOf }: Surface): number => originOf.length;
export const faceCount = ({ indices }: Surface): number => indices.length / 3;
export const surfaceBounds = ({ positions }: Surface): Bounds => boundsOf([positions]);
export const centreOf = (surface: Surface): Vec3 => centreOfBounds(surfaceBounds(surface));

export function sizeOf(surface: Surface): Vec3 {
  const { min, max } = surfaceBounds(surface);
  return subtract(max, min);
}

export const originOfFace = (surface: Surface, face: number): Origin =>
  surface.origins[surface.originOf[surface.indices[3 * face]]];

export function cornersOf({ positions, indices }: Surface, face: number): [Vec3, Vec3, Vec3] {
  const at = 3 * face;
  return [
    pointAt(positions, indices[at]),
    pointAt(positions, indices[at + 1]),
    pointAt(positions, indices[at + 2]),
  ];
}

/** Its length is twice the face's area. */
export const normalOfFace = (surface: Surface, face: number): Vec3 => faceNormal(...cornersOf(surface, face));

/** A surface made of the listed vertices, in that order. `indices` count along the list. */
export function withVertices(surface: Surface, vertices: ArrayLike<number>, indices: Uint32Array): Surface {
  return {
    positions: gathered(surface.positions, 3, vertices),
    normals: gathered(surface.normals, 3, vertices),
    uvs: gathered(surface.uvs, 2, vertices),
    colours: gathered(surface.colours, 4, vertices),
    originOf: new Uint32Array(vertices.length).map((_, vertex) => surface.originOf[vertices[vertex]]),
    origins: surface.origins,
    indices,
  };
}

/** With these faces, and only the vertices that they use. */
export function compacted(surface: Surface, indices = surface.indices): Surface {
  const places = new Int32Array(vertexCount(surface)).fill(-1);
  const sources: number[] = [];
  const renumbered = indices.map((vertex) => {
    if (places[vertex] < 0) places[vertex] = sources.push(vertex) - 1;
    return places[vertex];
  });
  return withVertices(surface, sources, renumbered);
}

export function selected(surface: Surface, isWanted: (face: number) => boolean): Surface {
  const indices = new Uint32Array(surface.indices.length);
  let end = 0;
  for (let face = 0; face < faceCount(surface); face++) {
    if (!isWanted(face)) continue;
    for (let corner = 0; corner < 3; corner++) indices[end++] = surface.indices[3 * face + corner];
  }
  return compacted(surface, indices.subarray(0, end));
}

/** How many corners of a face pass a test. */
export const cornersThat = ({ indices }: Surface, face: number, test: (vertex: number) => boolean): number =>
  Number(test(indices[3 * face])) + Number(test(indices[3 * face + 1])) + Number(test(indices[3 * face + 2]));

/** A turn, then a change of size, then a move. `axes` are the old directions that become x, y and z. */
export interface Pose {
  axes?: readonly [Vec3, Vec3, Vec3];
  scale?: number;
  offset?: Vec3;
}

export const X: Vec3 = [1, 0, 0];
export const Y: Vec3 = [0, 1, 0];
export const Z: Vec3 = [0, 0, 1];

export const HALF_TURN: Pose = { axes: [scale(X, -1), Y, scale(Z, -1)] };

/** The turn about x that stands upright whatever gains this much z for each unit of y. */
export function unleaning(lean: number): Pose {
  const up = normalised([0, 1, lean]);
  return { axes: [X, up, cross(X, up)] };
}

/** Each point's dot products with three axes, plus an offset. */
export function projectedPoints(points: Float32Array, axes: readonly Vec3[], offset: Vec3): Float32Array {
  const result = new Float32Array(points.length);
  for (let axis = 0; axis < 3; axis++) {
    const [x, y, z] = axes[axis];
    const shift = offset[axis];
    for (let at = 0; at < points.length; at += 3) {
      result[at + axis] = x * points[at] + y * points[at + 1] + z * points[at + 2] + shift;
    }
  }
  return result;
}

export function placed(surface: Surface, pose: Pose): Surface {
  if (Object.keys(pose).length === 0) return surface;
  const { axes, scale: size = 1, offset = [0, 0, 0] } = pose;
  const positions = projectedPoints(
    surface.positions,
    (axes ?? [X, Y, Z]).map((axis) => scale(axis, size)),
    offset,
  );
  return {
    ...surface,
    positions,
    normals: axes ? projectedPoints(surface.normals, axes, [0, 0, 0]) : surface.normals,
  };
}

/** One part for each material. Vertex colours are left behind, as a car's meshes have none. */
export function surfaceParts(surface: Surface): MeshPart[] {
  const cornersBy = groupedBy(
    surface.indices,
    (vertex) => surface.origins[surface.originOf[vertex]].material,
  );
  const { positions, normals, uvs } = surface;
  return [...cornersBy].map(([material, corners]) =>
    compactedPart({ positions, normals, uvs, indices: Uint32Array.from(corners), material }),
  );
}

export const surfaceOfParts = (parts: MeshPart[]): Surface => surfaceOf([{ name: '', parents: [], parts }]);

/** With the middle of its box at the origin. */
export const centred = (surface: Surface): Surface =>
  placed(surface, { offset: subtract([0, 0, 0], centreOf(surface)) });

/** With three vertices of its own for each face, in order. */
export const unwelded = (surface: Surface): Surface =>
  withVertices(
    surface,
    surface.indices,
    surface.indices.map((_, corner) => corner),
  );

/** Those that some vertex has. */
export const materialsOf = ({ originOf, origins }: Surface): Material[] => [
  ...new Set(Array.from(new Set(originOf), (origin) => origins[origin].material)),
];

/** Nearly white ones do not count. */
export const hasVertexColours = ({ colours }: Surface): boolean =>
  colours.some((byte, at) => byte < 240 && at % 4 < 3);
