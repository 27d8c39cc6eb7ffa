import type { Solid, Solids } from '../formats/viper/solids.ts';
import { dot } from '../geometry/vector.ts';
import { halfExtentsOf, solidsAlong } from './solid-query.ts';

/** For each of three axes: its direction, where the solid's middle lies along it, and its half-extent. */
const SLAB = 5;

function slabsOf(solids: readonly Solid[]): Float64Array {
  const slabs = new Float64Array(3 * SLAB * solids.length);
  solids.forEach((solid, index) => {
    const extents = halfExtentsOf(solid);
    // A post that can be knocked over may come to lie in any direction.
    if (solid.kind === 'tube' && solid.wobbleId >= 0) extents.fill(extents[2]);
    for (let i = 0, at = 3 * SLAB * index; i < 3; i++, at += SLAB) {
      slabs.set(solid.axes[i], at);
      slabs[at + 3] = dot(solid.axes[i], solid.centre);
      slabs[at + 4] = extents[i];
    }
  });
  return slabs;
}

/** Gives the indices of the solids that the quadtree lists for a point, and that may be within `reach` of it. */
export type SolidFinder = (x: number, y: number, z: number, reach: number) => number[];

/** For asking about many points: most listed solids are ruled out at once, and spared the exact test. */
export function solidFinder(content: Solids | undefined): SolidFinder {
  if (!content) return () => [];
  const slabs = slabsOf(content.solids);
  const listedAt = solidsAlong(content);
  return (x, y, z, reach) => {
    const listed = listedAt(x, z);
    const found: number[] = [];
    for (let i = 0; i < listed.length; i++) {
      let isNear = true;
      for (let axis = 0, at = 3 * SLAB * listed[i]; isNear && axis < 3; axis++, at += SLAB) {
        const along = slabs[at] * x + slabs[at + 1] * y + slabs[at + 2] * z;
        isNear = Math.abs(along - slabs[at + 3]) <= slabs[at + 4] + reach;
      }
      if (isNear) found.push(listed[i]);
    }
    return found;
  };
}
