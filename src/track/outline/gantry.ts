import { UP, type Vec3, dot, addScaled, subtract } from '../../geometry/vector.ts';
import { footprintOf } from '../scenery/footprints.ts';
import { standingBox } from '../scenery/visuals.ts';
import { type TextureRole, memberOf } from '../themes/textures.ts';
import { PIT_LANE, pitBoxes } from './pit-lane.ts';
import { STEEL, behindBarrier } from './plots.ts';
import { SIDES, type Side } from './roadway.ts';
import { indicesOf } from './sections.ts';
import type { Site } from './site.ts';

const HEADROOM_METRES = 6;

/** The foot of a gantry leg: on the pit wall, just behind the barrier, or else at the nearest spot clear of every road. */
function legFoot(site: Site, index: number, side: Side): Vec3 | undefined {
  const { road, verges, ground } = site;
  const { pitLane } = verges;
  const isOnPitWall = pitLane?.side === side && indicesOf(pitBoxes(pitLane, road), road).includes(index);
  for (const setback of isOnPitWall
    ? [PIT_LANE.wallMetres + 0.3 - verges[side].width[index]]
    : [0.7, 3, 6, 12]) {
    const place = behindBarrier(site, index, side, setback);
    const spot = ground.under(place);
    if (spot && (isOnPitWall || !spot.face.isTrack || road.nearest(place).clearance > 7)) return spot.place;
  }
  return undefined;
}

/** Gives whether there was room for it. Beside another leg of the lap it hangs from one side. */
export function buildGantry(site: Site, index: number, banner: TextureRole): boolean {
  // A tunnel's roof reaches one point past its last.
  if ([index - 1, index].some((i) => site.verges[1].roadsides.at(i)?.tunnel)) return false;
  const { position, forward, halfWidth, crossSlope } = site.road.points[index];
  const feet = SIDES.map((side) => legFoot(site, index, side)).filter((foot) => foot !== undefined);
  if (feet.length === 0) return false;

  const underside = Math.max(
    position[1] + Math.abs(crossSlope) * halfWidth + HEADROOM_METRES,
    ...feet.map((foot) => foot[1] + 3),
  );
  const bannerWidth = Math.min(2 * halfWidth + 3, 16);
  const bannerHeight = bannerWidth / 5.3;
  const board = standingBox([position[0], underside, position[2]], forward, [bannerWidth, bannerHeight, 1]);
  const lettering = { texture: memberOf(banner), normal: UP };
  site.visuals.addBox(board, STEEL, { front: lettering, back: lettering });

  const [across] = board.axes;
  for (const foot of feet) {
    const leg = standingBox(addScaled(foot, UP, -1), forward, [
      0.8,
      underside + bannerHeight - foot[1] + 1,
      0.8,
    ]);
    site.visuals.addBox(leg, STEEL);
    site.solids.push(leg);
    site.footprints.add(footprintOf(leg));
    const offset = dot(subtract(foot, position), across);
    const length = Math.abs(offset) - bannerWidth / 2;
    const middle = addScaled(board.centre, across, offset - (Math.sign(offset) * length) / 2);
    for (const level of [-0.4, 0.25])
      site.visuals.addBox(
        standingBox(addScaled(middle, UP, level * bannerHeight), forward, [length, 0.35, 0.35]),
        STEEL,
      );
  }
  return true;
}
