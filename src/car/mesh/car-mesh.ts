// A whole model as one mesh, which is how fitting and simplifying want it.
import { newMaterial } from '../../media/parts.ts';
import { groupedBy } from '../../base/collections.ts';
import { scale } from '../../geometry/vector.ts';
import type { Material, MeshPart, SceneObject } from '../../media/scene.ts';
import { merged } from '../../mesh/merge.ts';
import { type Mesh, centreOf, vertexCount } from '../../mesh/mesh.ts';
import { compacted, reindexed } from '../../mesh/select.ts';
import { AXES, transformed } from '../../mesh/transform.ts';

/** Where some of a mesh's vertices came from. */
export interface Origin {
  object: Pick<SceneObject, 'name' | 'parents'>;
  material: Material;
}

/** Normals are zero and colours white where the model has none. Each tag is an index into `origins`. */
export interface CarMesh extends Required<Mesh> {
  origins: Origin[];
}

function withEveryAttribute(part: MeshPart, tag: number): Required<Mesh> {
  const count = vertexCount(part);
  return {
    positions: part.positions,
    indices: part.indices,
    normals: part.normals ?? new Float32Array(3 * count),
    uvs: (part.material.texture && part.uvs) ?? new Float32Array(2 * count),
    colours: part.colours ?? new Uint8Array(4 * count).fill(255),
    tags: new Uint32Array(count).fill(tag),
  };
}

export function meshOfObjects(objects: readonly Pick<SceneObject, 'name' | 'parents' | 'parts'>[]): CarMesh {
  const all = objects.flatMap((object) => object.parts.map((part) => ({ object, part })));
  const nothing = { positions: new Float32Array(), indices: new Uint32Array(), material: newMaterial('') };
  const meshes = [...all.map(({ part }) => part), nothing].map(withEveryAttribute);
  return reindexed({
    ...merged(meshes),
    origins: all.map(({ object, part }) => ({ object, material: part.material })),
  });
}

export const meshOfParts = (parts: MeshPart[]): CarMesh => meshOfObjects([{ name: '', parents: [], parts }]);

/** One part for each material. Vertex colours are usually left behind, as the game's cars have none. */
export function partsOfMesh(
  { colours, origins, tags, positions, normals, uvs, indices }: CarMesh,
  { keepsColours = false } = {},
): MeshPart[] {
  return [...groupedBy(indices, (vertex) => origins[tags[vertex]].material)].map(([material, corners]) =>
    compacted({
      positions,
      normals,
      uvs,
      ...(keepsColours && { colours }),
      indices: Uint32Array.from(corners),
      material,
    }),
  );
}

export const originOfFace = ({ origins, tags, indices }: CarMesh, face: number): Origin =>
  origins[tags[indices[3 * face]]];

/** With the middle of its box at the origin. */
export const centred = (mesh: CarMesh): CarMesh =>
  transformed(mesh, { position: scale(centreOf(mesh), -1), axes: AXES });

/** Those that some vertex has. */
export const materialsOf = ({ tags, origins }: CarMesh): Material[] => [
  ...new Set(Array.from(new Set(tags), (origin) => origins[origin].material)),
];

export const objectNamesOf = ({ tags, origins }: CarMesh): Set<string> =>
  new Set(Array.from(new Set(tags), (origin) => origins[origin].object.name));

/** Nearly white ones do not count. */
export const hasVertexColours = ({ colours }: CarMesh): boolean =>
  colours.some((byte, at) => byte < 240 && at % 4 < 3);
