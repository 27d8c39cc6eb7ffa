// The start gantry, the pits and the grandstands.
import { rangeOf, smallest } from '../../geometry/series.ts';
import { UP, type Vec3, dot, moved, scale, subtract } from '../../geometry/vector.ts';
import { type Box, type Finish, cornerOf, standingBox } from '../scenery/visuals.ts';
import { memberOf } from '../themes/textures.ts';
import { SIDES, type Side, beside } from './roadway.ts';
import type { Site } from './site.ts';

const painted = (red: number, green: number, blue: number): Finish => ({
  texture: memberOf('paint'),
  colour: [red, green, blue],
});
const STEEL = painted(150, 158, 170);
const CONCRETE = painted(226, 224, 216);

const HEADROOM_METRES = 6;
/** Width along the road, height and depth. */
const STAND_SIZE: Vec3 = [40, 11, 13];
const PITS_SIZE: Vec3 = [42, 7, 12];

/** Whether a place is within `margin` of a building's footprint. */
export function isBuiltOn(buildings: readonly Box[], place: Vec3, margin: number): boolean {
  const isWithin = ({ centre, axes, halfExtents }: Box, axis: number) =>
    Math.abs(dot(place, axes[axis]) - dot(centre, axes[axis])) < halfExtents[axis] + margin;
  return buildings.some((building) => isWithin(building, 0) && isWithin(building, 2));
}

/** The foot of a gantry leg: just behind the barrier, or else the nearest spot that is clear of every road. */
function legFoot({ road, verges, ground }: Site, index: number, side: Side): Vec3 | undefined {
  const point = road.points[index];
  for (const further of [0.7, 3, 6, 12]) {
    const place = beside(point, side * (point.halfWidth + verges[side].runOff[index] + further));
    const spot = ground.under(place[0], place[2]);
    if (spot && (spot.face.material === 'terrain' || road.nearest(place).clearance > 7)) return spot.place;
  }
  return undefined;
}

/** Gives whether there was room for it. Beside another leg of the lap it hangs from one side. */
export function buildGantry(site: Site): boolean {
  const { position, forward, halfWidth, crossSlope } = site.road.points[0];
  const feet = SIDES.map((side) => legFoot(site, 0, side)).filter((foot) => foot !== undefined);
  if (feet.length === 0) return false;

  const underside = Math.max(
    position[1] + Math.abs(crossSlope) * halfWidth + HEADROOM_METRES,
    ...feet.map((foot) => foot[1] + 3),
  );
  const bannerWidth = Math.min(2 * halfWidth + 3, 16);
  const bannerHeight = bannerWidth / 5.3;
  const banner = standingBox([position[0], underside, position[2]], forward, [bannerWidth, bannerHeight, 1]);
  const lettering = { texture: memberOf('banner'), normal: UP };
  site.visuals.addBox(banner, STEEL, { front: lettering, back: lettering });

  const [across] = banner.axes;
  for (const foot of feet) {
    const leg = standingBox(moved(foot, UP, -1), forward, [0.8, underside + bannerHeight - foot[1] + 1, 0.8]);
    site.visuals.addBox(leg, STEEL);
    site.solids.push(leg);
    site.buildings.push(leg);
    const offset = dot(subtract(foot, position), across);
    const length = Math.abs(offset) - bannerWidth / 2;
    const middle = moved(banner.centre, across, offset - (Math.sign(offset) * length) / 2);
    for (const level of [-0.4, 0.25])
      site.visuals.addBox(
        standingBox(moved(middle, UP, level * bannerHeight), forward, [length, 0.35, 0.35]),
        STEEL,
      );
  }
  return true;
}

