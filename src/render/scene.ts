import { memoise } from '../base/memoise.ts';
import { smoothStep } from '../geometry/scalar.ts';
import {
  type Bounds,
  type Vec3,
  add,
  lerp,
  boundsOf,
  centreOfBounds,
  dot,
  addScaled,
  normalised,
  planLength,
  pointAt,
  scale,
  subtract,
} from '../geometry/vector.ts';
import { type Colour, type Image, type Transparency, paintedImage } from '../media/image.ts';
import { partsOf } from '../media/parts.ts';
import { type Mesh, reversedFaces } from '../mesh/mesh.ts';
import { unitNormals } from '../mesh/normals.ts';
import { pixelOf } from '../media/pixel.ts';
import type { Material, MeshPart, Scene, SceneTexture } from '../media/scene.ts';
import { type Camera, axesToward, cameraAxes, compassDirection, halfViewSlope } from '../geometry/camera.ts';
import { type Paint, paintOfImage, plainPaint } from './paint.ts';
import { type DrawCall, type PictureSize, Renderer } from './renderer.ts';

export interface SceneView extends Partial<PictureSize> {
  /** Where the camera stands: 0 is in front of the model (+z) and 90 on its right (+x). -35 when absent. */
  yawDegrees?: number;
  /** How far the camera looks down; 18 when absent. */
  pitchDegrees?: number;
  /** In place of one that frames the whole model. */
  camera?: Camera;
  /** Light grey when absent. It may be transparent. */
  background?: Colour;
  /** A soft shadow under the model; true when absent. */
  shadow?: boolean;
}

const FIELD_OF_VIEW = { fieldOfViewDegrees: 28 };
const MARGIN = 1.15;
export const BACKGROUND: Colour = [222, 226, 232];
export const Light = { ambient: 0.55, sun: 0.55, gleam: 0.5 } as const;

/** As near as it can be with every vertex in the picture. */
function framingCamera(parts: MeshPart[], bounds: Bounds, view: SceneView, aspect: number): Camera {
  const { yawDegrees = -35, pitchDegrees = 18 } = view;
  const [rise, , run] = compassDirection(pitchDegrees);
  const [right, up, forward] = axesToward(addScaled([0, -rise, 0], compassDirection(yawDegrees), -run));
  const target = centreOfBounds(bounds);
  const slope = halfViewSlope(FIELD_OF_VIEW) / MARGIN;
  let back = 0;
  for (const { positions } of parts) {
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      const offset = subtract(pointAt(positions, vertex), target);
      const aside = Math.max(Math.abs(dot(offset, right)) / aspect, Math.abs(dot(offset, up)));
      back = Math.max(back, Math.max(0.1, aside / slope) - dot(offset, forward) || 0);
    }
  }
  return { position: addScaled(target, forward, -back), target, ...FIELD_OF_VIEW };
}

/** Vertex colours with the light in them, for the front of the faces (`side` 1) or their back (-1). */
function litColours(part: MeshPart, side: number, sun: Vec3, halfway: Vec3): Float32Array {
  const { colour, finish } = part.material;
  const normals = unitNormals(part);
  const colours = new Float32Array((4 * normals.length) / 3);
  for (let vertex = 0; vertex < normals.length / 3; vertex++) {
    const normal = pointAt(normals, vertex);
    const gleam = finish === 'shiny' ? Light.gleam * smoothStep(0.92, 1, side * dot(normal, halfway)) : 0;
    const light =
      finish === 'luminous' ? 1 : Light.ambient + Light.sun * Math.max(0, side * dot(normal, sun)) + gleam;
    for (let channel = 0, at = 4 * vertex; channel < 4; channel++, at++) {
      colours[at] = (part.colours?.[at] ?? 255) * colour[channel] * (channel < 3 ? light : 1);
    }
  }
  return colours;
}

export function shadowUnder({ min, max }: Bounds): Mesh & { paint: Paint } {
  const SIDE = 64;
  const image = paintedImage(SIDE, SIDE, (x, y) => {
    const [outX, outY] = [x, y].map((pixel) => Math.max(0, Math.abs((2 * pixel + 1) / SIDE - 1) - 0.4));
    return [0, 0, 0, 150 * smoothStep(0.58, 0.05, planLength(outX, outY))];
  });
  const [low, high] = [lerp(min, max, -0.2), lerp(min, max, 1.2)];
  // prettier-ignore
  const corners = [[low, low], [low, high], [high, high], [high, low]];
  return {
    positions: new Float32Array(corners.flatMap(([[x], [, , z]]) => [x, min[1], z])),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    uvs: Float32Array.of(0, 0, 0, 1, 1, 1, 1, 0),
    paint: paintOfImage(image, { transparency: 'alpha', clampU: true, clampV: true }),
  };
}

export function paintMaker(): (material: Material) => Paint {
  const paintsOf = memoise((texture: SceneTexture | undefined) =>
    memoise((transparency: Transparency) =>
      texture?.image
        ? paintOfImage(texture.image, { ...texture, transparency })
        : plainPaint([255, 255, 255], transparency),
    ),
  );
  return ({ texture, transparency }) => paintsOf(texture)(transparency);
}

/** A sun-lit picture of a model, 640 x 480 unless told. A material whose picture is missing shows its colour. */
export function renderScene(scene: Scene, view: SceneView = {}): Image {
  const { width = 640, height = Math.round((3 * width) / 4), background = BACKGROUND, shadow = true } = view;
  const parts = partsOf(scene);
  const bounds = boundsOf(parts.map(({ positions }) => positions));
  const camera = view.camera ?? framingCamera(parts, bounds, view, width / height);
  // The sun stands over the viewer's left shoulder, so that no view is of the dark side.
  const [right, , forward] = cameraAxes(camera);
  const sun = normalised(addScaled(addScaled([0, 1, 0], right, -0.45), forward, -0.6));
  const halfway = normalised(add(sun, scale(forward, -1)));
  const paintOf = paintMaker();
  const surfaceOf = (part: MeshPart, side: number): DrawCall => ({
    positions: part.positions,
    indices: side > 0 ? part.indices : reversedFaces(part.indices),
    uvs: part.uvs,
    colours: litColours(part, side, sun, halfway),
    paint: paintOf(part.material),
  });

  const stage = new Renderer(camera, { width, height }, pixelOf(...background));
  if (shadow) stage.draw([shadowUnder(bounds)]);
  stage.draw(
    parts.flatMap((part) => (part.material.doubleSided ? [-1, 1] : [1]).map((side) => surfaceOf(part, side))),
  );
  return stage.toImage();
}
