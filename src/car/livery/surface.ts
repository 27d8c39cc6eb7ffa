// A car's body, made ready to take liveries.
import { type Bounds, type Vec3, distance, pointAt } from '../../geometry/vector.ts';
import { type Image, dropAlpha } from '../../media/image.ts';
import { resizeImage } from '../../media/resize.ts';
import { meshBounds } from '../../mesh/mesh.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import { type IdBuffer, coveredPixels, fromSide, pointSeen, renderIds } from '../mesh/id-buffer.ts';
import { type Bodywork, bodyworkOf } from './bodywork.ts';
import { MAP_SIDE, type SkinMap, partsUsing, sampleSeen, skinMapOf } from './skin-map.ts';

export type ViewSide = Exclude<keyof typeof fromSide, 'below'>;

export interface Surface extends SkinMap {
  slot: string;
  bounds: Bounds;
  /** The unpainted skin, a pixel for each sample. */
  skin: Image;
  bodywork: Bodywork;
  views: Record<ViewSide, IdBuffer>;
}

const VIEW_PIXELS = 128;

const viewsOf = (body: CarMesh): Surface['views'] => {
  const from = (side: ViewSide) => renderIds(body, fromSide[side], VIEW_PIXELS);
  return {
    left: from('left'),
    right: from('right'),
    above: from('above'),
    front: from('front'),
    behind: from('behind'),
  };
};

export function surfaceOf(levels: readonly CarMesh[], slot: string, unpainted: Image): Surface {
  const [map, views, bounds] = [skinMapOf(levels, slot), viewsOf(levels[0]), meshBounds(levels[0])];
  const skin = resizeImage(dropAlpha(unpainted), MAP_SIDE, MAP_SIDE);
  const seen = [views.left, views.right, views.above].flatMap((view) =>
    coveredPixels(view).flatMap((pixel) => sampleSeen(view, pixel, slot) ?? []),
  );
  return { ...map, slot, bounds, skin, views, bodywork: bodyworkOf(skin, map, bounds, seen) };
}

/**
 * Whether a livery can be painted in this texture: most of what is seen must have texels of its own there.
 * A palette of colours has not, nor has a skin whose two sides share one picture.
 */
export function takesLiveries(body: CarMesh, texture: string): boolean {
  if (partsUsing(body, texture).length === 0) return false;
  const { positions } = skinMapOf([body], texture);
  const { left, right, above } = viewsOf(body);
  return [left, right, above].every((view) => {
    const pixels = coveredPixels(view);
    const own = pixels.filter((pixel) => {
      const sample = sampleSeen(view, pixel, texture);
      return sample !== undefined && distance(pointAt(positions, sample), pointSeen(view, pixel)) < 0.1;
    });
    return own.length > 0.5 * pixels.length;
  });
}

/** The largest disc of plain paint, up to `mostRadius`, that a view shows. Of equals, the nearest to `wanted`. */
export function clearSpot(
  { views, slot, bodywork }: Surface,
  side: ViewSide,
  wanted: Vec3,
  mostRadius: number,
) {
  const view = views[side];
  const { width, height, depths } = view;
  const metresPerPixel = 1 / Math.hypot(...view.axes[0]);
  const isPaint = Array.from(
    depths,
    (_, pixel) => bodywork.shares[sampleSeen(view, pixel, slot) ?? -1] > 0.3,
  );
  const reach = Math.ceil(mostRadius / metresPerPixel);
  let best = { centre: wanted, radius: 0, score: -Infinity };
  for (const pixel of coveredPixels(view)) {
    const [column, row] = [pixel % width, Math.floor(pixel / width)];
    let radius = mostRadius;
    for (let y = row - reach; y <= row + reach; y++) {
      for (let x = column - reach; x <= column + reach; x++) {
        const away = metresPerPixel * Math.sqrt((x - column) ** 2 + (y - row) ** 2);
        const isClear =
          x >= 0 &&
          x < width &&
          y >= 0 &&
          y < height &&
          isPaint[y * width + x] &&
          Math.abs(depths[y * width + x] - depths[pixel]) <= away;
        if (!isClear) radius = Math.min(radius, away);
      }
    }
    const centre = pointSeen(view, pixel);
    const score = radius - 0.12 * distance(centre, wanted);
    if (score > best.score) best = { centre, radius, score };
  }
  return best;
}
