// A car's body, made ready to take liveries.
import { type Bounds, type Vec3, distance, length, planLength, pointAt } from '../../geometry/vector.ts';
import { type Image, dropAlpha } from '../../media/image.ts';
import { resizeImage } from '../../media/resize.ts';
import { meshBounds } from '../../mesh/mesh.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import {
  type IdBuffer,
  coveredPixels,
  fromSide,
  pointSeen,
  project,
  renderIds,
} from '../raster/id-buffer.ts';
import { type Bodywork, bodyworkOf } from './bodywork.ts';
import { MAP_SIDE, type SkinMap, partsUsing, sampleSeen, skinMapOf } from './skin-map.ts';
import { memoise } from '../../base/memoise.ts';

export type ViewSide = Exclude<keyof typeof fromSide, 'below'>;

export interface Surface extends SkinMap {
  slot: string;
  bounds: Bounds;
  /** The unpainted skin, a pixel for each sample. */
  skin: Image;
  bodywork: Bodywork;
  viewFrom: (side: ViewSide) => IdBuffer;
}

const VIEW_PIXELS = 128;
/** A steeper slope, or a step, would stretch or tear a decal. */
const STEEPEST = 1.2;

const viewsOf = (body: CarMesh) => memoise((side: ViewSide) => renderIds(body, fromSide[side], VIEW_PIXELS));

/** Those that show most of the paint. */
const MAIN_SIDES = ['left', 'right', 'above'] as const;

export function surfaceOf(levels: readonly CarMesh[], slot: string, unpainted: Image): Surface {
  const [map, viewFrom, bounds] = [skinMapOf(levels, slot), viewsOf(levels[0]), meshBounds(levels[0])];
  const skin = resizeImage(dropAlpha(unpainted), MAP_SIDE, MAP_SIDE);
  const seen = MAIN_SIDES.map(viewFrom).flatMap((view) =>
    coveredPixels(view).flatMap((pixel) => sampleSeen(view, pixel, slot) ?? []),
  );
  return { ...map, slot, bounds, skin, viewFrom, bodywork: bodyworkOf(skin, map, bounds, seen) };
}

/**
 * Whether a livery can be painted in this texture: most of what is seen must have texels of its own there.
 * A palette of colours has not, nor has a skin whose two sides share one picture.
 */
export function takesLiveries(body: CarMesh, texture: string): boolean {
  if (partsUsing(body, texture).length === 0) return false;
  const { positions } = skinMapOf([body], texture);
  return MAIN_SIDES.map(viewsOf(body)).every((view) => {
    const pixels = coveredPixels(view);
    const own = pixels.filter((pixel) => {
      const sample = sampleSeen(view, pixel, texture);
      return sample !== undefined && distance(pointAt(positions, sample), pointSeen(view, pixel)) < 0.1;
    });
    return own.length > 0.5 * pixels.length;
  });
}

export interface Spot {
  centre: Vec3;
  /** Half its width, in metres. */
  radius: number;
}

interface SpotWanted extends Spot {
  /** Its height as a share of its width; 1 when absent. */
  aspect?: number;
  taken?: readonly Spot[];
}

/** The largest oval of plain, flat paint that a view shows, up to the size that is wanted and near that place. */
export function clearSpot({ viewFrom, slot, bodywork }: Surface, side: ViewSide, wanted: SpotWanted): Spot {
  const { aspect = 1, taken = [] } = wanted;
  const view = viewFrom(side);
  const { width, height, depths } = view;
  const metresPerPixel = 1 / length(view.axes[0]);
  const isFree = Array.from(
    depths,
    (_, pixel) =>
      bodywork.shares[sampleSeen(view, pixel, slot) ?? -1] > 0.3 &&
      [1, width].every(
        (step) => Math.abs(depths[pixel + step] - depths[pixel]) < STEEPEST * metresPerPixel,
      ) &&
      taken.every(({ centre, radius }) => distance(pointSeen(view, pixel), centre) > radius + metresPerPixel),
  );
  const [across, down] = [1, aspect].map((share) =>
    Math.min(width, Math.ceil((share * wanted.radius) / metresPerPixel)),
  );
  const [wantedX, wantedY] = project(view, wanted.centre);
  let best = { centre: wanted.centre, radius: 0, score: -Infinity };
  for (const pixel of coveredPixels(view).filter((each) => isFree[each])) {
    const [column, row] = [pixel % width, Math.floor(pixel / width)];
    let { radius } = wanted;
    for (let y = Math.max(-1, row - down); y <= Math.min(height, row + down); y++) {
      for (let x = Math.max(-1, column - across); x <= Math.min(width, column + across); x++) {
        if (x < 0 || x === width || !isFree[y * width + x])
          radius = Math.min(radius, metresPerPixel * planLength(x - column, (y - row) / aspect));
      }
    }
    const score = radius - 0.12 * metresPerPixel * planLength(column - wantedX, row - wantedY);
    if (score > best.score) best = { centre: pointSeen(view, pixel), radius, score };
  }
  return best;
}
