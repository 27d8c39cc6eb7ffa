// Models whose lap cannot be known, with a remedy for each.
import { type Advice, advice, option } from '../../../base/advice.ts';
import { maxBy } from '../../../base/collections.ts';
import { PaddockError, describePlace } from '../../../base/error.ts';
import { formatCount, formatNumber, formatList, formatSome } from '../../../base/words.ts';
import { Surface } from '../../../engine/surfaces.ts';
import { planBoxOf } from '../../../geometry/plan-index.ts';
import { planDistance } from '../../../geometry/polyline.ts';
import { median } from '../../../geometry/series.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import { noTriangles } from '../../../media/scene.ts';
import { boundsOfMeshes } from '../../../mesh/mesh.ts';
import { FaceIndex, cornersOfFaces, isRoad } from '../../faces.ts';
import { type Loop, besideLap, pathOf } from '../../stations.ts';
import type { CentrePoint } from '../../track-scene.ts';
import { type Item, itemsWith, namesOf, partsOfItems } from '../items.ts';
import { isCalledTrack } from '../label/label-items.ts';
import { NARROWEST_FLOOR, WIDEST_ROAD, areasOf, collisionFacesOf } from '../label/land.ts';
import { objectSummaries } from '../label/object-list.ts';
import type { CollisionWorld } from '../solids/panels.ts';
import { roadEndsIn } from './gaps.ts';

const MOST_LISTED = 40;
const USUAL_MODEL_METRES = { least: 200, most: 20_000 };

function listOfObjects(meshes: readonly Item[]): string {
  const rows = objectSummaries(meshes);
  const lines = rows.slice(0, MOST_LISTED).map(({ name, copies, triangles, materials, role }) => {
    const facts = [
      formatCount(triangles, 'triangle'),
      materials.length > 0 &&
        `material ${formatSome(
          materials.map((material) => `"${material}"`),
          4,
        )}`,
      role && `read as ${role}`,
    ];
    return `"${name}"${copies > 1 ? ` and ${formatNumber(copies - 1)} like it` : ''}: ${facts.filter(Boolean).join('; ')}`;
  });
  if (rows.length > MOST_LISTED) lines.push(`and ${formatNumber(rows.length - MOST_LISTED)} more`);
  return ['The model holds:', ...lines].join('\n  ');
}

const HOW_TO_LABEL = advice`Put "road" in the name of the road's object or material, or label it with ${option('name', 'Plane*=road')} or the project's "names".`;

/** For a road that runs from one place to another. With `guessedAmong`, no name says that it is the road. */
export function twoEndsError(ends: readonly Vec3[], guessedAmong?: readonly Item[]): PaddockError {
  const places = formatList(ends.map((position) => describePlace({ position })));
  const join = 'Join them with more road, or draw a closed lap over the ground and name it "centreline".';
  return new PaddockError(
    `${guessedAmong ? 'What looks like the road' : 'The road'} has two ends, ${places}, and the game races only round a loop.`,
    {
      code: 'scene/open-road',
      remedy: guessedAmong
        ? advice`${join} If the road is more than that: ${HOW_TO_LABEL} ${listOfObjects(guessedAmong)}`
        : join,
    },
  );
}

function openRoadError(ground: FaceIndex): PaddockError | undefined {
  const ends = roadEndsIn(ground);
  return ends.length === 2 ? twoEndsError(ends) : undefined;
}

/** A road is not known by its shape at the wrong scale. */
function scaleAdvice(meshes: readonly Item[]): Advice {
  const { min, max } = boundsOfMeshes(partsOfItems(meshes));
  const metres = planDistance(min, max);
  return metres > USUAL_MODEL_METRES.least && metres < USUAL_MODEL_METRES.most
    ? ''
    : advice`The model is ${formatNumber(metres)} m across; ${option('scale', 'FACTOR')} resizes it. `;
}

