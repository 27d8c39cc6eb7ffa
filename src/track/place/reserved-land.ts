import { type Vec3, lerp } from '../../geometry/vector.ts';
import { vergeNear } from '../outline/plots.ts';
import type { Site } from '../outline/site.ts';
import { polygonHolds } from '../scenery/footprints.ts';

/** Behind the barrier: room for the deepest grandstand. */
const CLEARED_METRES = 36;

/** Whether a map's building is where the project has scenery of its own, or a section with stands or no buildings. */
export function isOnReservedLand(site: Site, ring: readonly Vec3[]): boolean {
  const isCleared = (place: Vec3) => {
    const { behind, roadside } = vergeNear(site, place);
    return (
      roadside.buildingsSection !== undefined && roadside.buildings !== 'town' && behind < CLEARED_METRES
    );
  };
  return (
    ring.some(isCleared) ||
    site.ownPlots.some((plot) => {
      const [x, , z] = lerp(plot[0], plot[2], 0.5);
      return polygonHolds(ring, x, z);
    })
  );
}
