// Where the land climbs steeply from the verge, as between two hairpins, a stone wall holds it back.
import { loopHeadings, planDistance, simplifiedPath } from '../../geometry/polyline.ts';
import { runsOf } from '../../geometry/runs.ts';
import { wrap } from '../../geometry/scalar.ts';
import { UP, type Vec3, addScaled } from '../../geometry/vector.ts';
import { WHITE } from '../scenery/visuals.ts';
import { wallBoxes } from '../scenery/wall-run.ts';
import { memberOf } from '../themes/textures.ts';
import { groundMaterials } from './ground-materials.ts';
import { vergeNear } from './plots.ts';
import type { Site } from './site.ts';

const HEIGHT_METRES = { least: 2, most: 9 };
/** How far from the verge the land is looked at: for another leg, and for the top of a plain slope. */
const DEPTHS_METRES = [0.7, 1.5, 2.2, 3, 4.5, 6, 8, 10, 12, 14, 17, 20];
const SLOPE_METRES = 5;
/** Metres that the wall leans back for each metre of its height. */
const BATTER = 0.12;
const STONE_METRES = 4;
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
  const { tunnel, buildings } = vergeNear(site, edge).roadside;
  if (tunnel || buildings !== 'none') return undefined;
  const landAt = (depth: number) => site.ground.landUnder(addScaled(edge, away, depth));
  const leg = DEPTHS_METRES.findIndex((depth) => !landAt(depth));
  const back = leg === 0 ? undefined : landAt(leg < 0 ? SLOPE_METRES : DEPTHS_METRES[leg - 1]);
  const height = back ? Math.min(back[1] - edge[1], HEIGHT_METRES.most) : 0;
  if (!back || height < HEIGHT_METRES.least) return undefined;
  const base = addScaled(edge, away, SETBACK_METRES);
  const lean = Math.min(BATTER * height, 0.5 * planDistance(base, back));
  return { foot: footAt(base), top: addScaled(addScaled(base, away, lean), UP, height), back };
}

/** It shows on the right of its profiles' order. */
function drawWall({ visuals, footprints }: Site, profiles: readonly Profile[]): void {
  const [stone, earth] = [visuals.of(memberOf('stone')), visuals.of(memberOf('rough'))];
  const { metres } = groundMaterials.rough;
  let along = 0;
  profiles.forEach(({ foot, top, back }, i) => {
    const last = profiles[Math.max(0, i - 1)];
    along += planDistance(last.foot, foot);
    const facing = addScaled(addScaled([foot[0], 0, foot[2]], [back[0], 0, back[2]], -1), UP, 3);
    const [upper] = [top, foot].map((position) =>
      stone.addVertex({
        position,
        uv: [along / STONE_METRES, -position[1] / STONE_METRES],
        colour: WHITE,
        normal: facing,
      }),
    );
    const [far] = [back, top].map((position) =>
      earth.addVertex({
        position,
        uv: [position[0] / metres, -position[2] / metres],
        colour: [220, 220, 220],
        normal: UP,
      }),
    );
    if (i === 0) return;
    stone.addFace(upper - 2, upper, upper + 1, upper - 1);
    earth.addFace(far - 2, far, far + 1, far - 1);
    footprints.add([last.foot, foot, back, last.back]);
  });
}

/** An end of a wall, sunk into the ground at `edge`. */
const sunkEnd = ({ back }: Profile, edge: Vec3): Profile => ({
  foot: footAt(edge),
  top: footAt(edge),
  back: addScaled(back, UP, -0.2),
});

/** They follow the ground's own edges, in front of which no land can stand. */
export function buildRetainingWalls(site: Site): void {
  for (const border of site.ground.borders) {
    const ring = simplifiedPath([...border, border[0]], 0.15, 30).slice(0, -1);
    const all = loopHeadings(ring).map(([east, north], i) => profileAt(site, ring[i], [-north, 0, east]));
    for (const run of runsOf(all.map(Boolean)).filter(({ length }) => length > 1)) {
      const profiles = run.flatMap((i) => all[i] ?? []);
      const [before, after] = [run[0] - 1, run[0] + run.length].map((i) => ring[wrap(i, ring.length)]);
      drawWall(site, [sunkEnd(profiles[0], before), ...profiles, sunkEnd(profiles[run.length - 1], after)]);
      const feet = profiles.map(({ foot }) => foot);
      if (feet.some((foot) => vergeNear(site, foot).roadside.barrier === 'none'))
        site.solids.push(...wallBoxes(feet, HEIGHT_METRES.most / 2));
    }
  }
}