/** Why `roughLapOf` found nothing, and the remedy. */
export function noLapError(items: readonly Item[], ground: FaceIndex): PaddockError {
  const meshes = items.filter(({ parts }) => parts.length > 0);
  if (meshes.length === 0) return noTriangles('Export it again with the track selected.');
  const triedAuto = meshes.some(({ label }) => label.words.includes('auto'));
  const offer = triedAuto
    ? ''
    : advice` Use ${option('name', '*=auto')} for meshes that hold road, walls and scenery together.`;
  const remedy = advice`${HOW_TO_LABEL}${offer} ${listOfObjects(meshes)}`;
  const road = ground.items.filter(isRoad);
  if (road.length === 0) {
    const problem = triedAuto
      ? 'No road can be told from the land round it.'
      : 'Nothing in the model is named as road.';
    return new PaddockError(problem, {
      code: 'scene/no-road',
      remedy: advice`${scaleAdvice(meshes)}${remedy}`,
    });
  }
  const [west, south, east, north] = planBoxOf(cornersOfFaces(road));
  return (
    openRoadError(ground) ??
    new PaddockError(
      `The road, ${formatNumber(east - west)} by ${formatNumber(north - south)} m, does not make a loop round an infield.`,
      {
        code: 'scene/not-a-loop',
        position: roadEndsIn(ground).at(0),
        remedy: advice`Close any gap in it, or draw the lap and name it "centreline". ${remedy}`,
      },
    )
  );
}

/** Road is neither this wide, nor this far from its usual width, for more than this share of the lap. */
const ROAD_LIKE = { widest: WIDEST_ROAD.paved, mostRatio: 1.6, mostOddShare: 0.25 };
/** Where a kerb, a wall or a verge is looked for, past the edge. */
const BESIDE_METRES = [0.4, 1.2];
const HIGHEST_VERGE_STEP = 0.5;

/** Whether a kerb on either side, or a wall or level grass on both, shows that a strip was laid as road. */
function isLined({ ground, solids }: CollisionWorld, lap: Loop, station: number, width: number): boolean {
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
  world: CollisionWorld,
  items: readonly Item[],
): CentrePoint[] {
  const broad = points.filter(({ width }) => width > WIDEST_ROAD.pale);
  if (broad.length === 0) return [];
  const areas = areasOf(items);
  // A whole scene may be called a track, but where it has only one floor, that floor is meant.
  const floors = areas.filter(({ width }) => width >= NARROWEST_FLOOR);
  if (floors.length === 1 && itemsWith(items, 'auto').some(isCalledTrack)) return [];
  const looks = new Map(areas.flatMap((area) => collisionFacesOf(area).map((face) => [face, area.look])));
  const index = new FaceIndex([...looks.keys()]);
  return broad.filter(({ position, width }) => {
    const top = index.topAt(position);
    const look = (top && looks.get(top.face)) ?? 'pale';
    return (
      width > WIDEST_ROAD[look] && (look === 'tinted' || !isLined(world, lap, lap.indexOf(position), width))
    );
  });
}

/** Refuses a lap that runs largely over ground which is not shaped like road, or may as well be land. */
export function assertRoadLike(
  centreline: readonly CentrePoint[],
  world: CollisionWorld,
  items: readonly Item[],
): void {
  const { widest, mostRatio, mostOddShare } = ROAD_LIKE;
  const assertFew = (odd: readonly CentrePoint[], what: (width: string) => string) => {
    if (odd.length <= mostOddShare * centreline.length) return;
    const { position, width } = maxBy(odd, (point) => point.width);
    throw (
      openRoadError(world.ground) ??
      new PaddockError(
        `No road can be told from the land round it: the only loop runs over ground ${what(formatNumber(width))}.`,
        {
          code: 'scene/road-unclear',
          position,
          remedy: advice`${HOW_TO_LABEL} Or draw the lap and name it "centreline".`,
        },
      )
    );
  };
  const mixed = namesOf(itemsWith(items, 'auto'));
  const guessed = centreline.filter(({ position }) => {
    const face = world.ground.topAt(position)?.face;
    return !face || !isRoad(face) || mixed.has(face.owner);
  });
  const usual = median(centreline.map(({ width }) => width));
  assertFew(
    guessed.filter(({ width }) => width > widest || Math.max(width / usual, usual / width) > mostRatio),
    (width) => `of uneven or great width, here ${width} m or more`,
  );
  if (mixed.size === 0) return;
  assertFew(
    landLike(guessed, pathOf(centreline), world, items),
    (width) =>
      `${width} m wide, which is wide for a road, and no name, colour, kerb or wall shows it to be one`,
  );
}
