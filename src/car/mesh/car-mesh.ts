// A whole model as one mesh, which is how fitting and simplifying want it.
import { newMaterial } from '../../media/parts.ts';
import { groupBy } from '../../base/collections.ts';
import { scale } from '../../geometry/vector.ts';
import type { Material, MeshPart, SceneObject } from '../../media/scene.ts';
import { merged } from '../../mesh/merge.ts';
import { type Mesh, centreOf, vertexCount } from '../../mesh/mesh.ts';
import { compacted, gathered, reindexed, selected } from '../../mesh/select.ts';
import { AXES, transformed } from '../../mesh/transform.ts';
import { positionRemap } from '../../mesh/weld.ts';
import { vertexComponents } from '../../mesh/components.ts';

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

export const joined = (...meshes: CarMesh[]): CarMesh =>
  meshOfParts(meshes.flatMap((mesh) => partsOfMesh(mesh)));

/** One part for each material. Vertex colours are usually left behind, as the game's cars have none. */
export function partsOfMesh(
  { colours, origins, tags, positions, normals, uvs, indices }: CarMesh,
  { keepsColours = false } = {},
): MeshPart[] {
  return [...groupBy(indices, (vertex) => origins[tags[vertex]].material)].map(([material, corners]) =>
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

/** The faces whose object and material pass a test. */
export function selectedByOrigin(mesh: CarMesh, isWanted: (origin: Origin) => boolean): CarMesh {
  const wanted = mesh.origins.map(isWanted);
  return selected(mesh, (face) => wanted[mesh.tags[mesh.indices[3 * face]]]);
}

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

/** For each vertex, a number that it shares with those of the same object or material. */
function keyBy({ origins, tags }: CarMesh, by: keyof Origin): (vertex: number) => number {
  const lastWith = new Map(origins.map((origin, index) => [origin[by], index]));
  const numbers = origins.map((origin) => lastWith.get(origin[by]) ?? 0);
  return (vertex) => numbers[tags[vertex]];
}

/** With vertices that differ only in their normals made one. Twins that stay apart get exactly the same position. */
export function weldedIgnoringNormals(mesh: CarMesh): CarMesh {
  const [u, v] = [0, 1].map((i) => (vertex: number) => Math.round(8192 * mesh.uvs[2 * vertex + i]));
  const firstOf = positionRemap(mesh, keyBy(mesh, 'material'), u, v);
  const positions = gathered(mesh.positions, 3, positionRemap(mesh));
  return reindexed({ ...mesh, positions, indices: mesh.indices.map((vertex) => firstOf[vertex]) });
}

/** For each vertex, one that stands for its whole loose piece. Faces of one object that touch hang together. */
export const objectComponents = (mesh: CarMesh): Uint32Array =>
  vertexComponents(mesh, positionRemap(mesh, keyBy(mesh, 'object')));
