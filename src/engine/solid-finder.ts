import type { Solid, Solids } from '../formats/viper/solids.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { halfExtentsOf, solidsNear } from './solid-query.ts';

/** For each of three axes: its direction, where the solid's middle lies along it, and its half-extent. */
const SLAB = 5;

function slabsOf(solids: readonly Solid[]): Float64Array {
  const slabs = new Float64Array(3 * SLAB * solids.length);
  let at = 0;
  for (const solid of solids) {
    const extents = halfExtentsOf(solid);
    for (let i = 0; i < 3; i++, at += SLAB) {
      slabs.set(solid.axes[i], at);
      slabs[at + 3] = along(slabs, at, solid.centre);
      slabs[at + 4] = extents[i];
    }
  }
  return slabs;
}

const along = (slabs: Float64Array, at: number, point: Vec3) =>
  slabs[at] * point[0] + slabs[at + 1] * point[1] + slabs[at + 2] * point[2];

/** Gives the indices of the solids that the quadtree lists for a point, and that may be within `reach` of it. */
export type SolidFinder = (point: Vec3, reach: number) => number[];

/** For asking about many points: most listed solids are ruled out at once, and spared the exact test. */
export function solidFinder(content: Solids): SolidFinder {
  const slabs = slabsOf(content.solids);
  return (point, reach) =>
    solidsNear(content, point[0], point[2]).filter((solid) => {
      for (let at = 3 * SLAB * solid, end = at + 3 * SLAB; at < end; at += SLAB) {
        if (!(Math.abs(along(slabs, at, point) - slabs[at + 3]) <= slabs[at + 4] + reach)) return false;
      }
      return true;
    });
}
