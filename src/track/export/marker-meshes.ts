// An OBJ holds no empties, so there the start and the cameras are small transparent cubes.
import { UP, type Vec3, moved } from '../../geometry/vector.ts';
import { newObject } from '../../media/parts.ts';
import type { Scene, SceneObject } from '../../media/scene.ts';
import { partOfTriangles, trianglesOfSolid, unseenMaterial } from '../props/shapes.ts';
import { standingBox } from '../scenery/visuals.ts';

const GATE_METRES = 5;

/** The scene of `editableScene`, with a mesh for each empty. A cube cannot point, so every camera follows. */
export function withMarkerMeshes({ objects }: Scene): Scene {
  const material = unseenMaterial('invisible marker');
  const cube = (name: string, position: Vec3) => {
    const box = standingBox(moved(position, UP, -0.5), [0, 0, 1], [1, 1, 1]);
    return newObject(name, [partOfTriangles(trianglesOfSolid(box), material)], { position });
  };
  const meshesOf = (object: SceneObject, index: number) => {
    const { name, parts, position, axes } = object;
    if (parts.length > 0) return object;
    if (name !== 'start') return cube(`camera.${index}`, position);
    // Two posts give the direction as well as the place.
    return [
      cube('AC_TIME_0_L', moved(position, axes[0], -GATE_METRES)),
      cube('AC_TIME_0_R', moved(position, axes[0], GATE_METRES)),
    ];
  };
  return { objects: objects.flatMap(meshesOf) };
}
