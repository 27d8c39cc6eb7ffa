// `track.grf` as a model that can be edited and brought back with its tree intact. Each mesh node is an
// object named after its index.
import type { TextureLookup } from '../../assets/archive-textures.ts';
import { isUnedited, materialMaker, meshParts, partsToMesh, swappedRedAndBlue } from '../../assets/mesh.ts';
import { WOBBLE_AXES, isBillboard, reachedMeshes } from '../../engine/draw-walk.ts';
import { gameLimits } from '../../engine/limits.ts';
import {
  type Graphics,
  type GraphicsNode,
  type MeshNode,
  PlacedMode,
  litVertexColumns,
} from '../../formats/viper/graphics.ts';
import { Shading, faceColumns } from '../../formats/viper/mesh.ts';
import { type Vec3, distance, pointsIn } from '../../geometry/vector.ts';
import { objectAt } from '../../media/parts.ts';
import {
  type Material,
  type MeshPart,
  type Scene,
  type SceneObject,
  noTriangles,
} from '../../media/scene.ts';
import { merged, mergedByMaterial } from '../../mesh/merge.ts';
import { vertexCountOf } from '../../mesh/mesh.ts';
import { AXES, type Transform, inverse, transformed } from '../../mesh/transform.ts';
import { welded } from '../../mesh/weld.ts';
import { compileGraphics } from '../compile/graphics.ts';
import type { Visual } from '../track-scene.ts';

type TextureOf = (material: Material) => string;

function placementOf(node: MeshNode): Transform {
  if (node.kind === 'mesh') return { position: [0, 0, 0], axes: AXES };
  return { position: node.position, axes: node.mode === PlacedMode.wobble ? WOBBLE_AXES : AXES };
}

/** The nodes seen at full detail, by index. Stand-ins for the far distance would only lie over them. */
function editableNodes(graphics: Graphics): Map<number, MeshNode> {
  const indexOf = new Map(graphics.nodes.map((node, index) => [node, index]));
  const drawn = reachedMeshes(graphics).filter((node) => node.faces.indices.length > 0);
  return new Map(drawn.map((node) => [indexOf.get(node) ?? 0, node]));
}

export function graphicsToEditable(graphics: Graphics, lookUp?: TextureLookup): Scene {
  const materialOf = materialMaker(lookUp, { isBaked: true });
  const objects = [...editableNodes(graphics)].map(([index, node]) =>
    objectAt(`node${index}`, meshParts(node, materialOf), placementOf(node)),
  );
  return { objects };
}

const emptied = (node: MeshNode): MeshNode => ({
  ...node,
  vertices: litVertexColumns.create(0),
  materials: [],
  faces: faceColumns.create(0),
});

/** Tracks store no normals, so the vertices that a modeller splits to give flat faces theirs are one again. */
const weldedWithoutNormals = (parts: readonly MeshPart[]) =>
  mergedByMaterial(parts).map((part) => welded({ ...part, normals: undefined }));

/** The node that an object is, or is a copy of, which Blender names `node12.001`. */
const sourceOf = ({ name }: SceneObject, editable: Map<number, MeshNode>) =>
  editable.get(Number(/^node(\d+)/.exec(name)?.[1]));

/** `node` drawing `object`. A billboard or wobble follows the object's origin, where the model has one. */
function withMeshReplaced(node: MeshNode, object: SceneObject, textureOf: TextureOf): MeshNode {
  const hasOrigin = object.position.some((metres) => metres !== 0);
  const moved = node.kind === 'placed' && hasOrigin ? { ...node, position: object.position } : node;
  const toLocal = inverse(placementOf(moved));
  const local = object.parts.map((part) => transformed(part, toLocal));
  if (isUnedited(local, { textureOf, like: node })) return moved;
  const parts = weldedWithoutNormals(local);
  const mesh = partsToMesh(parts, { textureOf, like: node });
  // The unlit look of a baked track is not the game's "luminous" flag.
  const materials = mesh.materials.map((material) => ({
    ...material,
    shading: node.materials.find(({ texture }) => texture === material.texture)?.shading ?? Shading.normal,
  }));
  const vertices = {
    ...litVertexColumns.create(vertexCountOf(parts)),
    positions: mesh.vertices.positions,
    uvs: mesh.vertices.uvs,
  };
  const { colours } = merged(parts);
  vertices.specular.fill(0xff000000);
  vertices.colours.fill(255).set(colours ? swappedRedAndBlue(colours) : []);
  return { ...moved, vertices, materials, faces: mesh.faces };
}

