import { seededRandom } from '../../base/random.ts';
import { mix } from '../../geometry/scalar.ts';
import { UP, type Vec3, addScaled } from '../../geometry/vector.ts';
import { noiseAt } from '../../media/noise.ts';
import { treeSizes } from '../themes/plant-textures.ts';
import { shaded } from '../themes/shading.ts';
import { memberOf } from '../themes/textures.ts';
import { behindBarrier, freeLandAt, vergeNear } from './plots.ts';
import { SIDES } from './roadway.ts';
import type { Site } from './site.ts';

/** Of a triangle round a circle of radius 1, with their places in a picture that the circle's square fills. */
// prettier-ignore
const CROWN_CORNERS = [[0, 2], [Math.sqrt(3), -1], [-Math.sqrt(3), -1]]
  .map(([x, z]) => ({ x, z, uv: [0.5 + 0.48 * x, 0.5 + 0.48 * z] }));

/** Two crossed pictures, and a level one for the view from above. Billboards would cost a model each, and vanish at 300 m. */
export function drawTree(
  { visuals, solids, theme, isEnclosed }: Site,
  foot: Vec3,
  clearance: number,
  random: () => number,
): void {
  const which = noiseAt(foot[0] / 120, foot[2] / 120, 6) + 0.5 * random() > 0.9 ? 1 : 0;
  const kind = theme.trees[which];
  // Those by the road are smaller, so that their crowns do not hang over it.
  const growth = mix(0.7, 1.3, random()) * Math.min(1, (clearance - 0.6) / (0.65 * treeSizes[kind][0]));
  const width = treeSizes[kind][0] * growth;
  const height = treeSizes[kind][1] * growth;
  const light = mix(195, 255, random());
  const finish = {
    texture: memberOf(which ? 'otherTree' : 'tree'),
    colour: [light, light, light * 0.95],
    normal: UP,
  } as const;

  const base = addScaled(foot, UP, -0.04 * height);
  const east = 2 * random() - 1;
  const north = Math.sqrt(1 - east * east);
  const addPicture = (direction: Vec3) => {
    const left = addScaled(base, direction, -width / 2);
    const right = addScaled(base, direction, width / 2);
    visuals.addCutOut([addScaled(left, UP, height), addScaled(right, UP, height), right, left], finish);
  };
  addPicture([east, 0, north]);
  addPicture([north, 0, -east]);
  const radius = Math.min((clearance - 0.6) / 2, width * (kind === 'conifer' ? 0.36 : 0.44));
  const level = base[1] + height * (kind === 'conifer' ? 0.3 : 0.55);
  const colour = shaded(theme.foliage[which], light / 255);
  visuals.of(memberOf('treeTop')).addPolygon(
    CROWN_CORNERS.map(({ x, z, uv }) => ({
      position: [foot[0] + radius * x, level, foot[2] + radius * z],
      uv,
      colour,
      normal: UP,
    })),
  );
  if (!isEnclosed && kind !== 'bush')
    solids.push({ kind: 'tube', from: base, to: addScaled(base, UP, 0.6 * height), radius: 0.35 });
}

/** Woods and clearings behind the barriers, thickest near the road, from where they are seen. `isOnlyChosen` keeps them to sections. */
export function plantTrees(site: Site, isOnlyChosen = false): void {
  const { road, verges, theme } = site;
  const random = seededRandom(1998);
  for (const side of SIDES) {
    let owed = 0;
    verges[side].roadsides.forEach(({ trees, pavement, buildings, areTreesChosen }, index) => {
      if (isOnlyChosen && !areTreesChosen) return;
      const { nearestMetres, deepestMetres, clearings } = site.style.woods;
      for (owed += (trees * theme.treesPerKilometre * road.spacing) / 1000; owed >= 1; owed--) {
        // In a town they line the pavement.
        const depth = nearestMetres + (buildings === 'town' ? 0 : deepestMetres * random() * random());
        const place = behindBarrier(site, index, side, depth);
        if (noiseAt(place[0] / 140, place[2] / 140, 5) < clearings + 0.35 * (random() - 0.5)) continue;
        const foot = freeLandAt(site, place, pavement > 0 ? 2 : 9);
        if (!foot) continue;
        // Behind this stretch's barrier may be just behind another's.
        const { clearance, behind, roadside } = vergeNear(site, foot);
        if (behind < 0.8 * nearestMetres || roadside.trees === 0) continue;
        site.optional.push({ distance: 8 + depth, build: () => drawTree(site, foot, clearance, random) });
      }
    });
  }
}
