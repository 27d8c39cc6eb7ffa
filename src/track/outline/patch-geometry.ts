import type { Vec2, Vec3 } from '../../geometry/vector.ts';
import type { Patch } from './patches.ts';

const twiceArea = (a: Vec3, b: Vec3, x: number, z: number) =>
  (b[0] - a[0]) * (z - a[2]) - (b[2] - a[2]) * (x - a[0]);

/** How much each corner counts at a place, within whichever half of the patch holds it better. */
function cornerWeights({ corners }: Patch, x: number, z: number): number[] {
  let best = [0.25, 0.25, 0.25, 0.25];
  let bestMargin = -Infinity;
  for (let middle = 1; middle <= 3; middle += 2) {
    const area = twiceArea(corners[0], corners[middle], corners[2][0], corners[2][2]);
    if (Math.abs(area) < 1e-4) continue;
    const first = twiceArea(corners[middle], corners[2], x, z) / area;
    const second = twiceArea(corners[2], corners[0], x, z) / area;
    const third = 1 - first - second;
    const margin = Math.min(first, second, third);
    if (margin <= bestMargin) continue;
    bestMargin = margin;
    best = middle === 1 ? [first, second, third, 0] : [first, 0, third, second];
  }
  return best;
}

const weighted = (values: readonly (Vec2 | Vec3)[], axis: number, weights: readonly number[]) =>
  weights[0] * values[0][axis] +
  weights[1] * values[1][axis] +
  weights[2] * values[2][axis] +
  weights[3] * values[3][axis];

export const heightOnPatch = (patch: Patch, x: number, z: number): number =>
  weighted(patch.corners, 1, cornerWeights(patch, x, z));

export function riseOnPatch(patch: Patch, x: number, z: number): number {
  const { rises } = patch;
  if (!rises?.some(Boolean)) return 0;
  const weights = cornerWeights(patch, x, z);
  return weights[0] * rises[0] + weights[1] * rises[1] + weights[2] * rises[2] + weights[3] * rises[3];
}

/** At a vertex of the ground. Nothing for a patch whose texture is laid square to the map. */
export function uvOnPatch(patch: Patch, vertex: number, x: number, z: number): Vec2 | undefined {
  if (!patch.uvs) return undefined;
  const corner = patch.vertices.indexOf(vertex);
  if (corner >= 0) return patch.uvs[corner];
  const weights = cornerWeights(patch, x, z);
  return [weighted(patch.uvs, 0, weights), weighted(patch.uvs, 1, weights)];
}
