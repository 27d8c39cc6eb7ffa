import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { simplifiedPath } from '../../geometry/polyline.ts';
import { smallest } from '../../geometry/series.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { drawBuilding } from '../scenery/building.ts';
import { polygonHolds } from '../scenery/footprints.ts';
import { wallBoxes } from '../scenery/wall-run.ts';
import { memberOf } from '../themes/textures.ts';
import { addFreeWall } from './barriers.ts';
import { PIT_LANE, type PitLane, pitBoxes } from './pit-lane.ts';
import { STEEL } from './plots.ts';
import { pastEdge } from './roadway.ts';
import { indicesOf } from './sections.ts';
import type { Site } from './site.ts';

const GARAGE_METRES = 7;
const GARAGES_PER_BLOCK = 3;

const holdsCornerOf = (polygon: Vec3[], other: Vec3[]) =>
  other.some(([x, , z]) => polygonHolds(polygon, x, z));

/** The pit wall, and the garages along the far side of the lane. */
export function buildPits(site: Site, lane: PitLane, reporter: Reporter): void {
  const { road, ground, verges } = site;
  const { first, count } = pitBoxes(lane, road);
  const indices = indicesOf({ first, count: count + 1 }, road);
  const onGround = (index: number, metres: number): Vec3 => {
    const place = pastEdge(road.points[index], lane.side, metres);
    return ground.under(place)?.place ?? place;
  };
  const wall = indices.map((index) => onGround(index, PIT_LANE.wallMetres));
  addFreeWall(site, simplifiedPath(wall, 0.1, 30), { barrier: 'boards', catchFence: 0 });

  const blocks = Math.max(1, Math.round((count * road.spacing) / (GARAGES_PER_BLOCK * GARAGE_METRES)));
  let clash: number | undefined;
  for (let block = 0; block < blocks; block++) {
    const ends = [block, block + 1].map((k) => indices[Math.round((k * count) / blocks)]);
    const [front, back] = [0, PIT_LANE.garageDepthMetres].map((depth) =>
      ends.map((index) => onGround(index, verges[lane.side].width[index] + depth)),
    );
    const footprint = [...front, ...back.toReversed()];
    if (site.ownPlots.some((plot) => holdsCornerOf(plot, footprint) || holdsCornerOf(footprint, plot)))
      clash ??= ends[0];
    const storeys = [
      { texture: memberOf('pits'), count: 1, storeyMetres: GARAGE_METRES, bayMetres: GARAGE_METRES },
    ];
    const floor = smallest(front.map(([, height]) => height));
    drawBuilding(site.visuals, { footprint, floor, plinthMetres: 3, storeys, plain: STEEL });
    site.footprints.add(footprint);
    site.solids.push(...wallBoxes(site.isEnclosed ? front : [...footprint, footprint[0]], GARAGE_METRES));
  }
  if (clash !== undefined)
    reporter.note(
      `Your scenery overlaps the pit garages, about ${formatNumber(clash * road.spacing)} m into the lap.`,
      {
        code: 'pit-lane/scenery-overlaps',
        remedy: 'Unless it is meant to, move it, or move or turn off "pitLane".',
      },
    );
}
