import type { Vec3 } from '../geometry/vector.ts';
import { scaling } from '../mesh/scaling.ts';
import { transformedObject } from './parts.ts';
import type { Scene, SceneObject } from './scene.ts';

/** Stretched along the world's axes, and then moved. A mirror negates the object's own axis of that name too. */
export function scaledObject(object: SceneObject, factors: Vec3, shift?: Vec3): SceneObject {
  // Adding 0 never gives -0.
  const mirrored = (axis: Vec3, own: number) =>
    axis.map((value, at) => value * Math.sign(factors[own] * factors[at]) + 0);
  return {
    ...transformedObject(object, scaling(factors, shift)),
    axes: object.axes.map(mirrored) as SceneObject['axes'],
  };
}

/** From the right-handed frame of glTF and OBJ to the game's left-handed one, or back: the same change does both. */
export function inOtherFrame(scene: Scene): Scene {
  return { ...scene, objects: scene.objects.map((object) => scaledObject(object, [1, 1, -1])) };
}