/** A box that faces the road from behind the barrier, if the land there is free and level enough. */
function plotAt(site: Site, metres: number, side: Side, size: Vec3): Box | undefined {
  const index = site.road.indexAt(metres);
  const point = site.road.points[index];
  const middle = beside(point, side * (point.halfWidth + site.verges[side].runOff[index] + 4 + size[2] / 2));
  const facing = scale([point.forward[2], 0, -point.forward[0]], -side);
  const footprint = standingBox(middle, facing, [size[0] + 2, 1, size[2] + 3]);

  const levels: number[] = [];
  for (let across = -1; across <= 1; across += 0.25) {
    for (const depth of [-1, 0, 1]) {
      const [x, , z] = cornerOf(footprint, [across, 0, depth]);
      const spot = site.ground.under(x, z);
      if (spot?.face.material !== 'terrain' || isBuiltOn(site.buildings, spot.place, 0)) return undefined;
      levels.push(spot.place[1]);
    }
  }
  if (rangeOf(levels) > 3) return undefined;
  const plot = standingBox([middle[0], smallest(levels) - 0.1, middle[2]], facing, size);
  site.buildings.push(plot);
  site.solids.push(plot);
  return plot;
}

function drawStand({ visuals, theme }: Site, plot: Box): void {
  const at = (across: number, up: number, depth: number) => cornerOf(plot, [across, up, depth]);
  const [frontTop, backTop] = [-0.6, 0.45];
  const seats = { texture: memberOf('crowd'), window: [0, 0, STAND_SIZE[0] / 10, 1.5], normal: UP } as const;
  visuals.addQuad([at(1, backTop, -1), at(-1, backTop, -1), at(-1, frontTop, 1), at(1, frontTop, 1)], seats);
  visuals.addQuad([at(1, frontTop, 1), at(-1, frontTop, 1), at(-1, -1, 1), at(1, -1, 1)], CONCRETE);
  visuals.addSheet([at(1, 0.85, -1), at(-1, 0.85, -1), at(-1, -1, -1), at(1, -1, -1)], CONCRETE);
  for (const end of [-1, 1])
    visuals.addSheet([at(end, backTop, -1), at(end, frontTop, 1), at(end, -1, 1), at(end, -1, -1)], CONCRETE);

  const [, , facing] = plot.axes;
  const trim = painted(theme.kerbStripe[0], theme.kerbStripe[1], theme.kerbStripe[2]);
  const roof = standingBox(at(0, 0.85, 0), facing, [STAND_SIZE[0], 0.7, STAND_SIZE[2]]);
  visuals.addBox(roof, trim, { top: painted(250, 250, 250), bottom: STEEL });
  for (const across of [-0.98, -0.33, 0.33, 0.98])
    visuals.addBox(
      standingBox(at(across, frontTop, 0.9), facing, [0.3, ((0.85 - frontTop) * STAND_SIZE[1]) / 2, 0.3]),
      STEEL,
    );
}

function drawPits({ visuals }: Site, plot: Box): void {
  const garages = { texture: memberOf('pits'), window: [0, 0, PITS_SIZE[0] / 7, 1], normal: UP } as const;
  visuals.addBox(plot, CONCRETE, { front: garages, back: garages, top: STEEL });
}

/** The tightest point of each of the few tightest corners, in metres from the start, with its outer side. */
function bestViews({ road: { points, spacing } }: Site): [metres: number, side: Side][] {
  const views: [number, Side][] = [];
  const byTightness = [...points.keys()].sort(
    (a, b) => Math.abs(points[b].curvature) - Math.abs(points[a].curvature),
  );
  for (const i of byTightness) {
    if (views.length === 4) break;
    if (views.every(([metres]) => Math.abs(metres - i * spacing) > 400))
      views.push([i * spacing, points[i].curvature > 0 ? -1 : 1]);
  }
  return views;
}

export function buildStandsAndPits(site: Site): void {
  // The pits go in the infield, which is on the side that the lap turns to.
  const infield = site.road.points.reduce((turn, { curvature }) => turn + curvature, 0) > 0 ? 1 : -1;
  const outfield = -infield as Side;
  const alongGrid = [26, -26, -71, -116];
  for (const metres of alongGrid) {
    const plot = plotAt(site, metres, infield, PITS_SIZE);
    if (plot) drawPits(site, plot);
  }
  for (const [metres, side] of [
    ...alongGrid.map((metres) => [metres, outfield] as const),
    ...bestViews(site),
  ]) {
    const plot = plotAt(site, metres, side, STAND_SIZE);
    if (plot) drawStand(site, plot);
  }
}
