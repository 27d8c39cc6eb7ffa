// The glow that the game adds to the tail while braking, laid over the model's own lamps where it has any.
import { maxBy } from '../../base/collections.ts';
import { mix, smoothStep } from '../../geometry/scalar.ts';
import { largest, smallest } from '../../geometry/series.ts';
import { type Bounds, type Vec3, boundsOf, planLength } from '../../geometry/vector.ts';
import { paintedImage } from '../../media/image.ts';
import { newMaterial } from '../../media/parts.ts';
import type { Material } from '../../media/scene.ts';
import { gridMesh } from '../../assets/shapes.ts';
import { vocabulary, wordsAbout } from '../fit/names.ts';
import { isLampRed } from '../fit/nose-cues.ts';
import {
  colourSeen,
  coveredPixels,
  fromSide,
  pointSeen,
  pointsSeen,
  renderIds,
} from '../raster/id-buffer.ts';
import { type CarMesh, meshOfParts, originOfFace } from '../mesh/car-mesh.ts';
import { meshBounds } from '../../mesh/mesh.ts';

/** How far the glow stands off the body, and reaches past the lamp, in metres. */
const STAND_OFF = 0.015;
const HALO = 0.03;
/** Between the parts of one lamp, in metres. */
const MOST_GAP = 0.1;
const COLUMNS = 5;

function glowMaterial(): Material {
  const fade = (pixel: number) => smoothStep(15.5, 6, Math.abs(pixel - 15.5));
  const image = paintedImage(32, 32, (x, y) => {
    const strength = fade(x) * fade(y);
    return [255 * strength, 40 * strength * strength, 24 * strength * strength];
  });
  return newMaterial('glow', {
    texture: { name: 'glow', image, clampU: true, clampV: true },
    finish: 'luminous',
  });
}

/** The flattest place near the tail where a lamp might be, for a model that has none. */
function likelyLamp(tail: readonly Vec3[], { min, max }: Bounds): Vec3[] {
  const usual = Math.min(0.5, 0.42 * max[1]);
  const places = [0.66, 0.45, 0.2].flatMap((across) =>
    Array.from({ length: 24 }, (_, step) => {
      const height = (step * max[1]) / 32;
      const points = tail.filter(
        ([x, y]) => Math.abs(x / max[0] - across) < 0.14 && Math.abs(y - height) < 0.05,
      );
      return { points, off: Math.abs(height - usual) + 0.66 - across };
    }),
  );
  const most = largest(places.map(({ points }) => points.length));
  const covered = places.filter(({ points }) => points.length >= 0.7 * most);
  return maxBy(covered, ({ points, off }) => {
    const box = boundsOf(points);
    return -(3 * (box.max[2] - box.min[2]) + box.max[2] - min[2] + off);
  }).points;
}

/** Of points in bands one above the other, those of the largest: a reflector low in the bumper is as red as the lamp. */
function mainBand(points: readonly Vec3[]): Vec3[] {
  const bands: Vec3[][] = [];
  points
    .toSorted((a, b) => a[1] - b[1])
    .forEach((point, at, sorted) => {
      if (at === 0 || point[1] - sorted[at - 1][1] > MOST_GAP) bands.push([]);
      bands[bands.length - 1].push(point);
    });
  return maxBy(bands, ({ length }) => length);
}

/** The points of the right-hand lamp as seen from behind: by name, else by its red, which may have to glow. */
function rightLamp(model: CarMesh): Vec3[] {
  const bounds = meshBounds(model);
  const buffer = renderIds(model, fromSide.behind, 96);
  const seen = coveredPixels(buffer).map((pixel) => ({
    point: pointSeen(buffer, pixel),
    colour: colourSeen(buffer, pixel),
    origin: originOfFace(model, buffer.faces[pixel]),
  }));
  const names = new Set(model.origins.filter((origin) => vocabulary.brakeLight.test(wordsAbout(origin))));
  const outboard = seen.filter(({ point: [x, , z] }) => x > 0.25 * bounds.max[0] && z < 0.5 * bounds.min[2]);
  const red = outboard.filter(({ colour }) => isLampRed(colour));
  const lamps = [
    outboard.filter(({ origin }) => names.has(origin)),
    red,
    red.filter(({ origin }) => origin.material.finish === 'luminous'),
  ].map((lamp) => lamp.map(({ point }) => point));
  const isLampSized = (points: Vec3[]) => {
    const { min, max } = boundsOf(points);
    return max[1] > min[1] && max[1] - min[1] < 0.3 * bounds.max[1];
  };
  const lamp = lamps.find(isLampSized);
  const tail = seen.map(({ point }) => point);
  return lamp ? mainBand(lamp) : likelyLamp(tail, bounds);
}

/** A grid that follows `nearest`, the mesh that is drawn, over each lamp. */
export function brakeGlow(model: CarMesh, nearest: CarMesh): CarMesh {
  const lamp = rightLamp(model);
  const { min, max } = lamp.length > 0 ? boundsOf(lamp) : meshBounds(model);
  const tail = pointsSeen(renderIds(nearest, fromSide.behind, 96));
  const material = glowMaterial();
  const glow = (side: number) => {
    const over = tail.filter(
      ([x, y, z]) =>
        side * x >= min[0] && side * x <= max[0] && y >= min[1] && y <= max[1] && z < max[2] + 0.1,
    );
    return gridMesh([COLUMNS, 2], material, (u, v) => {
      const x = side * mix(min[0] - HALO, max[0] + HALO, side > 0 ? u : 1 - u);
      const y = mix(max[1] + HALO, min[1] - HALO, v);
      const gaps = over.map((point) => planLength(point[0] - x, point[1] - y));
      const reach = smallest(gaps) + (max[0] - min[0]) / (2 * COLUMNS);
      const depths = over.filter((_, at) => gaps[at] <= reach).map(([, , z]) => z);
      return [x, y, (depths.length > 0 ? smallest(depths) : min[2]) - STAND_OFF];
    });
  };
  return meshOfParts([glow(-1), glow(1)]);
}
