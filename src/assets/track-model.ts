import { stemOf } from '../base/files.ts';
import { memoise } from '../base/memoise.ts';
import {
  type PlacedNode,
  WOBBLE_AXES,
  isBillboard,
  reachedMeshes,
  wobbleModels,
} from '../engine/draw-walk.ts';
import { onGround } from '../engine/ground-query.ts';
import { type OpenTrack, openTrack } from '../engine/track-file.ts';
import type { Archive } from '../formats/viper/archive.ts';
import { type Graphics, PlacedMode } from '../formats/viper/graphics.ts';
import { meshFormat } from '../formats/viper/mesh.ts';
import { contentOf } from '../formats/viper/resource.ts';
import { type Vec3, boundsOf } from '../geometry/vector.ts';
import { newObject, objectAt } from '../media/parts.ts';
import { mergedByMaterial } from '../mesh/merge.ts';
import type { MeshPart, Scene, SceneObject } from '../media/scene.ts';
import { AXES } from '../mesh/transform.ts';
import { texturesIn } from './archive-textures.ts';
import { type MaterialMaker, materialMaker, meshParts } from './mesh.ts';
import { axesToward, compassDirection } from '../geometry/camera.ts';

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
export function obstacleObjects(track: OpenTrack, materialOf: MaterialMaker): SceneObject[] {
  const obstacles = (track.get('objects') ?? []).filter((row) => row.kind === 'obstacle');
  const ground = obstacles.length > 0 ? track.get('ground') : undefined;
  const meshNamed = memoise((name: string) => contentOf(track.archive, name, meshFormat));
  return obstacles.flatMap(({ model, position: [x, z], yawDegrees }) => {
    const mesh = meshNamed(model);
    if (!mesh?.vertices.positions.length) return [];
    const position = onGround(ground, [x, z], -boundsOf([mesh.vertices.positions]).min[1]);
    const axes = axesToward(compassDirection(yawDegrees));
    return { ...objectAt(stemOf(model), meshParts(mesh, materialOf), { position, axes }), axes };
  });
}

/** What a `.grf` draws at full detail and never moves, as one part for each material. */
export const fixedParts = (graphics: Graphics, materialOf: MaterialMaker): MeshPart[] =>
  mergedByMaterial(
    reachedMeshes(graphics).flatMap((node) => (node.kind === 'mesh' ? meshParts(node, materialOf) : [])),
  );

/** All that a track draws but the sky, textured. */
export function trackToScene(archive: Archive): Scene {
  const lookUp = texturesIn(archive);
  const track = openTrack(archive);
  const graphics = track.need('graphics');
  const materialOf = materialMaker(lookUp, { isBaked: true });
  return {
    objects: [
      ...fixedParts(graphics, materialOf).map((part) => newObject(stemOf(part.material.name), [part])),
      ...reachedMeshes(graphics)
        .filter(isBillboard)
        .map((node) => placedObject(node, AXES, materialOf)),
      ...wobbleModels(graphics).map((node) => placedObject(node, WOBBLE_AXES, materialOf)),
      ...obstacleObjects(track, materialMaker(lookUp)),
    ],
  };
}
