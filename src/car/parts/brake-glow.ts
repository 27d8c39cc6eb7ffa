// The glow that the game adds to the tail while braking, laid over the model's own lamps where it has any.
import { mix, smoothStep } from '../../geometry/scalar.ts';
import { largest, median, smallest } from '../../geometry/series.ts';
import { type Bounds, boundsOf } from '../../geometry/vector.ts';
import { paintedImage } from '../../media/image.ts';
import { newMaterial } from '../../media/parts.ts';
import type { Material } from '../../media/scene.ts';
import { gridMesh } from '../../assets/shapes.ts';
import { vocabulary, wordsAbout } from '../fit/names.ts';
import { isLampRed } from '../fit/nose-cues.ts';
import { colourSeen, coveredPixels, fromSide, pointSeen, pointsSeen, renderIds } from '../mesh/id-buffer.ts';
import { type CarMesh, meshOfParts } from '../mesh/car-mesh.ts';
import { meshBounds } from '../../mesh/mesh.ts';

/** How far the glow stands off the body, and reaches past the lamp, in metres. */
const STAND_OFF = 0.03;
const HALO = 0.05;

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

/** The right-hand lamp as seen from behind: by name, else by its red, else where most cars have it. */
function rightLamp(model: CarMesh): Bounds {
  const { max } = meshBounds(model);
  const buffer = renderIds(model, fromSide.behind, 96);
  const isNamedLamp = model.origins.map((origin) => vocabulary.brakeLight.test(wordsAbout(origin)));
  const pixels = coveredPixels(buffer).filter((pixel) => pointSeen(buffer, pixel)[0] > 0.25 * max[0]);
  const named = pixels.filter((pixel) => isNamedLamp[model.tags[model.indices[3 * buffer.faces[pixel]]]]);
  const red = pixels.filter((pixel) => isLampRed(colourSeen(buffer, pixel)));
  const boxes = [named, red].map((lamp) => boundsOf(lamp.map((pixel) => pointSeen(buffer, pixel))));
  const isLampSized = ({ min, max: top }: Bounds) => top[1] > min[1] && top[1] - min[1] < 0.3 * max[1];
  const height = Math.min(0.5, 0.42 * max[1]);
  return (
    boxes.find(isLampSized) ?? {
      min: [0.52 * max[0], height - 0.05, 0],
      max: [0.8 * max[0], height + 0.05, 0],
    }
  );
}

/** `nearest` is the mesh that is drawn, which may stand a little proud of `model`. */
export function brakeGlow(model: CarMesh, nearest: CarMesh): CarMesh {
  const { min, max } = rightLamp(model);
  const tail = pointsSeen(renderIds(nearest, fromSide.behind, 64));
  const atLampHeight = tail.filter(([, y]) => y > min[1] - HALO && y < max[1] + HALO);
  const usualDepth = median((atLampHeight.length > 0 ? atLampHeight : tail).map(([, , z]) => z)) ?? 0;
  const depthAt = (x: number) => {
    const depths = atLampHeight.filter((point) => Math.abs(point[0] - x) < 0.08).map(([, , z]) => z);
    return Math.min(smallest(depths), usualDepth + 0.3) - STAND_OFF;
  };
  const outer = Math.min(max[0] + HALO, largest(tail.map(([x]) => x)));
  const material = glowMaterial();
  const lamp = (left: number, right: number) =>
    gridMesh([3, 1], material, (u, v) => [
      mix(left, right, u),
      mix(max[1] + HALO, min[1] - HALO, v),
      depthAt(mix(left, right, u)),
    ]);
  return meshOfParts([lamp(-outer, HALO - min[0]), lamp(min[0] - HALO, outer)]);
}
