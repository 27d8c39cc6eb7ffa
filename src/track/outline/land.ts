// The land round the circuit: a rectangle of points that lie closer together near the road.
import { hashToUnit } from '../../base/random.ts';
import { gameLimits } from '../../engine/limits.ts';
import { clamp, smoothStep } from '../../geometry/scalar.ts';
import { type Vec2, type Vec3, boundsOf } from '../../geometry/vector.ts';
import { noiseAt } from '../../media/noise.ts';
import type { MaterialName } from './ground-materials.ts';
import { type Roadway, SIDES, beside, offsetOf } from './roadway.ts';
import type { CrossSection } from './verges.ts';

export interface Land {
  /** Where the ground has vertices, besides those of the road and its verges. They outline a rectangle. */
  points: Vec2[];
  /** `level` is smoothed into the verges and the land round it, and `rise` is then added as it is. An exact level is not smoothed. */
  heightAt(x: number, z: number): [level: number, rise: number, isExact?: boolean];
  /** Of a triangle that is not plain terrain. */
  materialOf?(corners: Vec3[]): MaterialName | undefined;
}

/** How far the land reaches past the road, and the sizes of its cells, which grow with their distance from the road. */
const USUAL_CELLS = { marginMetres: 220, widestMetres: 176, narrowestMetres: 44, shareOfClearance: 0.9 };
type Cells = typeof USUAL_CELLS;
/** Points nearer than this to a barrier would only make thin triangles. */
const BARRIER_GAP_METRES = 9;

/** Cuts one side of the rectangle into cells, on whole metres. */
function divisions(least: number, most: number, { marginMetres, widestMetres }: Cells): number[] {
  const limit = gameLimits.worldMetres - 10;
  const [from, to] = [least - marginMetres, most + marginMetres].map((metres) =>
    clamp(metres, -limit, limit),
  );
  const cells = Math.ceil((to - from) / widestMetres);
  return Array.from({ length: cells + 1 }, (_, i) => Math.round(from + ((to - from) * i) / cells));
}

export function landPoints(road: Roadway, verges: CrossSection, cells = USUAL_CELLS): Vec2[] {
  const { min, max } = boundsOf(road.points.map(({ position }) => position));
  const [columns, rows] = [divisions(min[0], max[0], cells), divisions(min[2], max[2], cells)];
  const points: Vec2[] = [];
  for (const x of columns) points.push([x, rows[0]], [x, rows[rows.length - 1]]);
  for (const z of rows) points.push([columns[0], z], [columns[columns.length - 1], z]);

  const fill = (west: number, south: number, width: number, depth: number) => {
    // Off the middle, so that the hills show no grid.
    const x = west + width * (0.35 + 0.3 * hashToUnit(2 * points.length));
    const z = south + depth * (0.35 + 0.3 * hashToUnit(2 * points.length + 1));
    const { index, clearance } = road.nearest([x, 0, z]);
    if (width > cells.narrowestMetres && width > cells.shareOfClearance * clearance) {
      for (const corner of [0, 1, 2, 3])
        fill(west + ((corner % 2) * width) / 2, south + ((corner >> 1) * depth) / 2, width / 2, depth / 2);
    } else if (
      SIDES.every(
        (side) =>
          clearance > verges[side].width[index] + verges[side].roadsides[index].pavement + BARRIER_GAP_METRES,
      )
    ) {
      points.push([x, z]);
    }
  };
  for (let row = 1; row < rows.length; row++) {
    for (let i = 1; i < columns.length; i++)
      fill(columns[i - 1], rows[row - 1], columns[i] - columns[i - 1], rows[row] - rows[row - 1]);
  }
  return points;
}

/** Rolling hills, which begin some way from the road. */
export function rollingLand(road: Roadway, verges: CrossSection, hillMetres: number): Land {
  return {
    points: landPoints(road, verges),
    heightAt(x, z) {
      const { index, side, clearance } = road.nearest([x, 0, z]);
      const point = road.points[index];
      const { width, strips } = verges[side];
      const rolling = noiseAt(x / 260, z / 260, 1) + 0.35 * noiseAt(x / 90, z / 90, 2);
      const hill = hillMetres * smoothStep(35, 240, clearance) * (rolling - 0.15);
      const bank = strips[strips.length - 1].rise[index] * smoothStep(90, 10, clearance - width[index]);
      return [beside(point, offsetOf(point, [x, 0, z]))[1], hill + bank];
    },
  };
}
