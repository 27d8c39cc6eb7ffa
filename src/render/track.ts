import { PaddockError } from '../base/error.ts';
import { memoise } from '../base/memoise.ts';
import {
  type Viewpoint,
  WOBBLE_AXES,
  isBillboard,
  reachedMeshes,
  showsBillboard,
  wobbleModels,
} from '../engine/draw-walk.ts';
import { onGround } from '../engine/ground-query.ts';
import { besideLine, placeAtDistance, pointOnLine } from '../engine/line-query.ts';
import { type OpenTrack, openTrack } from '../engine/track-file.ts';
import type { Archive } from '../formats/viper/archive.ts';
import { type Graphics, PlacedMode } from '../formats/viper/graphics.ts';
import type { Line } from '../formats/viper/line.ts';
import { clamp } from '../geometry/scalar.ts';
import { type Vec3, boundsOf, centreOfBounds, scale, subtract } from '../geometry/vector.ts';
import type { Image } from '../media/image.ts';
import { pixelOf } from '../media/pixel.ts';
import type { MeshPart } from '../media/scene.ts';
import { type TextureLookup, texturesIn } from '../assets/archive-textures.ts';
import { materialMaker, meshParts } from '../assets/mesh.ts';
import { SKY_MEMBERS } from '../assets/sky.ts';
import { obstacleObjects, placedObject } from '../assets/track-model.ts';
import { type Camera, axesToward, cameraAxes } from '../geometry/camera.ts';
import { type Paint, paintOfTexture, plainPaint } from './paint.ts';
import { backgroundOf, skyRing } from './sky-ring.ts';
import { type PictureSize, Renderer } from './renderer.ts';

export interface TrackView extends Partial<PictureSize> {
  /**
   * `menu` (the default, 180 x 120) looks at the start from over the grid; `driver` looks down the road;
   * `above` shows the whole track with north up. The last two are 640 x 480 unless told.
   */
  kind?: 'menu' | 'driver' | 'above';
  /** How far round the lap the driver sits, or the menu view looks. */
  metres?: number;
  /** Any other view. */
  camera?: Camera;
  /** In metres; the game's default when absent. */
  drawDistance?: number;
}

const PLAN_MARGIN_METRES = 300;
const EYE_METRES = 1.2;
const PLAN_BACKGROUND = pixelOf(24, 28, 36);

/** By the game's rules: a name without `.tex` or `.TEX` is blue, and one that is not found is red. */
export function paintsFrom(lookUp: TextureLookup): (name: string) => Paint {
  return memoise((name: string) => {
    if (name === '') return plainPaint([255, 255, 255]);
    if (!/\.(tex|TEX)/.test(name)) return plainPaint([0, 0, 255]);
    const texture = lookUp(name);
    return texture ? paintOfTexture(texture) : plainPaint([255, 0, 0]);
  });
}

function cameraAbove(graphics: Graphics, { width, height }: PictureSize, line?: Line): Camera {
  const { min, max } = boundsOf(
    reachedMeshes(graphics).map((node) => (node.kind === 'mesh' ? node.vertices.positions : node.position)),
  );
  // A real place's land runs out to the horizon, which would leave the lap a speck.
  const lap = boundsOf((line?.nodes ?? []).map(({ x, z }) => [x, 0, z]));
  for (const axis of line?.nodes.length ? [0, 2] : []) {
    min[axis] = Math.max(min[axis], lap.min[axis] - PLAN_MARGIN_METRES);
    max[axis] = Math.min(max[axis], lap.max[axis] + PLAN_MARGIN_METRES);
  }
  const target = centreOfBounds({ min, max });
  const [across, , along] = subtract(max, min);
  const flatMetres = 1.04 * Math.max(1, along, (across * height) / width);
  return { position: [target[0], max[1] + 100, target[2]], target, flatMetres };
}

function cameraOnLine(track: OpenTrack, line: Line, { kind, metres = 0 }: TrackView): Camera {
  const ground = track.get('ground');
  const pointAt = (ahead: number, right: number, up: number): Vec3 => {
    const point = pointOnLine(line, placeAtDistance(line, metres + ahead));
    return onGround(ground, besideLine(point, right), up);
  };
  if (kind === 'driver') {
    return {
      position: pointAt(0, 0, EYE_METRES),
      target: pointAt(15, 0, EYE_METRES - 0.3),
      fieldOfViewDegrees: 55,
    };
  }
  const back = clamp(1.4 * line.nodes[0].width, 26, 36);
  return { position: pointAt(-back, 3.5, 3.6), target: pointAt(0, 0, 3), fieldOfViewDegrees: 40 };
}

function cameraFor(track: OpenTrack, graphics: Graphics, view: TrackView, size: PictureSize): Camera {
  const line = view.kind === 'above' ? undefined : track.get('centre');
  if (line && line.nodes.length > 1) return cameraOnLine(track, line, view);
  if (view.kind === 'driver')
    throw new PaddockError('This track has no centre line (track.ild) to look along.', {
      code: 'track/member-missing',
    });
  return cameraAbove(graphics, size, track.get('centre'));
}

/** What the game would draw from the camera. A flat view shows everything, at full detail. */
function partsSeen(track: OpenTrack, graphics: Graphics, camera: Camera, drawDistance?: number): MeshPart[] {
  const [right, up, forward] = cameraAxes(camera);
  const viewpoint: Viewpoint | undefined =
    camera.flatMetres === undefined ? { position: camera.position, forward, drawDistance } : undefined;
  const materialOf = materialMaker();
  const nodes = reachedMeshes(graphics, viewpoint);
  const billboards = nodes
    .filter(isBillboard)
    .filter((node) => !viewpoint || showsBillboard(node, viewpoint))
    .map((node) => {
      const [x, , z] = subtract(camera.position, node.position);
      const axes =
        node.mode === PlacedMode.billboard
          ? [scale(right, -1), up, scale(forward, -1)]
          : axesToward([x, 0, z]);
      return placedObject(node, axes, materialOf);
    });
  const wobbles = wobbleModels(graphics).map((node) => placedObject(node, WOBBLE_AXES, materialOf));
  return [
    ...nodes.flatMap((node) => (node.kind === 'mesh' ? meshParts(node, materialOf) : [])),
    ...[...billboards, ...wobbles, ...obstacleObjects(track, materialOf)].flatMap(({ parts }) => parts),
  ];
}

/** A picture of a track, drawn by the game's rules (docs/media.md). */
export function renderTrack(archive: Archive, view: TrackView = {}): Image {
  const isMenu = !view.camera && (view.kind ?? 'menu') === 'menu';
  const { width = isMenu ? 180 : 640, height = Math.round(width * (isMenu ? 2 / 3 : 3 / 4)) } = view;
  const size = { width, height };
  const track = openTrack(archive);
  const graphics = track.need('graphics');
  const camera = view.camera ?? cameraFor(track, graphics, view, size);
  const paintNamed = paintsFrom(texturesIn(archive));

  const sky = camera.flatMetres === undefined ? SKY_MEMBERS.map(paintNamed) : undefined;
  const renderer = new Renderer(camera, size, sky ? backgroundOf(sky[0]) : PLAN_BACKGROUND);
  if (sky) renderer.draw(skyRing(sky, camera.position));
  renderer.forgetDepths();
  const parts = partsSeen(track, graphics, camera, view.drawDistance);
  renderer.draw(
    parts.map(({ positions, indices, uvs, colours, material }) => ({
      positions,
      indices,
      uvs,
      colours,
      paint: paintNamed(material.texture?.name ?? ''),
    })),
  );
  return renderer.toImage();
}
