import { PaddockError } from '../base/error.ts';
import { stemOf } from '../base/files.ts';
import { memoised } from '../base/memoised.ts';
import {
  type PlacedNode,
  WOBBLE_AXES,
  isBillboard,
  reachedMeshes,
  wobbleModels,
} from '../engine/draw-walk.ts';
import { onGround } from '../engine/ground-query.ts';
import { readObjects } from '../engine/objects.ts';
import type { Archive } from '../formats/viper/archive.ts';
import { type Graphics, PlacedMode, graphicsFormat } from '../formats/viper/graphics.ts';
import { groundFormat } from '../formats/viper/ground.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import { contentOf } from '../formats/viper/resource.ts';
import { tableFormat } from '../formats/viper/table.ts';
import { type Vec3, boundsOf } from '../geometry/vector.ts';
import { newObject, objectAt } from '../media/parts.ts';
import { mergedByMaterial } from '../mesh/merge.ts';
import type { Scene, SceneObject } from '../media/scene.ts';
import { type TextureLookup, texturesIn } from './archive-textures.ts';
import { type MaterialMaker, materialMaker, meshParts } from './mesh.ts';
import { axesToward, compassDirection } from '../geometry/camera.ts';

export function graphicsOf(archive: Archive): Graphics {
  const graphics = contentOf(archive, 'track.grf', graphicsFormat);
  if (!graphics)
    throw new PaddockError('This archive has no track.grf, so it holds no track to draw.', {
      code: 'track/member-missing',
    });
  return graphics;
}

/** A billboard or wobble as an object, with the model's x, y and z along `axes`. */
export function placedObject(
  node: PlacedNode,
  axes: readonly Vec3[],
  materialOf: MaterialMaker,
): SceneObject {
  const { mode, id, position } = node;
  const name = mode === PlacedMode.wobble ? `wobble ${id}` : 'billboard';
  return {
    ...objectAt(name, meshParts(node, materialOf), { position, axes }),
    extras: { viper: { mode, id } },
  };
}

/** The obstacles whose meshes the archive holds, standing where the game drops them. */
export function obstacleObjects(archive: Archive, materialOf: MaterialMaker): SceneObject[] {
  const table = contentOf(archive, 'track.obt', tableFormat);
  const obstacles = (table ? readObjects(table) : []).filter((row) => row.kind === 'obstacle');
  const ground = obstacles.length > 0 ? contentOf(archive, 'track.bpp', groundFormat) : undefined;
  const meshNamed = memoised((name: string) => contentOf(archive, name, meshFormat));
  return obstacles.flatMap(({ model, position: [x, z], yawDegrees }) => {
    const mesh = meshNamed(model);
    if (!mesh?.vertices.positions.length) return [];
    const position = onGround(ground, [x, z], -boundsOf([mesh.vertices.positions]).min[1]);
    const axes = axesToward(compassDirection(yawDegrees));
    return { ...objectAt(stemOf(model), meshParts(mesh, materialOf), { position, axes }), axes };
  });
}

/** A `.grf` at full detail: an object for each material of its fixed meshes, each billboard and each standing wobble. */
export function graphicsToScene(graphics: Graphics, lookUp?: TextureLookup): Scene {
  const materialOf = materialMaker(lookUp, { isBaked: true });
  const nodes = reachedMeshes(graphics);
  const fixed = nodes.flatMap((node) => (node.kind === 'mesh' ? meshParts(node, materialOf) : []));
  return {
    objects: [
      ...mergedByMaterial(fixed).map((part) => newObject(stemOf(part.material.name), [part])),
      ...nodes.filter(isBillboard).map((node) => placedObject(node, axesToward([0, 0, 1]), materialOf)),
      ...wobbleModels(graphics).map((node) => placedObject(node, WOBBLE_AXES, materialOf)),
    ],
  };
}

/** All that a track draws but the sky, textured. */
export function trackToScene(archive: Archive): Scene {
  const lookUp = texturesIn(archive);
  const { objects } = graphicsToScene(graphicsOf(archive), lookUp);
  return { objects: [...objects, ...obstacleObjects(archive, materialMaker(lookUp))] };
}
