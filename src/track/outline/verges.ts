// The cross-section: how far out each band beside the road reaches, and how high it lies.
import { memoise } from '../../base/memoise.ts';
import type { Reporter } from '../../base/reporter.ts';
import { mix, smoothStep } from '../../geometry/scalar.ts';
import { blurred, dilated, eroded, largest, stretchesOf } from '../../geometry/series.ts';
import { RUN_OFF_METRES } from '../centreline/dimensions.ts';
import type { MaterialName } from './ground-materials.ts';
import { PIT_LANE, type PitLane, findPitLane, pitLaneSections } from './pit-lane.ts';
import type { Plainer } from './plain-roadside.ts';
import { returnRoadSections } from './return-roadside.ts';
import { ALL_VERGES, type Band, type Roadside } from './roadside.ts';
import { type Roadway, SIDES, type Side, bySide, sideOf } from './roadway.ts';
import { roomBeside } from './room.ts';
import { noteUnmetSections } from './section-notes.ts';
import { applySections, indicesOf, placeSections, styledRoadsides } from './sections.ts';
import type { OutlineSettings } from './settings.ts';
import type { Style } from './styles.ts';
import { kerbPlaces, nearTurns } from './zones.ts';

/** A band all round the lap, with a value for each point of the road. Where it has no width, its material means nothing. */
export interface Strip {
  material: MaterialName[];
  /** Metres from the road's edge to its far edge. */
  reach: number[];
  /** Of its far edge, above the level of the kerb. */
  rise: number[];
}

/** One side of the road. */
export interface Verge {
  roadsides: Roadside[];
  /** Metres from the road's edge to the barrier, whether or not one is built. */
  width: number[];
  /** From the road outward: the kerb, the verge's three bands, and the pavement behind the barrier. */
  strips: Strip[];
}

export interface CrossSection extends Record<Side, Verge> {
  pitLane?: PitLane;
  /** The points at which a section begins or ends. */
  joints: Set<number>;
}

const KERB_METRES = 1.2;
/** Left for the barriers between two legs. */
const ISLAND_METRES = 2;
/** Over about this distance one kind of verge becomes another. */
const BLEND_METRES = 7;
/** Two legs that differ by more than both of these cannot share a verge. */
const TERRACE = { metres: 2, slope: 0.3 };

/** 1 where cars cut a corner, except toward a leg so far above or below that a wall must stand between them. */
function cutCorners(road: Roadway, side: Side, { cuttingMetres }: Style): number[] {
  const flags = nearTurns(road, side, 70, 24);
  for (const { one, other, gap } of road.hasRetainingWalls ? road.neighbours : []) {
    const [here, there] = [road.points[one], road.points[other].position];
    const isBeside = gap < 2 * cuttingMetres + ISLAND_METRES && sideOf(here, there) === side;
    const rise = Math.abs(there[1] - here.position[1]);
    if (isBeside && rise > Math.max(TERRACE.metres, TERRACE.slope * gap)) flags[one] = 0;
  }
  return flags;
}

function widthsOf(
  road: Roadway,
  side: Side,
  roadsides: Roadside[],
  kerb: number[],
  room: number[],
  style: Style,
): number[] {
  const { inPoints } = road;
  const narrowestNear = (metres: number, widthAt: (roadside: Roadside, i: number) => number) =>
    eroded(roadsides.map(widthAt), inPoints(metres));
  // The verge has narrowed by the time that it enters a tunnel.
  const inTunnels = narrowestNear(20, ({ verge, tunnel }) => (tunnel ? verge : Infinity));
  const asked = roadsides.map(({ verge }, i) => Math.min(verge, inTunnels[i]));
  const wanted = blurred(asked, inPoints(9));
  const narrowest = narrowestNear(12, (_, i) => Math.min(room[i], wanted[i] + 8));
  const most = blurred(narrowest, inPoints(6));
  const cut = blurred(cutCorners(road, side, style), inPoints(8));
  const pastKerb = blurred(dilated(kerb, inPoints(18)), inPoints(6));
  return wanted.map((metres, i) => {
    const least = Math.max(Math.min(metres, RUN_OFF_METRES.least), pastKerb[i] + 0.4);
    return Math.max(Math.min(metres, most[i]), mix(least, Math.max(least, style.cuttingMetres), cut[i]));
  });
}

/** Where a band is absent it takes the material of the nearer neighbour, into which it tapers. */
function materialsOf(bands: readonly (Band | undefined)[]): MaterialName[] {
  const materials = bands.map((band) => band?.material ?? 'lawn');
  for (const { first, count } of stretchesOf(bands.map((band) => !band))) {
    const [before, after] = [materials.at(first - 1), materials[(first + count) % bands.length]];
    for (let k = 0; k < count; k++)
      materials[(first + k) % bands.length] = (2 * k < count && before) || after;
  }
  return materials;
}

