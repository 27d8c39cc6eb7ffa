// Where the land climbs steeply from the verge, as between two hairpins, a stone wall holds it back.
import { planDistance } from '../../geometry/polyline.ts';
import { UP, type Vec3, between, moved } from '../../geometry/vector.ts';
import { wallBoxes } from '../scenery/wall-run.ts';
import { memberOf } from '../themes/textures.ts';
import { groundMaterials } from './ground-materials.ts';
import { behindBarrier } from './plots.ts';
import { SIDES, type Side } from './roadway.ts';
import type { Site } from './site.ts';

const HEIGHT_METRES = { least: 2, most: 9 };
/** How far from the verge the land is looked at: for another leg, and for the top of a plain slope. */
const DEPTHS_METRES = [1.5, 3, 4.5, 6, 8, 10, 12, 14, 17, 20];
const SLOPE_METRES = 5;
/** Metres that the wall leans back for each metre of its height. */
const BATTER = 0.12;
const STONE_METRES = 4;
const LONGEST_PIECE_METRES = 18;
const MOST_TURN = 0.22;

/** The wall at one point of the road, and the far edge of the earth that lies on it. */
interface Profile {
  foot: Vec3;
  top: Vec3;
  back: Vec3;
}

function profileAt(site: Site, index: number, side: Side): Profile | undefined {
  const { tunnel, buildings } = site.verges[side].roadsides[index];
  const groundAt = (depth: number) => site.ground.under(behindBarrier(site, index, side, depth));
  const base = groundAt(0.35);
  if (!base || base.face.isTrack || tunnel || buildings !== 'none') return undefined;
  const leg = DEPTHS_METRES.findIndex((depth) => groundAt(depth)?.face.isTrack);
  const back = leg === 0 ? undefined : groundAt(leg < 0 ? SLOPE_METRES : DEPTHS_METRES[leg - 1])?.place;
  const rise = back ? back[1] - base.place[1] : 0;
  if (!back || rise < HEIGHT_METRES.least) return undefined;
  const height = Math.min(rise, HEIGHT_METRES.most);
  const [x, , z] = between(
    base.place,
    back,
    Math.min(0.9, (BATTER * height) / planDistance(base.place, back)),
  );
  return { foot: moved(base.place, UP, -0.6), top: [x, base.place[1] + height, z], back };
}

/** `side` is that of the road on which the wall stands. */
function drawWall({ visuals, footprints }: Site, profiles: readonly Profile[], side: Side): void {
  const [stone, earth] = [visuals.of(memberOf('stone')), visuals.of(memberOf('rough'))];
  const { metres } = groundMaterials.rough;
  let along = 0;
  profiles.forEach(({ foot, top, back }, i) => {
    const last = profiles[Math.max(0, i - 1)];
    along += planDistance(last.foot, foot);
    const facing = moved(moved([foot[0], 0, foot[2]], [back[0], 0, back[2]], -1), UP, 3);
    const [upper] = [top, foot].map((position) =>
      stone.addVertex({
        position,
        uv: [along / STONE_METRES, -position[1] / STONE_METRES],
        colour: [255, 255, 255],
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
    for (const [mesh, first] of [
      [stone, upper],
      [earth, far],
    ] as const) {
      const corners = [first - 2, first, first + 1, first - 1];
      mesh.addFace(...(side < 0 ? corners : corners.reverse()));
    }
    footprints.add([last.foot, foot, back, last.back]);
  });
}

/** An end of a wall, sunk into the slope. */
const sunk = ({ foot, back }: Profile, toward: Vec3): Profile => {
  const end = between(foot, toward, 0.5);
  return { foot: end, top: end, back: moved(back, UP, -0.2) };
};

export function buildRetainingWalls(site: Site): void {
  const { road, verges } = site;
  for (const side of SIDES) {
    let [profiles, turn, previous] = [[] as Profile[], 0, 0];
    for (let index = 0; index < road.points.length; index++) {
      turn += Math.abs(road.points[index].curvature) * road.spacing;
      const isLast = index === road.points.length - 1;
      if (!isLast && turn < MOST_TURN && (index - previous) * road.spacing < LONGEST_PIECE_METRES) continue;
      const profile = isLast ? undefined : profileAt(site, index, side);
      const sunkAt = (end: Profile, at: number) =>
        sunk(end, moved(behindBarrier(site, at, side, 0.6), UP, -0.6));
      if (profile && profiles.length === 0) profiles.push(sunkAt(profile, previous));
      if (profile) profiles.push(profile);
      else if (profiles.length > 2) {
        const run = [...profiles, sunkAt(profiles[profiles.length - 1], index)];
        drawWall(site, run, side);
        const feet = profiles.slice(1).map(({ foot }) => foot);
        if (verges[side].roadsides[previous].barrier === 'none')
          site.solids.push(...wallBoxes(feet, HEIGHT_METRES.most / 2));
      }
      if (!profile) profiles = [];
      [turn, previous] = [0, index];
    }
  }
}
