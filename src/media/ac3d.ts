// AC3D, and TORCS's variant `.acc`, which adds normals, triangle strips and further layers of pictures.
// Assimp refuses some of those files, and takes ten times as long over the rest.
import { type Input, stemOf } from '../base/files.ts';
import { enforceCount, enforceLimit } from '../base/limits.ts';
import { memoise } from '../base/memoise.ts';
import type { Reporter } from '../base/reporter.ts';
import { decodeText, splitLines } from '../base/text.ts';
import { clamp } from '../geometry/scalar.ts';
import { type Vec3, pointAt } from '../geometry/vector.ts';
import { MeshBuilder } from '../mesh/builder.ts';
import { triangleCountOf } from '../mesh/mesh.ts';
import { IDENTITY, type Transform, transformedPoints } from '../mesh/transform.ts';
import { welded } from '../mesh/weld.ts';
import { cutOutTransparency } from './image.ts';
import { pictureBeside } from './model-picture.ts';
import { stripTriangles, triangulated } from './polygon.ts';
import { newMaterial, newObject, partsOf, transformedObject } from './parts.ts';
import type { Material, MeshPart, Scene, SceneObject } from './scene.ts';

/** The low bits of a surface's flags. */
const Shape = { polygon: 0, closedLine: 1, line: 2, strip: 4 };
const TWO_SIDED = 0x20;

interface Surface {
  flags: number;
  material: number;
  /** A vertex number, u and v for each corner. */
  refs: number[][];
}

interface Node {
  /** The first of each statement about it, by keyword. */
  fields: Map<string, string>;
  /** Position, and perhaps normal. */
  vertices: number[][];
  surfaces: Surface[];
  parents: string[];
  transform: Transform;
}

const numbersIn = (text = '') => text.trim().split(/\s+/).map(Number);
const unquoted = (text = '') => /^"(.*?)"/.exec(text)?.[1] ?? text.split(/\s/)[0];

function transformOf({ fields, transform: outer }: Node): Transform {
  const position = pointAt(transformedPoints(numbersIn(fields.get('loc') ?? '0 0 0'), outer), 0);
  const rotation = numbersIn(fields.get('rot') ?? '1 0 0 0 1 0 0 0 1');
  const axes = transformedPoints(rotation, { ...outer, position: [0, 0, 0] });
  return { position, axes: [0, 1, 2].map((axis) => pointAt(axes, axis)) };
}

function parse(bytes: Uint8Array): { materials: string[]; nodes: Node[] } {
  const text = decodeText(bytes);
  enforceCount('sceneObjects', text, /^OBJECT/gm);
  enforceCount('triangles', text, /^SURF/gm);
  const lines = splitLines(text);
  const [materials, nodes] = [[] as string[], [] as Node[]];
  const open: { kidsLeft: number; parents: string[]; transform: Transform }[] = [];
  let at = 0;
  const rows = (count: string) => {
    if (!(Number(count) >= 0 && at + Number(count) < lines.length)) throw new Error('it is cut short');
    return lines.slice(at + 1, (at += Number(count)) + 1).map((line) => numbersIn(line));
  };
  for (; at < lines.length; at++) {
    const [, keyword, rest] = /^\s*(\S*)\s*(.*)/.exec(lines[at]) ?? [];
    const node = nodes.at(-1);
    if (keyword === 'OBJECT') {
      while (open.at(-1)?.kidsLeft === 0) open.pop();
      const parent = open.at(-1);
      if (parent) parent.kidsLeft--;
      const { parents = [], transform = IDENTITY } = parent ?? {};
      nodes.push({ fields: new Map(), vertices: [], surfaces: [], parents, transform });
    } else if (keyword === 'MATERIAL' || keyword === 'MAT') materials.push(rest);
    else if (!node) materials[materials.length - 1] += ` ${lines[at]}`;
    else if (keyword === 'numvert') node.vertices = rows(rest);
    else if (keyword === 'SURF') node.surfaces.push({ flags: Number(rest), material: 0, refs: [] });
    else if (keyword === 'mat') Object.assign(node.surfaces.at(-1) ?? {}, { material: Number(rest) });
    else if (keyword === 'refs') Object.assign(node.surfaces.at(-1) ?? {}, { refs: rows(rest) });
    else if (keyword === 'data')
      for (let left = Number(rest); left > 0 && ++at < lines.length;) left -= lines[at].length + 1;
    else if (keyword === 'kids') {
      node.transform = transformOf(node);
      const parents = [unquoted(node.fields.get('name')), ...node.parents].filter(Boolean);
      enforceLimit('nesting', open.push({ kidsLeft: Number(rest), parents, transform: node.transform }));
      node.fields.set(keyword, rest);
    } else if (!node.fields.has(keyword)) node.fields.set(keyword, rest);
  }
  // Real files promise more children than they have, so only the last object can tell.
  if (!nodes.at(-1)?.fields.has('kids')) throw new Error('it is cut short');
  return { materials, nodes };
}