function reachFrom(centre: Vec3, node: MeshNode): number {
  if (node.kind === 'placed') return distance(centre, node.position);
  return pointsIn(node.vertices.positions).reduce(
    (reach, point) => Math.max(reach, distance(centre, point)),
    0,
  );
}

function parentsOf(nodes: readonly GraphicsNode[]): Map<number, number> {
  const parents = new Map<number, number>();
  nodes.forEach(({ child }, parent) => {
    for (let at = child; at > 0 && !parents.has(at); at = nodes[at].sibling) parents.set(at, parent);
  });
  return parents;
}

/** Widens the spheres and bands above a mesh that has moved or grown, so that the game still draws it. */
function widenAncestorBounds(
  nodes: GraphicsNode[],
  parents: Map<number, number>,
  index: number,
  before: MeshNode,
  after: MeshNode,
): void {
  // A damaged file may link in a circle.
  const seen = new Set<number>();
  for (let at = parents.get(index); at !== undefined && !seen.has(at); at = parents.get(at)) {
    seen.add(at);
    const node = nodes[at];
    if (node.kind !== 'sphere' && node.kind !== 'band') continue;
    const reach = reachFrom(node.centre, after);
    const growth = reach - reachFrom(node.centre, before);
    if (growth < 0.01) continue;
    nodes[at] =
      node.kind === 'band'
        ? { ...node, far: node.far + growth }
        : { ...node, radius: Math.max(node.radius, reach) };
  }
}

const visualOf = ({ material, ...mesh }: MeshPart, textureOf: TextureOf): Visual => ({
  ...mesh,
  texture: textureOf(material),
  isLit: material.finish === 'luminous',
});

/** `nodes`, in their places, followed by the tree `added` as one more branch at the top. */
function withBranchAdded(nodes: readonly GraphicsNode[], added: readonly GraphicsNode[]): Graphics {
  if (added.length === 1) return { nodes: [...nodes] };
  const shifted = (link: number) => (link < 0 ? link : link + nodes.length);
  const branch = added.map((node) => ({
    ...node,
    sibling: shifted(node.sibling),
    child: shifted(node.child),
  }));
  // Only a plain group draws its children from everywhere; any other root gets a sibling.
  const [root, ...rest] = nodes;
  const link = root.kind === 'group' ? 'child' : 'sibling';
  branch[0].sibling = root[link];
  return { nodes: [{ ...root, [link]: nodes.length }, ...rest, ...branch] };
}

/** A copy of a billboard is a billboard too. */
function compiled(
  objects: readonly SceneObject[],
  editable: Map<number, MeshNode>,
  textureOf: TextureOf,
): Graphics {
  const visuals: Visual[] = [];
  const billboards = objects.flatMap((object) => {
    const { parts, position } = object;
    const source = sourceOf(object, editable);
    if (!source || !isBillboard(source)) {
      visuals.push(...parts.map((part) => visualOf(part, textureOf)));
      return [];
    }
    const toLocal = inverse({ position, axes: AXES });
    const isUpright = source.mode === PlacedMode.uprightBillboard;
    return {
      position,
      isUpright,
      visuals: parts.map((part) => visualOf(transformed(part, toLocal), textureOf)),
    };
  });
  return compileGraphics({ visuals, billboards, signs: [] });
}

/**
 * Undoes `graphicsToEditable`. An object named after a node of `original` replaces its mesh, and a node whose
 * object is gone is emptied. All other objects are added, cut to the sizes that the game can draw.
 */
export function editableToGraphics(scene: Scene, textureOf: TextureOf, original?: Graphics): Graphics {
  const meshes = scene.objects.filter(({ parts }) => parts.length > 0);
  if (meshes.length === 0) throw noTriangles();
  if (!original) return compiled(meshes, new Map(), textureOf);

  const editable = editableNodes(original);
  const others = new Set(meshes);
  const byName = new Map(meshes.toReversed().map((object) => [object.name, object]));
  const nodes = [...original.nodes];
  const parents = parentsOf(nodes);
  for (const [index, node] of editable) {
    const object = byName.get(`node${index}`);
    const mostVertices = Math.max(gameLimits.meshVertices, litVertexColumns.count(node.vertices));
    const fits =
      object && (node.kind === 'placed' || vertexCountOf(weldedWithoutNormals(object.parts)) <= mostVertices);
    const edited = (nodes[index] = fits ? withMeshReplaced(node, object, textureOf) : emptied(node));
    if (fits) others.delete(object);
    widenAncestorBounds(nodes, parents, index, node, edited);
  }
  return withBranchAdded(nodes, compiled([...others], editable, textureOf).nodes);
}
