import type { Vec3 } from '../geometry/vector.ts';
import type { Scene, SceneObject } from './scene.ts';
import { type Transform, transformed, transformedPoints } from '../mesh/transform.ts';

// prettier-ignore
const NEGATE_Z: Transform = { position: [0, 0, 0], axes: [[1, 0, 0], [0, 1, 0], [0, 0, -1]] };

// Subtracting from 0 never gives -0.
const mirrored = ([x, y, z]: Vec3): Vec3 => [x, y, 0 - z];
const mirroredAndReversed = ([x, y, z]: Vec3): Vec3 => [0 - x, 0 - y, z];

function objectInOtherFrame(object: SceneObject): SceneObject {
  const { position, axes, parts, lines } = object;
  return {
    ...object,
    position: mirrored(position),
    // The object's own z is negated too: glTF cameras look along -z, and the game's along +z.
    axes: [mirrored(axes[0]), mirrored(axes[1]), mirroredAndReversed(axes[2])],
    parts: parts.map((part) => transformed(part, NEGATE_Z)),
    ...(lines && { lines: lines.map((line) => transformedPoints(line, NEGATE_Z)) }),
  };
}

/** From the right-handed frame of glTF and OBJ to the game's left-handed one, or back: the same change does both. */
export function inOtherFrame(scene: Scene): Scene {
  return { ...scene, objects: scene.objects.map(objectInOtherFrame) };
}
