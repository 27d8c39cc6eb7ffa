// The roadside at every point: the style's, then the project's options, then its sections.
import { omitUndefined } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import { memoise } from '../../base/memoise.ts';
import { formatNumber } from '../../base/words.ts';
import { wrap } from '../../geometry/scalar.ts';
import type { Stretch } from '../../geometry/series.ts';
import { add } from '../../geometry/vector.ts';
import { assertOnLap } from '../stations.ts';
import type { Roadside } from './roadside.ts';
import { type Roadway, SIDES, type Side } from './roadway.ts';
import type { OutlineSettings, SectionSettings, StretchSettings } from './settings.ts';
import { type Style, TURNING_ZONES, ZONES } from './styles.ts';
import { zoneFlags } from './zones.ts';

/** An end of a stretch that is further than this from the road is a mistake. */
const FURTHEST_END_METRES = 100;
/** A stretch from about the finish of a stage to about its start is meant for the return road. */
const STAGE_END_METRES = 20;
/** A narrower gravel trap would stop nothing. */
const LEAST_TRAP_METRES = 7;

const TUNNEL: Partial<Roadside> = {
  verge: 1.5,
  surface: 'pavement',
  barrier: 'concrete',
  catchFence: 0,
  pavement: 0,
  trees: 0,
  buildings: 'none',
};

export interface PlacedStretch extends Stretch {
  sides: readonly Side[];
}

export interface PlacedSection extends PlacedStretch {
  changes: Partial<Roadside>;
}

export const indicesOf = ({ first, count }: Stretch, { points }: Roadway): number[] =>
  Array.from({ length: count }, (_, k) => wrap(first + k, points.length));

/** Whether it leaves a stage by the finish and comes back to it by the start. */
function goesRoundStage({ first, count }: Stretch, { finish, points, inPoints }: Roadway): boolean {
  const [end, margin] = [first + count - points.length, inPoints(STAGE_END_METRES)];
  if (finish === undefined || count === points.length || end < 0 || first > finish + margin) return false;
  return first < finish - margin || end > margin;
}

/** A stretch runs, and has its left and right, in the order of the outline's points, so reversing the lap leaves it in place. */
export function placeStretch(
  road: Roadway,
  stretch: StretchSettings,
  reverse: boolean,
  field: string,
): PlacedStretch {
  const { points, spacing, lengthMetres, infield, shift } = road;
  const way = reverse ? -1 : 1;
  const [from, to] = (['from', 'to'] as const).map((end) => {
    const at = stretch[end];
    const details = {
      code: 'section/off-the-lap',
      field: `${field}.${end}`,
      remedy: road.finish
        ? 'Move it on to the part that is raced, or remove the stretch.'
        : 'Move it on to the lap.',
    };
    if (typeof at === 'number') {
      assertOnLap(at, lengthMetres, details);
      return way * road.inPoints(at);
    }
    const { index, clearance } = road.nearest(add([at[0], 0, at[1]], shift));
    if (clearance <= FURTHEST_END_METRES) return index;
    throw new PaddockError(`This place is ${formatNumber(clearance)} m from the road.`, details);
  });
  const isWholeLap =
    typeof stretch.from === 'number' &&
    typeof stretch.to === 'number' &&
    stretch.to - stretch.from >= (points.length - 1) * spacing;
  const count = isWholeLap ? points.length : wrap(way * (to - from), points.length);
  if (count === 0)
    throw new PaddockError('This stretch ends where it begins.', {
      code: 'section/empty',
      field: `${field}.to`,
      remedy: 'Move its ends at least 2 m apart.',
    });
  const first = wrap(reverse ? to : from, points.length);
  if (goesRoundStage({ first, count }, road))
    throw new PaddockError('This stretch ends before it begins on the stage.', {
      code: 'section/backwards',
      field: `${field}.to`,
      remedy: 'Swap "from" and "to". They go in the order of the points, even in a reversed stage.',
    });
  const side = { left: -way, right: way, inside: infield, outside: -infield, both: 0 }[
    stretch.side ?? 'both'
  ];
  return {
    first,
    count,
    sides: SIDES.filter((each) => each !== -side),
  };
}

