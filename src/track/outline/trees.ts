import { seededRandom } from '../../base/random.ts';
import { gameLimits } from '../../engine/limits.ts';
import { mix } from '../../geometry/scalar.ts';
import { UP, type Vec3, moved } from '../../geometry/vector.ts';
import { noiseAt } from '../../media/noise.ts';
import { treeSizes } from '../themes/plant-textures.ts';
import { memberOf } from '../themes/textures.ts';
import { isBuiltOn } from './buildings.ts';
import { beside } from './roadway.ts';
import type { Site } from './site.ts';

/** A tree has this many triangles, and as many vertices. */
const TREE_COST = 8;
/** Of the limit on each. Signs, props and the vertices that the compiler repeats take the rest. */
const BUDGET_SHARE = 0.88;
/** A lap that is over budget without any still gets these. */
const FEWEST_TREES = 600;
const DEEPEST_WOOD_METRES = 110;
/** About this share of the places tried gets a tree. */
const SUCCESS_RATE = 0.5;

/** Two crossed pictures. Billboards would cost a model each, and vanish at 300 m. */
function plant({ visuals, solids, settings, theme }: Site, foot: Vec3, random: () => number): void {
  const which = noiseAt(foot[0] / 120, foot[2] / 120, 6) + 0.5 * random() > 0.9 ? 1 : 0;
  const growth = mix(0.7, 1.3, random());
  const [width, height] = treeSizes[theme.trees[which]].map((metres) => metres * growth);
  const light = mix(195, 255, random());
  const finish = {
    texture: memberOf(which ? 'otherTree' : 'tree'),
    colour: [light, light, light * 0.95],
    normal: UP,
  } as const;

  const base = moved(foot, UP, -0.04 * height);
  const east = 2 * random() - 1;
  const north = Math.sqrt(1 - east * east);
  for (const direction of [
    [east, 0, north],
    [north, 0, -east],
  ] as Vec3[]) {
    const [left, right] = [moved(base, direction, -width / 2), moved(base, direction, width / 2)];
    visuals.addCutOut([moved(left, UP, height), moved(right, UP, height), right, left], finish);
  }
  const canBeReached = settings.walls !== 'all' && theme.trees[which] !== 'bush';
  if (canBeReached)
    solids.push({ kind: 'tube', from: base, to: moved(base, UP, 0.6 * height), radius: 0.35 });
}

/** Woods and clearings behind the barriers, thickest near the road, from where they are seen. */
export function plantTrees(site: Site): void {
  const { road, verges, ground, theme, settings } = site;
  const kilometres = (road.points.length * road.spacing) / 1000;
  const affordable = Math.max(
    FEWEST_TREES,
    (BUDGET_SHARE * gameLimits.advisedDrawnTriangles - site.visuals.count) / TREE_COST,
  );
  const tries = Math.min(affordable, settings.trees * theme.treesPerKilometre * kilometres) / SUCCESS_RATE;
  const random = seededRandom(1998);
  for (let attempt = 0; attempt < tries; attempt++) {
    const index = Math.floor((attempt * road.points.length) / tries);
    const point = road.points[index];
    const side = attempt % 2 === 0 ? 1 : -1;
    const depth = 7 + DEEPEST_WOOD_METRES * random() * random();
    const [x, , z] = beside(point, side * (point.halfWidth + verges[side].runOff[index] + depth));
    if (noiseAt(x / 140, z / 140, 5) < mix(0.25, 0.6, random())) continue;

    const spot = ground.under(x, z);
    if (spot?.face.material !== 'terrain' || isBuiltOn(site.buildings, spot.place, 9)) continue;
    // Behind this stretch's barrier may be just behind another's.
    const nearest = road.nearest(spot.place);
    const runOff = Math.max(verges[-1].runOff[nearest.index], verges[1].runOff[nearest.index]);
    if (Math.abs(nearest.index - index) < 3 || nearest.clearance > runOff + 6)
      plant(site, spot.place, random);
  }
}
