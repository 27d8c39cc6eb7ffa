import {
  MathUtils,
  type Mesh,
  type Node,
  type Skin,
  type mat4,
  type vec3,
  type vec4,
} from '@gltf-transform/core';
import type { InstancedMesh, Visibility } from '@gltf-transform/extensions';
import { sumBy } from '../../base/collections.ts';
import type { Input } from '../../base/files.ts';
import { isRecord } from '../../base/is-record.ts';
import { enforceLimit } from '../../base/limits.ts';
import { memoise } from '../../base/memoise.ts';
import type { Reporter } from '../../base/reporter.ts';
import { newObject, partsOf, transformedObject } from '../parts.ts';
import { triangleCountOf } from '../../mesh/mesh.ts';
import type { MeshPart, Scene, SceneObject } from '../scene.ts';
import type { Transform } from '../../mesh/transform.ts';
import { openDocument } from './document.ts';
import { type MirroredAxes, unfoldMirrored } from './mirrored-repeat.ts';
import { type Outcome, reportOutcomes, unmixed } from './mixed-up-colours.ts';
import { extrasOf, materialReader } from './read-materials.ts';
import { type Shapes, placementOf, readPrimitive } from './read-primitive.ts';

type MeshShapes = Shapes & { outcome?: Outcome };

const NO_SHAPES: MeshShapes = { parts: [], lines: [] };

function product(outer: mat4, inner: mat4): mat4 {
  return inner.map((_, at) => {
    const [column, row] = [at - (at % 4), at % 4];
    return [0, 1, 2, 3].reduce((sum, step) => sum + outer[4 * step + row] * inner[column + step], 0);
  }) as mat4;
}

/** Where a node stands in the world: once, or once for each of its instances. */
function placementsOf(node: Node): Transform[] {
  const world = node.getWorldMatrix();
  const batch = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  if (!batch) return [placementOf(world)];
  const length = batch.listAttributes()[0]?.getCount() ?? 0;
  enforceLimit('sceneObjects', length);
  return Array.from({ length }, (_, index) => {
    const valueOf = <T extends number[]>(name: string, usual: T) =>
      batch.getAttribute(name)?.getElement(index, usual) ?? usual;
    const translation = valueOf<vec3>('TRANSLATION', [0, 0, 0]);
    const rotation = valueOf<vec4>('ROTATION', [0, 0, 0, 1]);
    const local = MathUtils.compose(translation, rotation, valueOf<vec3>('SCALE', [1, 1, 1]), [...world]);
    return placementOf(product(world, local));
  });
}

const nameOf = (node: Node) => node.getName() || (node.getMesh() ?? node.getCamera())?.getName() || '';

function* descendants(nodes: Node[], parents: string[] = []): Generator<{ node: Node; parents: string[] }> {
  enforceLimit('nesting', parents.length);
  for (const node of nodes) {
    if (node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false) continue;
    yield { node, parents };
    yield* descendants(node.listChildren(), [nameOf(node), ...parents]);
  }
}

function objectOf(
  node: Node,
  parents: string[],
  { parts, lines }: Shapes,
  placement: Transform,
): SceneObject {
  const shapes = { parts, ...(lines.length > 0 && { lines }) };
  const object = newObject(nameOf(node), [], {
    parents,
    ...(node.getCamera() && { isCamera: true }),
    ...extrasOf(node.getMesh(), node),
  });
  // A skin has put its shapes in the world already.
  return node.getSkin()
    ? { ...transformedObject(object, placement), ...shapes }
    : transformedObject({ ...object, ...shapes }, placement);
}

/** Several primitives as one mesh. Any among them that Paddock did not write had no colours then. */
function joinedShapes(shapes: Shapes[]): Shapes {
  const white = (part: MeshPart) => ({ ...part, colours: part.colours?.map(() => 255) });
  return {
    parts: shapes.flatMap(({ parts }) => parts),
    lines: shapes.flatMap(({ lines }) => lines),
    hasUnusedColours: shapes.some(({ hasUnusedColours }) => hasUnusedColours),
    ...(shapes.some(({ unpainted }) => unpainted) && {
      unpainted: shapes.flatMap(({ parts, unpainted }) => unpainted ?? parts.map(white)),
    }),
  };
}

/** From glTF's `copyright`, and the fields that Sketchfab adds. */
function creditOf({ copyright, extras }: { copyright?: unknown; extras?: unknown }): string {
  const { title, author, license, source } = isRecord(extras) ? extras : ({} as Record<string, unknown>);
  const said = (value: unknown, before = '') =>
    typeof value === 'string' && value.trim()
      ? [before + value.replace(/\s+/g, ' ').trim().slice(0, 300)]
      : [];
  const terms = [...said(author, 'by '), ...said(copyright), ...said(license, 'licence ')];
  return terms.length > 0 ? [...said(title), ...terms, ...said(source, 'from ')].join(', ') : '';
}

/** The file's default scene, still in glTF's frame. */
export async function readGltf(input: Input, reporter: Reporter, needsColours: boolean): Promise<Scene> {
  const root = (await openDocument(input)).getRoot();
  const mirrored: MirroredAxes = new Map();
  const materialOf = materialReader(root.listTextures(), mirrored, reporter);
  async function readMesh(mesh: Mesh, skin: Skin | null = null): Promise<MeshShapes> {
    const shapes: Shapes[] = [];
    for (const primitive of mesh.listPrimitives()) {
      shapes.push(readPrimitive(primitive, await materialOf(primitive.getMaterial()), skin));
    }
    const whole = joinedShapes(shapes);
    return needsColours ? { lines: whole.lines, ...unmixed(whole, mesh, root) } : whole;
  }
  const sharedMesh = memoise(readMesh);

  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const topNodes = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
  const uses = [];
  let [objectCount, triangleCount] = [0, 0];
  for (const { node, parents } of descendants(topNodes)) {
    const [mesh, skin] = [node.getMesh(), node.getSkin()];
    const shapes = mesh ? await (skin ? readMesh(mesh, skin) : sharedMesh(mesh)) : NO_SHAPES;
    const placements = placementsOf(node);
    const linePoints = sumBy(shapes.lines, (line) => line.length / 3);
    enforceLimit('sceneObjects', (objectCount += placements.length));
    enforceLimit(
      'triangles',
      (triangleCount += placements.length * (triangleCountOf(shapes.parts) + linePoints)),
    );
    uses.push({ node, parents, shapes, placements });
  }
  reportOutcomes(
    uses.map(({ node, shapes }) => ({ name: nameOf(node), outcome: shapes.outcome })),
    reporter,
  );
  const objects = uses.flatMap(({ node, parents, shapes, placements }) =>
    placements.map((placement) => objectOf(node, parents, shapes, placement)),
  );
  unfoldMirrored(partsOf({ objects }), mirrored);
  const credit = creditOf(root.getAsset());
  return { objects, ...(credit && { credit }) };
}