/** Places in the list of a surface's corners, three for each triangle. */
function trianglesOf({ flags, refs }: Surface, corners: readonly Vec3[]): number[] {
  if ((flags & 15) === Shape.polygon) return corners.length < 3 ? [] : triangulated(corners);
  return stripTriangles(refs.map(([vertex]) => vertex));
}

async function objectOf(node: Node, materialOf: (key: string) => Promise<Material>): Promise<SceneObject> {
  const { fields, vertices, parents, transform } = node;
  const repeat = numbersIn(fields.get('texrep') ?? '1 1');
  const offset = numbersIn(fields.get('texoff') ?? '0 0');
  const hasNormals = vertices.every(({ length }) => length >= 6);
  const builders = new Map<string, MeshBuilder>();
  const lines: Float32Array[] = [];
  for (const surface of node.surfaces) {
    const { flags, refs } = surface;
    if (!refs.every(([vertex]) => vertices[vertex]?.length >= 3))
      throw new Error('a face has a corner that is missing');
    const corners = refs.map(([vertex]) => pointAt(vertices[vertex], 0));
    const shape = flags & 15;
    if (shape === Shape.line || shape === Shape.closedLine) {
      lines.push(Float32Array.from(corners.concat(shape === Shape.line ? [] : corners.slice(0, 1)).flat()));
      continue;
    }
    const key = [surface.material, flags & TWO_SIDED, unquoted(fields.get('texture'))].join('\n');
    const builder = builders.get(key) ?? new MeshBuilder();
    builders.set(key, builder);
    const first = builder.vertexCount;
    refs.forEach(([vertex, u = 0, v = 0], at) => {
      const uv = [u * repeat[0] + offset[0] || 0, 1 - (v * repeat[1] + offset[1]) || 0];
      builder.addVertex({
        position: corners[at],
        uv,
        normal: hasNormals ? pointAt(vertices[vertex], 1) : undefined,
      });
    });
    const places = trianglesOf(surface, corners).map((place) => first + place);
    for (let at = 0; at < places.length; at += 3) builder.addFace(...places.slice(at, at + 3));
  }
  const parts: MeshPart[] = [];
  for (const [key, builder] of builders) {
    if (builder.faceCount > 0) parts.push({ ...welded(builder.build()), material: await materialOf(key) });
  }
  return transformedObject(
    newObject(unquoted(fields.get('name')), parts, { parents, ...(lines.length > 0 && { lines }) }),
    transform,
  );
}

/** The model, still in AC3D's frame, which is glTF's. */
export async function readAc3d(input: Input, reporter: Reporter): Promise<Scene> {
  const { materials, nodes } = parse(input.bytes);
  const pictureOf = memoise(async (name: string) => {
    const image = await pictureBeside(input.beside, name, reporter);
    return { texture: { name, image }, transparency: image && cutOutTransparency(image) };
  });
  const materialOf = memoise(async (key: string) => {
    const [number, isTwoSided, file] = key.split('\n');
    const text = materials[Number(number)] ?? '';
    const { texture, transparency = 'opaque' } = file && file !== '(null)' ? await pictureOf(file) : {};
    // AC3D shows a picture alone, whatever colour stands beside it.
    const rgb = texture ? undefined : /\srgb((\s+[\d.]+){3})/.exec(text)?.[1];
    const alpha = 1 - Number(/\strans\s+([\d.]+)/.exec(text)?.[1] ?? 0);
    return newMaterial(texture ? stemOf(file) : unquoted(text), {
      colour: [...numbersIn(rgb ?? '1 1 1'), alpha].map((share) =>
        clamp(share || 0, 0, 1),
      ) as Material['colour'],
      texture,
      transparency: alpha < 1 ? 'alpha' : transparency,
      doubleSided: isTwoSided !== '0',
    });
  });
  const objects: SceneObject[] = [];
  // A group is only a name over its children.
  for (const node of nodes)
    if (node.vertices.length > 0 || node.fields.get('kids')?.trim() === '0')
      objects.push(await objectOf(node, materialOf));
  enforceLimit('triangles', triangleCountOf(partsOf({ objects })));
  return { objects };
}
