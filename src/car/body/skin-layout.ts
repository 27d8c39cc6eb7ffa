// Where a baked skin's pictures lie: one of the whole car from each side, and small ones of what those hide.
import { groupBy } from '../../base/collections.ts';
import { type Bounds, length } from '../../geometry/vector.ts';
import { merged } from '../../mesh/merge.ts';
import { type Mesh, meshBounds } from '../../mesh/mesh.ts';
import { coveredPixels, orthoView, renderView } from '../raster/id-buffer.ts';
import { type Chart, type Side, bakedFrom } from './charts.ts';

export const SKIN_SIDE = 256;
export const GUTTER = 1;

/** In texels, gutter included. */
type Rectangle = readonly [page: number, left: number, top: number, width: number, height: number];

export interface Tile {
  side: Side;
  /** Of what it shows. */
  bounds: Bounds;
  /** The faces that it is baked for. */
  mesh?: Mesh;
  isWholeCar: boolean;
  place: Rectangle;
}

/** The ends, with their lamps, grille and plates, get the finest texels. `spare` is for the small tiles. */
const LAYOUTS = {
  1: {
    above: [0, 0, 0, 256, 56],
    right: [0, 0, 56, 256, 52],
    left: [0, 0, 108, 256, 52],
    front: [0, 0, 160, 112, 68],
    behind: [0, 112, 160, 144, 68],
    below: [0, 0, 228, 48, 28],
    spare: [0, 48, 228, 208, 28],
  },
  3: {
    front: [0, 0, 0, 256, 144],
    above: [0, 0, 144, 256, 112],
    behind: [1, 0, 0, 256, 176],
    below: [1, 0, 176, 64, 80],
    spare: [1, 64, 176, 192, 80],
    right: [2, 0, 0, 256, 128],
    left: [2, 0, 128, 256, 128],
  },
} satisfies Record<number, Record<Side | 'spare', Rectangle>>;

export type PageCount = keyof typeof LAYOUTS;

/** The largest charts that do not overlap from their side, and the rest. */
function frontAndHidden(charts: readonly Chart[], bounds: Bounds): [Chart[], Chart[]] {
  const seen = charts.map((chart) => ({
    chart,
    pixels: coveredPixels(renderView(chart, orthoView(bounds, bakedFrom[chart.side], 128))),
  }));
  const taken = new Set<number>();
  const result: [Chart[], Chart[]] = [[], []];
  for (const { chart, pixels } of seen.sort((a, b) => b.pixels.length - a.pixels.length)) {
    const isHidden = pixels.length === 0 || pixels.some((pixel) => taken.has(pixel));
    if (!isHidden) for (const pixel of pixels) taken.add(pixel);
    result[Number(isHidden)].push(chart);
  }
  return result;
}

/** Shelf packing, at the finest scale that fits. If none does, the last charts get no tile. */
function packed(charts: readonly Chart[], [page, left, top, width, height]: Rectangle): Tile[] {
  const boxes = charts
    .map((mesh) => {
      const bounds = meshBounds(mesh);
      const { axes } = orthoView(bounds, bakedFrom[mesh.side], [1, 1]);
      return { mesh, bounds, metres: [1 / length(axes[0]), 1 / length(axes[1])] };
    })
    .sort((a, b) => b.metres[1] - a.metres[1]);
  for (let perMetre = 80; ; perMetre *= 0.85) {
    const tiles: Tile[] = [];
    let [x, y, nextY] = [0, 0, 0];
    for (const { mesh, bounds, metres } of boxes) {
      const [across, down] = metres.map((extent) => Math.max(1, Math.ceil(perMetre * extent)) + 2 * GUTTER);
      if (x + across > width) [x, y] = [0, nextY];
      if (across > width || y + down > height) break;
      tiles.push({
        side: mesh.side,
        bounds,
        mesh,
        isWholeCar: false,
        place: [page, left + x, top + y, across, down],
      });
      [x, nextY] = [x + across, Math.max(nextY, y + down)];
    }
    if (tiles.length === boxes.length || perMetre < 2) return tiles;
  }
}

export function tilesFor(charts: readonly Chart[], pages: PageCount): Tile[] {
  const bounds = meshBounds(merged(charts));
  const { spare, ...places } = LAYOUTS[pages];
  const bySide = groupBy(charts, ({ side }) => side);
  const hidden: Chart[] = [];
  const wholeCar = (Object.keys(places) as Side[]).map((side): Tile => {
    const [front, rest] = frontAndHidden(bySide.get(side) ?? [], bounds);
    hidden.push(...rest);
    return {
      side,
      bounds,
      mesh: front.length > 0 ? merged(front) : undefined,
      isWholeCar: true,
      place: places[side],
    };
  });
  return [...wholeCar, ...packed(hidden, spare)];
}
