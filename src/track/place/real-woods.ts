// Trees where the map has them: singly near the road, and as rows of treetops round the woods further off.
import { seededRandom } from '../../base/random.ts';
import { resampledPath } from '../../geometry/polyline.ts';
import { type Vec3, add, subtract } from '../../geometry/vector.ts';
import { drawSheet } from '../outline/barrier-look.ts';
import { behindBarrier, freeLandAt, vergeNear } from '../outline/plots.ts';
import { SIDES } from '../outline/roadway.ts';
import type { Site } from '../outline/site.ts';
import { drawTree } from '../outline/trees.ts';
import { areaFinder } from './area-index.ts';
import type { Features } from './features.ts';

const DEEPEST_METRES = 110;
/** Tries for each metre of roadside, of which those in a wood get a tree. */
const TREES_PER_METRE = 0.6;
const PARK_SHARE = 0.35;
const TREE_LINE = { texture: 'boundary', bottom: -1, top: 20, repeatMetres: 80 } as const;
const TREE_LINE_METRES = { nearest: 80, furthest: 1200, step: 30 };

/** The ground at a place, if a tree may grow there. */
function soilAt(site: Site, wanted: Vec3) {
  const place = freeLandAt(site, wanted, 2);
  if (!place) return undefined;
  const { clearance, behind, roadside } = vergeNear(site, place);
  return behind > 2 && (roadside.trees > 0 || behind > DEEPEST_METRES / 3)
    ? { place, clearance, behind }
    : undefined;
}

function addTreeLine(site: Site, line: readonly (Vec3 | undefined)[]): void {
  let run: { place: Vec3; clearance: number }[] = [];
  for (const place of [...line, undefined]) {
    const soil = place && soilAt(site, place);
    const isFit =
      soil && soil.behind > TREE_LINE_METRES.nearest && soil.clearance < TREE_LINE_METRES.furthest;
    if (isFit) run.push(soil);
    if (isFit && run.length < 8) continue;
    const places = run.map((each) => each.place);
    if (run.length > 1)
      site.optional.push({
        distance: run[0].clearance / 30,
        build: () => drawSheet(site.visuals, places, TREE_LINE, true),
      });
    run = isFit ? [soil] : [];
  }
}

export function plantMappedTrees(site: Site, { woods, parks, trees }: Features): void {
  const { road, verges, theme, settings } = site;
  if (settings.trees === 0) return;
  const random = seededRandom(1950);
  const [woodAt, parkAt] = [woods, parks].map((areas) => {
    const areaAt = areaFinder(areas);
    return (place: Vec3) => areaAt(subtract(place, road.shift)[0], subtract(place, road.shift)[2]);
  });
  function plant(place: Vec3): void {
    const soil = soilAt(site, place);
    if (!soil) return;
    site.optional.push({
      distance: 8 + soil.behind,
      build: () => drawTree(site, soil.place, soil.clearance, random),
    });
  }

  for (const tree of trees) plant(add(tree, road.shift));
  for (const side of SIDES) {
    let owed = 0;
    verges[side].roadsides.forEach((_, index) => {
      for (owed += settings.trees * TREES_PER_METRE * road.spacing; owed >= 1; owed--) {
        const place = behindBarrier(site, index, side, 3 + DEEPEST_METRES * random() * Math.sqrt(random()));
        if (woodAt(place) ?? (random() < PARK_SHARE && parkAt(place))) plant(place);
      }
    });
  }
  // A town's picture for the edge of the world is of roofs.
  if (theme.isTown) return;
  for (const ring of woods.flatMap(({ rings }) => rings))
    addTreeLine(
      site,
      resampledPath([...ring, ring[0]], TREE_LINE_METRES.step).map((place) => add(place, road.shift)),
    );
  const indices = [...road.points.keys()].filter(
    (index) => index % road.inPoints(TREE_LINE_METRES.step) === 0,
  );
  for (const side of SIDES)
    for (const metres of [90, 180])
      addTreeLine(
        site,
        indices
          .map((index) => behindBarrier(site, index, side, metres))
          .map((place) => (woodAt(place) ? place : undefined)),
      );
}
