import { type Vec3, addScaled, normalised } from '../geometry/vector.ts';
import { type Transform, transformed, transformedPoints } from '../mesh/transform.ts';
import type { Material, MeshPart, Scene, SceneObject } from './scene.ts';

/** White, opaque and matt, but for what `changes` say. */
export function newMaterial(name: string, changes: Partial<Material> = {}): Material {
  return {
    name,
    colour: [1, 1, 1, 1],
    transparency: 'opaque',
    doubleSided: false,
    finish: 'matt',
    ...changes,
  };
}

/** At the origin and unturned, but for what `changes` say. */
export function newObject(
  name: string,
  parts: MeshPart[] = [],
  changes: Partial<SceneObject> = {},
): SceneObject {
  // prettier-ignore
  const axes: [Vec3, Vec3, Vec3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
  return { name, parents: [], position: [0, 0, 0], axes, parts, ...changes };
}

export const partsOf = ({ objects }: Scene): MeshPart[] => objects.flatMap(({ parts }) => parts);

/** An object of these parts, placed, with its origin there. */
export function objectAt(name: string, parts: readonly MeshPart[], transform: Transform): SceneObject {
  const placed = parts.map((part) => transformed(part, transform));
  return newObject(name, placed, { position: [...transform.position] });
}

/** The object carried into the world by a transform: its origin and axes with its parts and lines. */
export function transformedObject(object: SceneObject, transform: Transform): SceneObject {
  const { position, axes, parts, lines } = object;
  const carried = (vector: Vec3, origin: Vec3) =>
    transform.axes.reduce<Vec3>((sum, axis, at) => addScaled(sum, axis, vector[at]), origin);
  return {
    ...object,
    position: carried(position, [...transform.position]),
    axes: axes.map((axis) => normalised(carried(axis, [0, 0, 0]))) as SceneObject['axes'],
    parts: parts.map((part) => transformed(part, transform)),
    ...(lines && { lines: lines.map((line) => transformedPoints(line, transform)) }),
  };
}
