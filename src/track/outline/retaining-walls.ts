// Where the land climbs steeply from the verge, as between two hairpins, a stone wall holds it back.
import {
  loopHeadings,
  pathLength,
  planDirection,
  planDistance,
  simplifiedPath,
} from '../../geometry/polyline.ts';
import { runsOf } from '../../geometry/runs.ts';
import { wrap } from '../../geometry/scalar.ts';
import { UP, type Vec2, type Vec3, addScaled, lerp } from '../../geometry/vector.ts';
import { type Visuals, WHITE } from '../scenery/visuals.ts';
import { wallBoxes } from '../scenery/wall-run.ts';
import { memberOf } from '../themes/textures.ts';
import { groundMaterials } from './ground-materials.ts';
import { vergeNear } from './plots.ts';
import type { Site } from './site.ts';
import { alongSteepFace, projectedUv } from './steep-land.ts';

const HEIGHT_METRES = { least: 2, most: 9 };
/** How far from the verge the land is looked at: for another leg, and for the top of a plain slope. */
const DEPTHS_METRES = [0.7, 1.5, 2.2, 3, 4.5, 6, 8, 10, 12, 14, 17, 20];
const SLOPE_METRES = 5;
/** Of the earth on top. A wall is built higher than its usual most rather than leave it steeper. */
const STEEPEST_EARTH = 0.8;
/** A shorter wall is only a spike, as at the tip of the land inside a hairpin. */
const SHORTEST_METRES = 10;
const END_STEP_METRES = 4;
/** Behind the barrier. */
const SETBACK_METRES = 0.2;

/** The wall at one place, and the far edge of the earth that lies on it. */
interface Profile {
  foot: Vec3;
  top: Vec3;
  back: Vec3;
}

const footAt = (edge: Vec3) => addScaled(edge, UP, -0.6);

/** `edge` is on the border of the verge, and `away` points from there into the land. */
function profileAt(site: Site, edge: Vec3, away: Vec3): Profile | undefined {
  const { tunnel, buildings, pavement } = vergeNear(site, edge).roadside;
  if (tunnel || buildings === 'stands' || (buildings === 'town' && pavement > 0)) return undefined;
  const landAt = (depth: number) => site.ground.landUnder(addScaled(edge, away, depth));
  const leg = DEPTHS_METRES.findIndex((depth) => !landAt(depth));
  const back = leg === 0 ? undefined : landAt(leg < 0 ? SLOPE_METRES : DEPTHS_METRES[leg - 1]);
  const rise = back ? back[1] - edge[1] : 0;
  if (!back || rise < HEIGHT_METRES.least) return undefined;
  const earth = leg < 0 ? Infinity : STEEPEST_EARTH * planDistance(edge, back);
  const height = Math.min(rise, Math.max(HEIGHT_METRES.most, rise - earth));
  const base = addScaled(edge, away, SETBACK_METRES);
  // Upright, since the land between two hairpins can be steeper than a wall that leans.
  return { foot: footAt(base), top: addScaled(base, UP, height), back };
}

/** Where a wall sinks or turns, the triangle behind its top may be too steep for earth. */
function addedAsStone(visuals: Visuals, corners: Vec3[], normal: Vec3): boolean {
  const along = alongSteepFace(corners[0], corners[1], corners[2]);
  const { texture, metres } = groundMaterials.masonry;
  if (!along) return false;
  visuals.of(memberOf(texture)).addPolygon(
    corners.map((position) => ({
      position,
      uv: projectedUv(position, metres, along),
      colour: WHITE,
      normal,
    })),
  );
  return true;
}

/** It shows on the right of its profiles' order. */
function drawWall({ visuals, footprints }: Site, profiles: readonly Profile[]): void {
  const [stone, earth] = [visuals.of(memberOf('stone')), visuals.of(memberOf('terrain'))];
  const [stoneMetres, metres] = [groundMaterials.masonry.metres, groundMaterials.terrain.metres];
  let [along, upper] = [0, 0];
  profiles.forEach(({ foot, top, back }, i) => {
    const last = profiles[Math.max(0, i - 1)];
    along += planDistance(last.foot, foot);
    const facing = addScaled(addScaled([foot[0], 0, foot[2]], [back[0], 0, back[2]], -1), UP, 3);
    const before = upper;
    [upper] = [top, foot].map((position) =>
      stone.addVertex({
        position,
        uv: [along / stoneMetres, -position[1] / stoneMetres],
        colour: WHITE,
        normal: facing,
      }),
    );
    const [far] = [back, top].map((position) =>
      earth.addVertex({
        position,
        uv: projectedUv(position, metres),
        colour: [220, 220, 220],
        normal: UP,
      }),
    );
    if (i === 0) return;
    if (top !== foot) stone.addFace(before, upper, upper + 1);
    if (last.top !== last.foot) stone.addFace(before, upper + 1, before + 1);
    if (!addedAsStone(visuals, [last.back, back, top], facing)) earth.addFace(far - 2, far, far + 1);
    if (!addedAsStone(visuals, [last.back, top, last.top], facing)) earth.addFace(far - 2, far + 1, far - 1);
    footprints.add([last.foot, foot, back, last.back]);
  });
}

/** The wall carries on from `last`, at `from`, toward `to` for as long as the land needs it, and then sinks into the ground. */
function endOfWall(site: Site, last: Profile, from: Vec3, to: Vec3, away: Vec3): Profile[] {
  const steps = Math.ceil(planDistance(from, to) / END_STEP_METRES);
  const carried: Profile[] = [];
  let step = 1;
  for (; step < steps; step++) {
    const profile = profileAt(site, lerp(from, to, step / steps), away);
    if (!profile) break;
    carried[0] = profile;
  }
  const foot = footAt(addScaled(lerp(from, to, step / steps), away, SETBACK_METRES));
  return [...carried, { foot, top: foot, back: addScaled((carried.at(0) ?? last).back, UP, -0.2) }];
}

const leftOf = ([east, north]: Vec2): Vec3 => [-north, 0, east];

/** They follow the ground's own edges, in front of which no land can stand. */
export function buildRetainingWalls(site: Site): void {
  for (const border of site.ground.borders) {
    const ring = simplifiedPath([...border, border[0]], 0.15, 30).slice(0, -1);
    const all = loopHeadings(ring).map((heading, i) => profileAt(site, ring[i], leftOf(heading)));
    for (const run of runsOf(all.map(Boolean))) {
      const middle = run.flatMap((i) => all[i] ?? []);
      const [before, first, last, after] = [-1, 0, run.length - 1, run.length].map(
        (k) => ring[wrap(run[0] + k, ring.length)],
      );
      const profiles = [
        ...endOfWall(site, middle[0], first, before, leftOf(planDirection(before, first))).reverse(),
        ...middle,
        ...endOfWall(site, middle[run.length - 1], last, after, leftOf(planDirection(last, after))),
      ];
      const feet = profiles.slice(1, -1).map(({ foot }) => foot);
      if (pathLength(feet) < SHORTEST_METRES) continue;
      drawWall(site, profiles);
      if (feet.some((foot) => vergeNear(site, foot).roadside.barrier === 'none'))
        site.solids.push(...wallBoxes(feet, HEIGHT_METRES.most / 2));
    }
  }
}
