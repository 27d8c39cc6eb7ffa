// A tunnel is scenery over the road. The game has one ground height for each place, so nothing can stand on its roof.
import { planDistance } from '../../geometry/polyline.ts';
import { type Stretch, stretchesOf } from '../../geometry/series.ts';
import { UP, type Vec3, lerp, addScaled } from '../../geometry/vector.ts';
import type { Finish, Quad } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import { CONCRETE, behindBarrier, painted } from './plots.ts';
import { SIDES } from './roadway.ts';
import { indicesOf } from './sections.ts';
import type { Site } from './site.ts';

const WALL_METRES = 4.8;
const CEILING_METRES = 6.6;
export const TUNNEL_ROOF_METRES = 8.5;
const RING_METRES = 8;
/** How far the earth over it reaches to each side, where no other road is in the way. */
const MOUND_METRES = [12, 6, 2];

/** The outlines of the inside and the outside at one point, each from the left foot over to the right. */
function ringAt(site: Site, index: number): { inner: Vec3[]; outer: Vec3[] } {
  const [left, right] = SIDES.map((side) => behindBarrier(site, index, side, 0.4));
  const [leftFoot, rightFoot] = SIDES.map((side): Vec3 => {
    const feet = MOUND_METRES.map((metres) =>
      site.ground.landUnder(behindBarrier(site, index, side, metres)),
    );
    return addScaled(feet[feet.lastIndexOf(undefined) + 1] ?? behindBarrier(site, index, side, 0.8), UP, -1);
  });
  const over = (share: number, metres: number) => addScaled(lerp(left, right, share), UP, metres);
  const arch = (wall: number, top: number, inset: number) => [
    over(0, wall),
    over(inset, top),
    over(1 - inset, top),
    over(1, wall),
  ];
  return {
    inner: [over(0, -1), ...arch(WALL_METRES, CEILING_METRES, 0.18), over(1, -1)],
    outer: [leftFoot, ...arch(TUNNEL_ROOF_METRES - 0.5, TUNNEL_ROOF_METRES, 0.18), rightFoot],
  };
}

function buildTunnel(site: Site, { first, count }: Stretch): void {
  const { road, visuals, theme } = site;
  const indices = indicesOf({ first, count: count + 1 }, road);
  const rings = indices
    .filter((_, k) => k % road.inPoints(RING_METRES) === 0 || k === count)
    .map((index) => ringAt(site, index));
  const wall: Finish = { texture: memberOf('tunnel'), normal: UP };
  const lining = [wall, painted(104, 100, 94), painted(96, 94, 90), painted(104, 100, 94), wall];
  const cover = { texture: memberOf(theme.isTown ? 'pavement' : 'rough') };

  rings.slice(1).forEach((far, k) => {
    const near = rings[k];
    lining.forEach((finish, j) => {
      // Each begins with its upper edge, which is the top of its picture.
      const [a, b, c, d] = [near.inner[j + 1], far.inner[j + 1], far.inner[j], near.inner[j]];
      visuals.addQuad(j < 3 ? [a, b, c, d] : [c, d, a, b], finish);
      const outside: Quad = [far.outer[j + 1], near.outer[j + 1], near.outer[j], far.outer[j]];
      visuals.addQuad(outside, {
        ...cover,
        window: [0, 0, 1, planDistance(outside[1], outside[2]) / RING_METRES + 0.5],
      });
    });
    site.footprints.add([near.outer[0], far.outer[0], far.outer[5], near.outer[5]]);
  });
  for (const { inner, outer } of [rings[0], rings[rings.length - 1]])
    lining.forEach((_, j) => visuals.addSheet([outer[j], outer[j + 1], inner[j + 1], inner[j]], CONCRETE));
}

export function buildTunnels(site: Site): void {
  for (const stretch of stretchesOf(site.verges[1].roadsides.map(({ tunnel }) => !!tunnel)))
    buildTunnel(site, stretch);
}
