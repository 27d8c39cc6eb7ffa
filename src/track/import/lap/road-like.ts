// A lap that was traced over open ground which nobody called road would lead anywhere.
import { advice } from '../../../base/advice.ts';
import { greatestBy } from '../../../base/collections.ts';
import { PaddockError } from '../../../base/error.ts';
import { figure } from '../../../base/words.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { median } from '../../../geometry/series.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { FaceIndex, isRoad } from '../faces.ts';
import { type Item, itemsWith, namesOf } from '../items.ts';
import { isCalledTrack } from '../labelling.ts';
import { NARROWEST_FLOOR, WIDEST_ROAD, areasOf, feltFacesOf } from '../land.ts';
import type { Site } from './cross-sections.ts';
import { type Loop, besideLap, pathOf } from './loop.ts';
import { HOW_TO_LABEL } from './refusals.ts';

/** Road is neither this wide, nor this far from its usual width, for more than this share of the lap. */
const ROAD_LIKE = { widest: WIDEST_ROAD.paved, mostRatio: 1.6, mostOddShare: 0.25 };
/** Where a kerb, a wall or a verge is looked for, past the edge. */
const BESIDE_METRES = [0.4, 1.2];
const HIGHEST_VERGE_STEP = 0.5;

/** Whether a kerb on either side, or a wall or level grass on both, shows that a strip was laid as road. */
function isLined({ ground, solids }: Site, lap: Loop, station: number, width: number): boolean {
  const [left, right] = [-1, 1].map((side) => {
    const probes = BESIDE_METRES.map((metres) => besideLap(lap, station, side * (width / 2 + metres)));
    const edge = ground.topAt(besideLap(lap, station, side * (width / 2 - 0.5)))?.height ?? NaN;
    const surfaces = probes
      .flatMap((probe) => ground.topAt(probe) ?? [])
      .filter(({ height }) => Math.abs(height - edge) < HIGHEST_VERGE_STEP)
      .map(({ face }) => face.surface);
    const hasWall = probes.some(([x, , z]) => solids.touches([x, edge, z], 1));
    return { hasKerb: surfaces.includes(Surface.kerb), hasEnd: hasWall || surfaces.includes(Surface.grass) };
  });
  return left.hasKerb || right.hasKerb || (left.hasEnd && right.hasEnd);
}

/** The points that are wider than ground of their look is believed to be, with nothing beside them that helps. */
function landLike(
  points: readonly CentrePoint[],
  lap: Loop,
  site: Site,
  items: readonly Item[],
): CentrePoint[] {
  const broad = points.filter(({ width }) => width > WIDEST_ROAD.pale);
  if (broad.length === 0) return [];
  const areas = areasOf(items);
  // A whole scene may be called a track, but where it has only one floor, that floor is meant.
  const floors = areas.filter(({ width }) => width >= NARROWEST_FLOOR);
  if (floors.length === 1 && itemsWith(items, 'auto').some(isCalledTrack)) return [];
  const looks = new Map(areas.flatMap((area) => feltFacesOf(area).map((face) => [face, area.look])));
  const index = new FaceIndex([...looks.keys()]);
  return broad.filter(({ position, width }) => {
    const top = index.topAt(position);
    const look = (top && looks.get(top.face)) ?? 'pale';
    return (
      width > WIDEST_ROAD[look] && (look === 'tinted' || !isLined(site, lap, lap.indexOf(position), width))
    );
  });
}

/** Refuses a lap that runs largely over ground which is not shaped like road, or may as well be land. */
export function expectRoadLike(centreline: readonly CentrePoint[], site: Site, items: readonly Item[]): void {
  const { widest, mostRatio, mostOddShare } = ROAD_LIKE;
  const expectFew = (odd: readonly CentrePoint[], what: (width: string) => string) => {
    if (odd.length <= mostOddShare * centreline.length) return;
    const { position, width } = greatestBy(odd, (point) => point.width);
    throw new PaddockError(
      `No road can be told from the land round it: the only loop runs over ground ${what(figure(width))}.`,
      {
        code: 'scene/road-unclear',
        position,
        remedy: advice`${HOW_TO_LABEL} Or draw the lap and name it "centreline".`,
      },
    );
  };
  const mixed = namesOf(itemsWith(items, 'auto'));
  const guessed = centreline.filter(({ position }) => {
    const face = site.ground.topAt(position)?.face;
    return !face || !isRoad(face) || mixed.has(face.owner);
  });
  const usual = median(centreline.map(({ width }) => width));
  expectFew(
    guessed.filter(({ width }) => width > widest || Math.max(width / usual, usual / width) > mostRatio),
    (width) => `of uneven or great width, here ${width} m or more`,
  );
  if (mixed.size === 0) return;
  expectFew(
    landLike(guessed, pathOf(centreline), site, items),
    (width) =>
      `${width} m wide, which is wide for a road, and no name, colour, kerb or wall shows it to be one`,
  );
}
