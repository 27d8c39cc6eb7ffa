// A tunnel is scenery over the road. The game has one ground height for each place, so nothing can stand on its roof.
import { planDistance } from '../../geometry/polyline.ts';
import { type Stretch, stretchesOf } from '../../geometry/series.ts';
import { UP, type Vec3, lerp, addScaled } from '../../geometry/vector.ts';
import type { Finish, Quad } from '../scenery/visuals.ts';
import { wallBoxes } from '../scenery/wall-run.ts';
import { memberOf } from '../themes/textures.ts';
import { CONCRETE, behindBarrier, painted } from './plots.ts';
import { type Roadway, SIDES, type Side } from './roadway.ts';
import { indicesOf } from './sections.ts';
import type { Site } from './site.ts';

const WALL_METRES = 4.8;
const CEILING_METRES = 6.6;
export const TUNNEL_ROOF_METRES = 8.5;
const RING_METRES = 8;
/** Over more of a bend, a straight piece of wall would stand before its barrier. */
const RING_RADIANS = 0.12;
/** How far the earth over it reaches to each side, where no other road is in the way. */
const MOUND_METRES = [12, 6, 2];
const THICKNESS_METRES = 0.4;
const LEAST_CLEARANCE_METRES = 2.5;

/** The metres behind the barrier at which the wall stands. Inside a tight corner that is less, or it would cross the other wall. */
function wallSetback(site: Site, index: number, side: Side): number {
  const width = site.verges[side].width[index];
  const isOnOwnSide = (setback: number) =>
    site.road.nearest(behindBarrier(site, index, side, setback)).clearance > width + setback - 0.1;
  let setback = THICKNESS_METRES;
  while (width + setback > LEAST_CLEARANCE_METRES && !isOnOwnSide(setback + THICKNESS_METRES))
    setback -= THICKNESS_METRES;
  return setback;
}

/** The outlines of the inside and the outside at one point, each from the left foot over to the right. */
function ringAt(site: Site, index: number): { inner: Vec3[]; outer: Vec3[] } {
  const setbacks = SIDES.map((side) => wallSetback(site, index, side));
  const [left, right] = SIDES.map((side, k) => behindBarrier(site, index, side, setbacks[k]));
  const [leftFoot, rightFoot] = SIDES.map((side, k): Vec3 => {
    const feet = MOUND_METRES.map((metres) =>
      site.ground.landUnder(behindBarrier(site, index, side, metres)),
    );
    const sheer = behindBarrier(site, index, side, setbacks[k] + THICKNESS_METRES);
    return addScaled(feet[feet.lastIndexOf(undefined) + 1] ?? sheer, UP, -1);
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

function ringPoints(road: Roadway, { first, count }: Stretch): number[] {
  let last = 0;
  const indices = indicesOf({ first, count: count + 1 }, road);
  return indices.filter((index, k) => {
    const turn = planDistance(road.points[indices[last]].forward, road.points[index].forward);
    const isDue = k % count === 0 || k - last === road.inPoints(RING_METRES) || turn > RING_RADIANS;
    if (isDue) last = k;
    return isDue;
  });
}

/** On one side, the portals are solid, and so is the wall if no barrier stands before it. */
function closeSide(site: Site, stretch: Stretch, rings: ReturnType<typeof ringAt>[], side: Side): void {
  const foot = side < 0 ? 0 : 5;
  const runs = [rings[0], rings[rings.length - 1]].map(({ inner, outer }) => [inner[foot], outer[foot]]);
  const { roadsides } = site.verges[side];
  if (indicesOf(stretch, site.road).some((i) => roadsides[i].barrier === 'none'))
    runs.push(rings.map(({ inner }) => inner[foot]));
  site.solids.push(...runs.flatMap((run) => wallBoxes(run, WALL_METRES)));
}

function buildTunnel(site: Site, stretch: Stretch): void {
  const { road, visuals, theme } = site;
  const rings = ringPoints(road, stretch).map((index) => ringAt(site, index));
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
      const [here, there] = [near, far].map(({ outer }) => planDistance(outer[j], outer[j + 1]));
      // Earth cannot stand upright.
      const isSheer = Math.min(here, there) < 2 * THICKNESS_METRES;
      visuals.addQuad(
        outside,
        isSheer ? CONCRETE : { ...cover, window: [0, 0, 1, here / RING_METRES + 0.5] },
      );
    });
    site.footprints.add([near.outer[0], far.outer[0], far.outer[5], near.outer[5]]);
  });
  if (!site.isEnclosed) for (const side of SIDES) closeSide(site, stretch, rings, side);
  for (const { inner, outer } of [rings[0], rings[rings.length - 1]])
    lining.forEach((_, j) => visuals.addSheet([outer[j], outer[j + 1], inner[j + 1], inner[j]], CONCRETE));
}

export function buildTunnels(site: Site): void {
  for (const stretch of stretchesOf(site.verges[1].roadsides.map(({ tunnel }) => !!tunnel)))
    buildTunnel(site, stretch);
}