function vergeOn(road: Roadway, side: Side, roadsides: Roadside[], room: number[], style: Style): Verge {
  const { points, inPoints } = road;
  const placesOf = memoise((kerbs: 'corners' | 'tightCorners') => kerbPlaces(road, side, kerbs));
  const kerb = roadsides.map(
    ({ kerbs }, i) => KERB_METRES * (typeof kerbs === 'string' ? placesOf(kerbs)[i] : Number(kerbs)),
  );
  const width = widthsOf(road, side, roadsides, kerb, room, style);
  const blend = (series: number[]) =>
    series.some(Boolean) ? blurred(series, inPoints(BLEND_METRES)) : series;
  // Banks and ditches flatten out where the verge is narrow or meets another.
  const relief = blend(
    width.map((metres, i) => smoothStep(1, 4, metres) * smoothStep(-2, 2, room[i] - metres)),
  );

  const surfaces = new Set(roadsides.map(({ surface }) => surface));
  const kerbStrip: Strip = { material: points.map(() => 'kerb'), reach: kerb, rise: kerb.map(() => 0) };
  const bandStrip = (k: number): Strip => {
    const outermostOf = memoise((surface: Roadside['surface']) =>
      ALL_VERGES[surface].slice(0, k + 1).findLast(Boolean),
    );
    const outermost = roadsides.map(({ surface }): Band | undefined => outermostOf(surface));
    const shares = blend(outermost.map((band, i) => (band?.reach(width[i]) ?? 0) / width[i]));
    return {
      material: materialsOf(roadsides.map(({ surface }) => ALL_VERGES[surface][k])),
      reach: shares.map((share, i) =>
        Math.max(kerb[i], share < 0.02 ? 0 : share > 0.99 ? width[i] : share * width[i]),
      ),
      rise: blend(outermost.map((band) => band?.rise ?? 0)).map((rise, i) => rise * relief[i]),
    };
  };
  const strips = [kerbStrip];
  for (const k of [0, 1, 2]) {
    const isUsed = [...surfaces].some((surface) => ALL_VERGES[surface][k]);
    // One that is not used ends where the last did.
    const { reach, rise } = strips[k];
    strips.push(
      isUsed ? bandStrip(k) : { material: points.map(() => 'lawn'), reach: [...reach], rise: [...rise] },
    );
  }
  const paved = blend(
    roadsides.map(({ pavement }, i) => Math.max(0, Math.min(pavement, room[i] - width[i] + 2))),
  );
  strips.push({
    material: points.map(() => 'pavement'),
    reach: paved.map((metres, i) => width[i] + (metres < 0.1 ? 0 : metres)),
    rise: strips[3].rise,
  });
  return { roadsides, width, strips };
}

/** The lane leaves the road, runs behind its wall and joins again, while the verge widens round it. */
function addPitLane(road: Roadway, { width, strips }: Verge, lane: PitLane): void {
  const [kerb, inner, middle, outer, pavement] = strips;
  indicesOf(lane, road).forEach((i, k) => {
    const metres = Math.min(k, lane.count - 1 - k) * road.spacing;
    const share = smoothStep(0, PIT_LANE.taperMetres, metres);
    const far = mix(inner.reach[i], PIT_LANE.farMetres, share);
    const paved = pavement.reach[i] - width[i];
    const isBare = inner.reach[i] === kerb.reach[i];
    inner.reach[i] = Math.max(
      kerb.reach[i],
      mix(inner.reach[i], PIT_LANE.nearMetres, smoothStep(25, PIT_LANE.taperMetres, metres)),
    );
    middle.reach[i] = Math.max(inner.reach[i], far);
    outer.reach[i] = width[i] = Math.max(middle.reach[i], mix(width[i], PIT_LANE.farMetres, share));
    pavement.reach[i] = width[i] + paved;
    if (isBare) inner.material[i] = outer.material[i];
    middle.material[i] = 'pitLane';
    for (const { rise } of strips) rise[i] *= 1 - share;
  });
}

/** Above a banked road the verge carries on climbing, or the crest would hide the barrier from the driver. */
function continueBanking({ points }: Roadway, side: Side, { strips, width }: Verge): void {
  const [kerb] = strips;
  for (const strip of strips) {
    strip.rise = strip.rise.map(
      (rise, i) =>
        rise +
        Math.max(0, side * points[i].crossSlope) * (Math.min(strip.reach[i], width[i]) - kerb.reach[i]),
    );
  }
}

/** `plainer` changes what the style gives, and never what a section asks for. */
export function planCrossSection(
  road: Roadway,
  style: Style,
  settings: OutlineSettings,
  reporter: Reporter,
  plainer?: Plainer,
): CrossSection {
  const sections = placeSections(road, settings);
  const widest = largest([
    2.5 * (settings.runOff ?? 0),
    30,
    ...sections.map(({ changes }) => changes.verge ?? 0),
  ]);
  const measured = roomBeside(road, 1.2 * widest + ISLAND_METRES);

  const room = bySide((side) => measured[side].map((metres) => 0.9 * metres - ISLAND_METRES / 2));

  const roadsides = bySide((side) => {
    const styled = styledRoadsides(road, side, room[side], style, settings);
    return plainer ? styled.map(plainer) : styled;
  });
  const pitLane = findPitLane(road, room, sections, style, settings, reporter);
  const applied = [
    ...returnRoadSections(road),
    ...sections,
    ...(pitLane ? pitLaneSections(road, pitLane) : []),
  ];
  applySections(road, roadsides, applied);

  const verges = bySide((side) => vergeOn(road, side, roadsides[side], room[side], style));
  if (pitLane) addPitLane(road, verges[pitLane.side], pitLane);
  noteUnmetSections(road, verges, pitLane, sections, reporter);
  for (const side of SIDES) continueBanking(road, side, verges[side]);
  const joints = new Set(
    applied.flatMap(({ first, count }) => [first, first + count].map((i) => i % road.points.length)),
  );
  if (road.finish) joints.add(road.finish);
  return { ...verges, pitLane, joints };
}
