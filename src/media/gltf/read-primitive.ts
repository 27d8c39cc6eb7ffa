import { type Accessor, MathUtils, Primitive, type Skin, type TextureInfo } from '@gltf-transform/core';
import type { Transform as TextureTransform } from '@gltf-transform/extensions';
import { type Vec3, cross, dot } from '../../geometry/vector.ts';
import { compacted, gathered, renumbered } from '../../mesh/select.ts';
import { stripTriangles } from '../polygon.ts';
import { chainedEdges } from '../polylines.ts';
import type { MeshPart } from '../scene.ts';
import { linearToScreen } from '../srgb.ts';
import { type Transform, transformedPoints } from '../../mesh/transform.ts';
import type { MappedMaterial } from './read-materials.ts';
import { SPARE_MAPS, spareColoursOf } from './spare-colours.ts';

const { LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

/** From a glTF matrix, which lists its columns. */
export function placementOf(matrix: readonly number[]): Transform {
  const [x, y, z, position] = [0, 4, 8, 12].map((at) => matrix.slice(at, at + 3) as Vec3);
  return { position, axes: [x, y, z] };
}

const storedValues = (accessor: Accessor) =>
  (accessor.getArray() ?? new Float32Array()) as Float32Array | Uint8Array;

/** The vertices that a primitive uses, out of `count`. Many primitives may share one long list. */
interface Vertices {
  count: number;
  used: Uint32Array;
}

/** An attribute with `width` numbers for each vertex, as floats however they are quantised. */
function attributeOf(
  primitive: Primitive,
  name: string,
  width: number,
  { count, used }: Vertices,
): Float32Array | undefined {
  const accessor = primitive.getAttribute(name);
  if (!accessor) return undefined;
  if (storedValues(accessor).length !== width * count)
    throw new Error(`a mesh has the wrong amount of ${name} data`);
  const values = new Float32Array(gathered(storedValues(accessor), width, used));
  if (!accessor.getNormalized()) return values;
  return values.map((value) => MathUtils.decodeNormalizedInt(value, accessor.getComponentType()));
}

/** Assimp passes on the third coordinate that 3ds Max writes. */
function uvSetOf(primitive: Primitive, name: string, vertices: Vertices): Float32Array | undefined {
  if (primitive.getAttribute(name)?.getElementSize() !== 3) return attributeOf(primitive, name, 2, vertices);
  return attributeOf(primitive, name, 3, vertices)?.filter((_, at) => at % 3 < 2);
}

function uvsOf(
  primitive: Primitive,
  mapping: TextureInfo | null,
  vertices: Vertices,
): Float32Array | undefined {
  const transform = mapping?.getExtension<TextureTransform>('KHR_texture_transform');
  const set = transform?.getTexCoord() ?? mapping?.getTexCoord() ?? 0;
  const uvs = uvSetOf(primitive, `TEXCOORD_${set}`, vertices)?.map((value) =>
    Number.isFinite(value) ? value : 0,
  );
  if (!uvs || !transform) return uvs;
  const [offset, scale] = [transform.getOffset(), transform.getScale()];
  const [cos, sin] = [Math.cos(transform.getRotation()), Math.sin(transform.getRotation())].map(Math.fround);
  for (let at = 0; at < uvs.length; at += 2) {
    const [u, v] = [uvs[at] * scale[0], uvs[at + 1] * scale[1]];
    uvs[at] = offset[0] + cos * u + sin * v;
    uvs[at + 1] = offset[1] - sin * u + cos * v;
  }
  return uvs;
}

function colourSet(primitive: Primitive, name: string, vertices: Vertices): Uint8Array | undefined {
  const width = primitive.getAttribute(name)?.getElementSize() ?? 4;
  const linear = attributeOf(primitive, name, width, vertices);
  if (!linear) return undefined;
  return new Uint8Array(4 * vertices.used.length).map((_, at) => {
    const channel = at % 4;
    const value = channel < width ? linear[width * (at >> 2) + channel] : 1;
    return Math.round(255 * (channel < 3 ? linearToScreen(value) : Math.min(1, value)));
  });
}

const isWhite = (colours?: Uint8Array) => colours?.every((byte) => byte === 255);

/**
 * From 4.2, Blender puts colours that no material uses after a white set (docs/media.md). They are `meant` on an unlit
 * material, where it used to miss their use, and on a mesh that Paddock wrote. Elsewhere they may be any kind of mask.
 */
function coloursOf(primitive: Primitive, vertices: Vertices, areMeant: boolean) {
  const first = colourSet(primitive, 'COLOR_0', vertices);
  const second = isWhite(first) ? colourSet(primitive, 'COLOR_1', vertices) : undefined;
  if (!second || areMeant) return { colours: second ?? first };
  return { colours: undefined, hasUnusedColours: !isWhite(second) };
}

function facesOf(mode: number, order: Uint32Array): Uint32Array {
  if (mode === TRIANGLES) return order.subarray(0, order.length - (order.length % 3));
  return Uint32Array.from(stripTriangles(order, mode === TRIANGLE_FAN), (place) => order[place]);
}

function linesOf(mode: number, order: Uint32Array, positions: Float32Array): Float32Array[] {
  if (mode === LINES) return chainedEdges(positions, order.subarray(0, order.length - (order.length % 2)));
  return [gathered(positions, 3, mode === LINE_LOOP ? [...order, order[0]] : order)];
}

/** A rigged mesh in the pose that its joints stand in. `handedness` is negative where they mirror a vertex. */
function posed(primitive: Primitive, stored: Float32Array, skin: Skin, vertices: Vertices) {
  const steps = skin.listJoints().map((joint, index) => {
    const binding = skin.getInverseBindMatrices()?.getElement<number[]>(index, []);
    return [...(binding ? [binding] : []), joint.getWorldMatrix()].map(placementOf);
  });
  const signs = steps.map((each) =>
    each.reduce((sign, { axes: [x, y, z] }) => sign * Math.sign(dot(cross(x, y), z)), 1),
  );
  const positions = new Float32Array(stored.length);
  const handedness = new Float32Array(vertices.used.length);
  // Each set holds four joints for every vertex.
  for (let set = 0; ; set++) {
    const joints = attributeOf(primitive, `JOINTS_${set}`, 4, vertices);
    const weights = attributeOf(primitive, `WEIGHTS_${set}`, 4, vertices);
    if (!joints || !weights) return { positions: set === 0 ? stored : positions, handedness };
    weights.forEach((weight, slot) => {
      if (weight === 0) return;
      const at = 3 * (slot >> 2);
      const point = steps[joints[slot]].reduce<Float32Array>(transformedPoints, stored.subarray(at, at + 3));
      for (let axis = 0; axis < 3; axis++) positions[at + axis] += weight * point[axis];
      handedness[slot >> 2] += weight * signs[joints[slot]];
    });
  }
}

/** Turns over the faces that joints mirror, so that they still show on their outer side. */
function turnMirroredFaces(indices: Uint32Array, handedness: Float32Array): void {
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = indices.subarray(at, at + 3);
    if (handedness[a] + handedness[b] + handedness[c] < 0) indices.set([c, b], at + 1);
  }
}

