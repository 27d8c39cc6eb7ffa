// Cues to which end is the nose. Each is from -1 (the low-z end) to 1 (the high-z end).
import { maxBy, groupBy } from '../../base/collections.ts';
import { clamp } from '../../geometry/scalar.ts';
import { mean, median, total } from '../../geometry/series.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { Material } from '../../media/scene.ts';
import { colourSeen, coveredPixels, fromSide, materialsSeen, renderIds } from '../raster/id-buffer.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { meshBounds, sizeOf } from '../../mesh/mesh.ts';
import type { Rgba } from '../mesh/colour.ts';
import { vocabulary, wordsAbout } from './names.ts';
import { measurePieces } from './pieces.ts';
import type { AxleFit } from './wheels.ts';

const shareOf = <T>(items: readonly T[], test: (item: T) => boolean) =>
  items.filter(test).length / (items.length || 1);
const clampedToUnit = (value: number) => clamp(value, -1, 1);

export function cueFromNames(mesh: CarMesh): number {
  const { min, max } = meshBounds(mesh);
  const byOrigin = groupBy(mesh.tags.keys(), (vertex) => mesh.tags[vertex]);
  const votes = measurePieces(mesh, [...byOrigin.values()]).map(({ origin, centre }) => {
    const words = wordsAbout(origin);
    const end = Number(vocabulary.front.test(words)) - Number(vocabulary.rear.test(words));
    return (end * (2 * centre[2] - min[2] - max[2])) / (max[2] - min[2]) || 0;
  });
  return clampedToUnit(total(votes));
}

export const isLampRed = ([red, green, blue]: Rgba): boolean =>
  red > 0.35 && Math.max(green, blue) < 0.45 * red;

const isLampPale = ([red, green, blue]: Rgba) => red > 0.8 && green > 0.7 && red >= blue - 0.1;

/** The colours of the lower body, but for the middle of the picture, where number plates and badges are. */
function coloursWhereLampsGo(body: CarMesh, from: Vec3): Rgba[] {
  const buffer = renderIds(body, from, 48);
  const isOutboard = (pixel: number) => Math.abs(((pixel % buffer.width) + 0.5) / buffer.width - 0.5) > 0.17;
  return coveredPixels(buffer)
    .filter((pixel) => pixel > 0.25 * buffer.faces.length && isOutboard(pixel))
    .map((pixel) => colourSeen(buffer, pixel));
}

/** Red lamps are at the tail and pale ones at the nose. A colour that the flanks also wear says nothing. */
export function cueFromLights(body: CarMesh): number {
  const views = [fromSide.front, fromSide.behind, fromSide.right].map((from) =>
    coloursWhereLampsGo(body, from),
  );
  const sign = (isLamp: (rgba: Rgba) => boolean) => {
    const [atHigh, atLow, onFlank] = views.map((rgbas) => shareOf(rgbas, isLamp));
    return onFlank > 0.08 ? 0 : (atHigh - atLow) / (atHigh + atLow + 0.015);
  };
  return clampedToUnit(0.5 * sign(isLampPale) - sign(isLampRed));
}

/** More glass faces forward than backward. */
export function cueFromGlass(body: CarMesh): number {
  const isGlass = ({ name, transparency }: Material) =>
    transparency === 'alpha' || vocabulary.glass.test(name);
  const [atHigh, atLow] = [fromSide.front, fromSide.behind].map((from) =>
    shareOf(materialsSeen(renderIds(body, from, 48)), isGlass),
  );
  return (atHigh - atLow) / (atHigh + atLow + 0.03);
}

/** Door mirrors are short, stand out farthest from the upper body, and are just ahead of the roof. */
export function cueFromMirrors(body: CarMesh): number {
  const [columns, rows, reach] = [100, 30, 4];
  const buffer = renderIds(body, fromSide.right, [columns, rows]);
  const between = (top: number, bottom: number) =>
    coveredPixels(buffer).filter((pixel) => pixel >= top * columns && pixel < bottom * columns);
  const [roof, windows] = [between(0, rows / 5), between(rows / 5, rows / 2)];
  if (windows.length === 0 || roof.length === 0) return 0;
  const tip = maxBy(windows, (pixel) => buffer.depths[pixel]);
  const column = tip % columns;
  // What stands out at the very end is the tip of a wing.
  if (column < reach || column >= columns - reach) return 0;
  const beside = [buffer.depths[tip - reach], buffer.depths[tip + reach]];
  const standsOut = (buffer.depths[tip] - Math.max(...beside)) / sizeOf(body)[0];
  // Less is a flared arch, and more has no cabin beside it.
  const likeness = standsOut < 0.3 ? clamp((standsOut - 0.04) / 0.06, 0, 1) : 0;
  return likeness * clampedToUnit((10 * mean(roof.map((pixel) => column - (pixel % columns)))) / columns);
}

/** The roof line, from 0 to 1, in slices from the low-z end. */
function roofLine(body: CarMesh): number[] {
  const [, bodyHeight] = sizeOf(body);
  const [slices, across] = [40, 15];
  const { depths } = renderIds(body, fromSide.above, [slices, across]);
  return Array.from({ length: slices }, (_, slice) => {
    // The middle value of several lines, so that an aerial or a roof sign does not count.
    const height = median([4, 5, 7, 9, 10].map((row) => depths[row * slices + slice]));
    return Math.max(0, 0.5 + height / bodyHeight) || 0;
  });
}

/** A bonnet is longer and lower than a boot, and a windscreen leans where the back of a cab or a van is a wall. */
export function cueFromShape(body: CarMesh): number {
  const line = roofLine(body);
  const isRoof = (height: number) => height > 0.8;
  const [low, high] = [line, line.toReversed()].map((heights) => ({
    height: mean(heights.slice(1, 12)),
    length: heights.findIndex(isRoof) / heights.length,
    wall: Math.max(...heights.map((height, at) => (isRoof(height) ? height - (heights[at - 1] ?? 0) : 0))),
  }));
  // Beside a short cab, the longer end may be a bonnet or a load bed. A wedge rises to its end with no step.
  if (1 - low.length - high.length < 0.36 && Math.min(low.wall, high.wall) > 0.05) return 0;
  return clampedToUnit(
    3 * (low.height - high.height) + 1.5 * (high.length - low.length) + 2.5 * (low.wall - high.wall),
  );
}

/** The rear tyres are the taller and wider, and a third axle is near the rear one. */
export function cueFromTyres(axles: readonly AxleFit[]): number {
  const [low, high] = [axles[0], axles[axles.length - 1]];
  const lead = (size: 'radius' | 'width') => (low[size] - high[size]) / (low[size] + high[size]);
  const crowding = 0.5 - (mean(axles.map(({ z }) => z)) - low.z) / (high.z - low.z);
  return clampedToUnit(10 * lead('radius') + 4 * lead('width') + 12 * crowding) || 0;
}
