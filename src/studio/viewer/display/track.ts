import { addToGroup } from '../../../base/collections.ts';
import { unlessRefused } from '../../../base/refusal.ts';
import { WOBBLE_AXES, isBillboard, wobbleModels } from '../../../engine/draw-walk.ts';
import { onGround } from '../../../engine/ground-query.ts';
import { openTrack, trackMembers } from '../../../engine/track-file.ts';
import { type Archive, findMember } from '../../../formats/viper/archive.ts';
import type { Graphics, MeshNode } from '../../../formats/viper/graphics.ts';
import { contentOf } from '../../../formats/viper/resource.ts';
import { type Vec3, boundsOf } from '../../../geometry/vector.ts';
import { merged, mergedByMaterial } from '../../../mesh/merge.ts';
import { vertexCountOf } from '../../../mesh/mesh.ts';
import type { MeshPart, SceneObject } from '../../../media/scene.ts';
import { texturesIn } from '../../../assets/archive-textures.ts';
import { materialMaker, meshParts } from '../../../assets/mesh.ts';
import type { Transform } from '../../../mesh/transform.ts';
import type { Paint } from '../../../render/paint.ts';
import { backgroundOf, skyRing } from '../../../render/sky-ring.ts';
import { paintsFrom } from '../../../render/track.ts';
import { SKY_MEMBERS } from '../../../assets/sky.ts';
import { obstacleObjects, placedObject } from '../../../assets/track-model.ts';
import { type Batch, type Display, type Layer, propName } from './display.ts';
import * as layers from './layers.ts';

type Paints = (name: string) => Paint;

const LINE_HEIGHT_METRES = 0.25;

const textureOf = ({ material }: MeshPart) => material.texture?.name ?? '';

function bakedBatch(part: MeshPart, paints: Paints): Batch {
  const { positions, indices, uvs, colours } = part;
  return { positions, indices, uvs, colours, texture: textureOf(part), paint: paints(textureOf(part)) };
}

/** One batch for each texture of the fixed meshes and the billboards, at every level of detail. */
function walkedBatches({ nodes }: Graphics, paints: Paints): Batch[] {
  const materialOf = materialMaker();
  const groups = new Map<string, { node: MeshNode; part: MeshPart }[]>();
  for (const node of nodes) {
    if (node.kind !== 'mesh' && !(node.kind === 'placed' && isBillboard(node))) continue;
    for (const part of meshParts(node, materialOf)) addToGroup(groups, textureOf(part), { node, part });
  }
  return [...groups.values()].map((group) => {
    const parts = group.map(({ part }) => part);
    const pivots = new Float32Array(4 * vertexCountOf(parts));
    let vertex = 0;
    for (const { node, part } of group) {
      const pivot = node.kind === 'placed' ? [...node.position, node.mode] : [];
      for (const end = vertex + vertexCountOf([part]); vertex < end; vertex++) pivots.set(pivot, 4 * vertex);
    }
    const runs = group.map(({ node, part }) => ({ node, count: part.indices.length }));
    return { ...bakedBatch(merged(parts), paints), pivots, runs };
  });
}

function propBatches(archive: Archive, graphics: Graphics, paints: Paints): Batch[] {
  const materialOf = materialMaker();
  const batchesOf = ({ parts, position, axes }: Transform & Pick<SceneObject, 'parts'>, name: string) =>
    mergedByMaterial(parts).map((part) => ({ ...bakedBatch(part, paints), prop: { name, position, axes } }));
  const obstacles = unlessRefused(() => obstacleObjects(openTrack(archive), materialOf)) ?? [];
  return [
    ...wobbleModels(graphics).flatMap((node) =>
      batchesOf(
        { ...placedObject(node, WOBBLE_AXES, materialOf), axes: WOBBLE_AXES },
        propName('wobble', node.id),
      ),
    ),
    ...obstacles.flatMap((object, index) => batchesOf(object, propName('obstacle', index))),
  ];
}

function skyOf(paints: Paints): Display['sky'] {
  const tiles = SKY_MEMBERS.map(paints);
  const pixel = backgroundOf(tiles[0]);
  return {
    // The lid reaches past the ring, so it goes first.
    batches: skyRing(tiles, [0, 0, 0])
      .reverse()
      .map((panel) => ({ ...panel, texture: SKY_MEMBERS[tiles.indexOf(panel.paint)] })),
    background: [(pixel & 255) / 255, ((pixel >> 8) & 255) / 255, ((pixel >> 16) & 255) / 255],
  };
}

function unseenParts(archive: Archive): { layers: Layer[]; lap?: Vec3[] } {
  const { get } = openTrack(archive, (...request) => unlessRefused(() => contentOf(...request)));
  const [centre, forward, backward] = [get('centre'), get('forward'), get('reverse')].map((line) =>
    line && line.nodes.length > 1 ? line : undefined,
  );
  const [ground, solids, cameras] = [get('ground'), get('solids'), get('cameras')];
  const lift: layers.Lift = (place) => onGround(ground, place, LINE_HEIGHT_METRES);
  return {
    lap: centre?.nodes.map(({ x, z }) => lift([x, z])),
    layers: [
      ground && layers.surfaceLayer(ground),
      solids && layers.solidLayer(solids),
      forward && layers.speedLayer('Racing line', forward, lift),
      backward && layers.speedLayer('Reversed line', backward, lift),
      centre && layers.corridorLayer(centre, lift),
      centre && layers.gridLayer(centre, lift),
      centre && layers.sectorLayer(centre, lift),
      cameras && layers.cameraLayer(cameras, lift),
    ].filter((layer) => layer !== undefined),
  };
}

/**
 * A track, or as much of one as the archive holds: a damaged member is the checker's to report.
 * Textures are also looked for in `shared`.
 */
export function trackDisplay(archive: Archive, shared: readonly Archive[] = []): Display {
  const lookUp = texturesIn(archive, ...shared);
  const paints = paintsFrom((name) => unlessRefused(() => lookUp(name)));
  const graphics = openTrack(archive).get('graphics');
  const batches = graphics
    ? [...walkedBatches(graphics, paints), ...propBatches(archive, graphics, paints)]
    : [];
  const { lap, layers } = unseenParts(archive);
  const shown = batches.length > 0 ? batches : layers.flatMap(({ sheets, strokes }) => [...sheets, strokes]);
  return {
    batches,
    layers,
    lap,
    graphics,
    isLand: true,
    // A member on its own has no sky to miss.
    sky: findMember(archive, trackMembers.ground) && graphics ? skyOf(paints) : undefined,
    bounds: boundsOf(lap ?? shown.map(({ positions }) => positions)),
  };
}
