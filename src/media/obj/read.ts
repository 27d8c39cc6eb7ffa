import { type Input, stemOf } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { clamp } from '../../geometry/scalar.ts';
import { boundsOf, centreOfBounds, pointAt } from '../../geometry/vector.ts';
import { newObject } from '../parts.ts';
import { chainedEdges } from '../polylines.ts';
import type { MeshPart, Scene, SceneObject } from '../scene.ts';
import { type Group, ObjContents } from './parse.ts';
import { type Definition, type MappedMaterial, definitionsIn, materialReader } from './read-materials.ts';
import { unquoted } from './statements.ts';

/** An `mtllib` line holds one name with spaces or several without, and is often stale after a rename. */
async function readLibraries(libraries: Iterable<string>, input: Input, reporter: Reporter) {
  const definitions = new Map<string, Definition>();
  async function load(path: string): Promise<boolean> {
    const bytes = await input.beside(path);
    const found = bytes ? definitionsIn(bytes, path) : [];
    for (const [name, definition] of found) definitions.set(name, definition);
    return [...found].length > 0;
  }
  for (const written of libraries) {
    if (await load(unquoted(written))) continue;
    let isFound = false;
    for (const path of written.split(/(?<=\.mtl"?)\s+/i)) isFound = (await load(unquoted(path))) || isFound;
    if (isFound || (await load(`${stemOf(input.name)}.mtl`))) continue;
    reporter.warn(
      `${written} is missing or empty, so its materials are plain white. Put it beside ${input.name}.`,
      { code: 'model/materials-missing' },
    );
  }
  return definitions;
}

/** The distinct corners, ordered by position number as in the file, and which of them each corner is. */
function distinctCorners(corners: readonly number[]): { starts: number[]; indices: Uint32Array } {
  const compare = (a: number, b: number) =>
    corners[a] - corners[b] || corners[a + 1] - corners[b + 1] || corners[a + 2] - corners[b + 2];
  const indices = new Uint32Array(corners.length / 3);
  const starts: number[] = [];
  for (const start of Array.from(indices, (_, corner) => 3 * corner).sort(compare)) {
    if (starts.length === 0 || compare(start, starts[starts.length - 1]) !== 0) starts.push(start);
    indices[start / 3] = starts.length - 1;
  }
  return { starts, indices };
}

/** Colours run to 1, or in some programs to 255. */
function colourBytes([red, green, blue]: number[] = [1, 1, 1]): number[] {
  const scale = Math.max(red, green, blue) > 2 ? 1 : 255;
  return [red * scale, green * scale, blue * scale, 255].map((value) => clamp(Math.round(value), 0, 255));
}

function partOf(
  file: ObjContents,
  corners: readonly number[],
  { material, scale, offset }: MappedMaterial,
): MeshPart {
  const { starts, indices } = distinctCorners(corners);
  const count = starts.length;
  const part: MeshPart = { positions: new Float32Array(3 * count), indices, material };
  if (starts.some((start) => corners[start + 1] >= 0)) part.uvs = new Float32Array(2 * count);
  if (starts.every((start) => corners[start + 2] >= 0)) part.normals = new Float32Array(3 * count);
  if (starts.some((start) => file.colours.has(corners[start]))) part.colours = new Uint8Array(4 * count);
  starts.forEach((start, vertex) => {
    const [position, uv, normal] = pointAt(corners, start / 3);
    const [u, v] = uv < 0 ? [0, 0] : [file.uvs[2 * uv], file.uvs[2 * uv + 1]];
    part.positions.set(pointAt(file.positions, position), 3 * vertex);
    part.uvs?.set([u * scale[0] + offset[0], 1 - (v * scale[1] + offset[1])], 2 * vertex);
    part.normals?.set(pointAt(file.normals, normal), 3 * vertex);
    part.colours?.set(colourBytes(file.colours.get(position)), 4 * vertex);
  });
  return part;
}

const hasShapes = ({ corners, edges }: Group) => corners.size > 0 || edges.length > 0;

/** The model, still in OBJ's frame. */
export async function readObj(input: Input, reporter: Reporter): Promise<Scene> {
  const file = new ObjContents(input.bytes);
  if (file.positions.length === 0) throw new Error('it has no vertices');
  const usesMaterials = file.groups.some(({ corners }) => [...corners.keys()].some(Boolean));
  const materialOf = materialReader(
    await readLibraries(usesMaterials ? file.libraries : [], input, reporter),
    input.beside,
    reporter,
  );
  const parentNames = new Set(file.groups.flatMap(({ parents }) => parents));
  const objects: SceneObject[] = [];
  for (const group of file.groups) {
    const { name, parents, edges, declared } = group;
    if (hasShapes(group)) {
      const parts: MeshPart[] = [];
      for (const [material, corners] of group.corners)
        parts.push(partOf(file, corners, await materialOf(material)));
      const lines = edges.length > 0 && { lines: chainedEdges(file.positions, edges) };
      objects.push(newObject(name || stemOf(input.name), parts, { parents, ...lines }));
    } else if (name && declared.length > 0 && !parentNames.has(name)) {
      // OBJ has no empties, so a named object of loose vertices marks a place.
      const bounds = boundsOf(declared.map((vertex) => pointAt(file.positions, vertex)));
      objects.push(newObject(name, [], { parents, position: centreOfBounds(bounds) }));
    }
  }
  return { objects };
}