/** The project's own, and then those of a map's tunnels that no section turns off. */
export function placeSections(
  road: Roadway,
  { sections, mappedTunnels = [], reverse }: OutlineSettings,
): PlacedSection[] {
  const placed = [...sections, ...mappedTunnels].map(
    ({ from, to, side, ...fields }: SectionSettings, index) => {
      const stretch = placeStretch(
        road,
        { from, to, side: fields.tunnel ? 'both' : side },
        reverse,
        `sections[${index}]`,
      );
      const given = { ...(fields.tunnel && TUNNEL), ...omitUndefined(fields) };
      const isRustic = given.barrier === 'hedge' || given.barrier === 'fence';
      const changes = {
        ...(isRustic && { catchFence: 0 }),
        ...given,
        ...(given.barrier && { isBarrierChosen: true }),
        ...(fields.buildings && { buildingsSection: index }),
        ...(fields.trees !== undefined && { areTreesChosen: true }),
      };
      return { ...stretch, changes };
    },
  );
  const open = new Set(
    placed.flatMap((each) => (each.changes.tunnel === false ? indicesOf(each, road) : [])),
  );
  return placed.filter(
    (each, index) => index < sections.length || !indicesOf(each, road).some((i) => open.has(i)),
  );
}

function withOptions(
  roadside: Roadside,
  isCorner: boolean,
  style: Style,
  settings: OutlineSettings,
): Roadside {
  const { runOff = style.roadside.verge, walls } = settings;
  const share = roadside.verge / style.roadside.verge;
  const isLeftOut = walls === 'none' || (walls === 'corners' && !isCorner);
  const usualBarrier = walls && roadside.barrier === 'none' ? 'fence' : roadside.barrier;
  return {
    ...roadside,
    // Wider parts keep their proportion to the usual verge, and narrower ones never grow.
    verge: share >= 1 ? share * runOff : Math.min(roadside.verge, runOff),
    kerbs: settings.kerbs && roadside.kerbs,
    barrier: isLeftOut ? 'none' : usualBarrier,
    trees: roadside.trees * settings.trees,
    buildings: settings.buildings ? roadside.buildings : 'none',
  };
}

/** `room` is how wide the verge can be at each point. */
export function styledRoadsides(
  road: Roadway,
  side: Side,
  room: readonly number[],
  style: Style,
  settings: OutlineSettings,
): Roadside[] {
  // A bit for each zone that a point is in. The option `walls` needs the corners in any style.
  const zoneBits = new Uint32Array(road.points.length);
  ZONES.forEach((zone, k) => {
    if (settings.runOff !== undefined && TURNING_ZONES.includes(zone)) return;
    if (zone in style.zones || zone === 'corners')
      zoneFlags(zone, road, side).forEach((isIn, i) => (zoneBits[i] |= Number(isIn) << k));
  });
  const inZones = memoise((bits: number) => {
    const present = ZONES.filter((_, k) => (bits >> k) & 1);
    const styled = present.reduce(
      (roadside, zone) => ({ ...roadside, ...style.zones[zone] }),
      style.roadside,
    );
    return withOptions(styled, present.includes('corners'), style, settings);
  });
  return road.points.map((_, i) => {
    const roadside = inZones(zoneBits[i]);
    const isCramped = roadside.surface === 'gravel' && Math.min(roadside.verge, room[i]) < LEAST_TRAP_METRES;
    return isCramped ? { ...roadside, surface: style.roadside.surface } : roadside;
  });
}

/** Lays each section over the roadsides, in place and in order. */
export function applySections(
  road: Roadway,
  roadsides: Record<Side, Roadside[]>,
  sections: readonly PlacedSection[],
): void {
  for (const section of sections) {
    const changed = memoise((roadside: Roadside) => ({ ...roadside, ...section.changes }));
    for (const side of section.sides)
      for (const i of indicesOf(section, road)) roadsides[side][i] = changed(roadsides[side][i]);
  }
}