export interface Shapes {
  parts: MeshPart[];
  lines: Float32Array[];
  /** The same parts with the colours that Paddock wrote, where they come from its own GLB. */
  unpainted?: MeshPart[];
  /** It has vertex colours that its materials do not show. */
  hasUnusedColours?: boolean;
}

/** A primitive's faces or lines, in its node's frame or, with a skin, in the world. Loose points give nothing. */
export function readPrimitive(
  primitive: Primitive,
  { material, mapping, isUnlit }: MappedMaterial,
  skin: Skin | null,
): Shapes {
  const count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  if (count === 0) return { parts: [], lines: [] };
  const listed = primitive.getIndices();
  const numbers = listed
    ? new Uint32Array(storedValues(listed))
    : new Uint32Array(count).map((_, vertex) => vertex);
  if (numbers.some((vertex) => vertex >= count)) throw new Error('a face uses a vertex that does not exist');
  const { used, indices: order } = renumbered(numbers);
  const vertices = { count, used };
  const stored = attributeOf(primitive, 'POSITION', 3, vertices) ?? new Float32Array();
  const pose = skin && posed(primitive, stored, skin, vertices);
  const positions = pose?.positions ?? stored;

  const mode = primitive.getMode();
  if ([LINES, LINE_LOOP, LINE_STRIP].includes(mode))
    return { parts: [], lines: linesOf(mode, order, positions) };
  const indices = [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(mode) ? facesOf(mode, order) : undefined;
  if (!indices?.length) return { parts: [], lines: [] };
  if (pose) turnMirroredFaces(indices, pose.handedness);
  const normals = skin ? undefined : attributeOf(primitive, 'NORMAL', 3, vertices);
  const uvs = uvsOf(primitive, mapping, vertices);
  const spare = spareColoursOf(SPARE_MAPS.map((name) => uvSetOf(primitive, name, vertices)));
  const { colours, hasUnusedColours } = coloursOf(primitive, vertices, isUnlit || spare !== undefined);
  const part = { positions, indices, normals, uvs, colours, material };
  // The joins of a strip, or an unfinished triangle, can leave a vertex unused.
  const tidy = (it: MeshPart) => (mode === TRIANGLES && indices.length === order.length ? it : compacted(it));
  return {
    parts: [tidy(part)],
    lines: [],
    unpainted: spare && [tidy({ ...part, colours: spare })],
    hasUnusedColours,
  };
}
