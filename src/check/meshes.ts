import type { Place } from '../base/error.ts';
import { type MeshNode, graphicsFormat, isMeshNode } from '../formats/viper/graphics.ts';
import { type ViperMesh, meshFormat } from '../formats/viper/mesh.ts';
import { type Vec3, add, length, pointAt, pointsIn } from '../geometry/vector.ts';
import type { Subject } from './rule.ts';
import { every } from './subjects.ts';

/** A `.mod`, or a mesh node of a track's graphics. */
export type AnyMesh = ViperMesh | MeshNode;

/** Exporters round normals, so a little over 1 is usual. */
const LONGEST_NORMAL = 1.02;

export const longNormalsOf = ({ vertices }: ViperMesh) =>
  pointsIn(vertices.normals)
    .map((normal, vertex) => ({ vertex, normal, size: length(normal) }))
    .filter(({ size }) => !(size <= LONGEST_NORMAL));

export const vertexCountOf = ({ vertices }: AnyMesh): number => vertices.positions.length / 3;
export const faceCountOf = ({ faces }: AnyMesh): number => faces.indices.length / 3;

/** Where a mesh node is in the world, by its first vertex. */
export function positionOf(node: MeshNode): Vec3 | undefined {
  const first = pointAt(node.vertices.positions, 0);
  const position = node.kind === 'placed' ? add(node.position, first) : first;
  return position.every(Number.isFinite) ? position : undefined;
}

export interface FoundMesh {
  mesh: AnyMesh;
  /** The place of one of the mesh's fields. */
  at: (field: string) => Place;
}

export const everyMesh: Subject<FoundMesh> = function* (examination) {
  for (const { value, member } of every(meshFormat)(examination)) {
    yield { value: { mesh: value.content, at: (field) => ({ field }) }, member };
  }
  for (const { value, member } of every(graphicsFormat)(examination)) {
    for (const [index, mesh] of value.content.nodes.entries()) {
      if (!isMeshNode(mesh)) continue;
      const at = (field: string) => ({ field: `nodes[${index}].${field}`, position: positionOf(mesh) });
      yield { value: { mesh, at }, member };
    }
  }
};

/** The game's only test of a name that is case-sensitive. */
export const isLoadedAsTexture = (name: string): boolean => /\.tex|\.TEX/.test(name);

/** The member that a material's texture name asks for. */
export const textureMemberOf = (name: string): string => name.replace(/^=/, '');

/** In lower case: the textures that drawing these meshes loads. */
export function texturesOf(meshes: readonly AnyMesh[]): Set<string> {
  const names = meshes.flatMap(({ materials }) => materials.map(({ texture }) => texture));
  return new Set(
    [...new Set(names)].filter(isLoadedAsTexture).map((name) => textureMemberOf(name).toLowerCase()),
  );
}
