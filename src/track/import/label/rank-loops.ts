// Which of a model's ribbons is its road, and how sure that is.
import { indexPoints } from '../../../geometry/point-index.ts';
import { column, resampledPath } from '../../../geometry/polyline.ts';
import { median } from '../../../geometry/series.ts';
import { type Vec3, addScaled, distance, dot, lerp, normalised, subtract } from '../../../geometry/vector.ts';
import { areaOf, cornersOfFaces, isDrivable } from '../../faces.ts';
import type { PartFace } from '../../scenery/pieces.ts';
import { LEAST_WIDTH, type Loop, STATION_METRES } from '../../stations.ts';
import { NARROWEST_WAY_METRES } from '../lap/trace-road.ts';
import { APPEARANCES, type Appearance, usualAppearanceOf } from './appearance.ts';
import { WIDEST_ROAD } from './land.ts';
import type { Ribbon } from './ribbons.ts';
import { type WideLoop, areSideBySide } from './separate-loops.ts';

export interface Candidate extends Ribbon, WideLoop {
  look: Appearance | undefined;
  /** The share of its length that is near its usual width. */
  evenness: number;
}

/** An even ribbon keeps this near its usual width, for this share of its length. */
const EVEN = { mostChange: 0.15, leastShare: 0.9 };
const JOINT_METRES = 0.01;
const MOST_COMPARED = 20;
const CLEARLY_WIDER = 1.25;
/** One sign alone does not tell a road from its verge. */
const LEAST_LEAD = 2;
/** A separate loop with less than this share of the road's area is a roundabout or a kart track. */
const LEAST_RIVAL_AREA = 0.3;

const isEven = ({ evenness }: Candidate) => evenness > EVEN.leastShare;

function candidateOf(ribbon: Ribbon): Candidate {
  const middles = ribbon.rungs.map(([from, to]) => [...lerp(from, to, 0.5), distance(from, to)]);
  const stations = resampledPath(ribbon.isClosed ? [...middles, middles[0]] : middles, STATION_METRES);
  const widths = column(stations, 3);
  const width = median(widths);
  const usual = widths.filter((metres) => Math.abs(metres - width) < EVEN.mostChange * width);
  return {
    ...ribbon,
    loop: stations.map(([x, y, z]): Vec3 => [x, y, z]),
    width,
    look: usualAppearanceOf(ribbon.faces),
    evenness: usual.length / widths.length,
  };
}

/** How many more signs speak for `a` being the road than for `b`. A name, or a far steadier width, counts twice. */
function leadOf(a: Candidate, b: Candidate, isFlanked: (each: Candidate) => boolean): number {
  const signsFor = (own: Candidate, other: Candidate) =>
    [
      isEven(own),
      own.evenness > 2 * other.evenness,
      own.width > CLEARLY_WIDER * other.width,
      own.width >= LEAST_WIDTH,
      isFlanked(own),
      own.look === 'paved',
      own.look === 'paved' ||
        (own.look && other.look && APPEARANCES.indexOf(own.look) < APPEARANCES.indexOf(other.look)),
    ].filter(Boolean).length;
  return signsFor(a, b) - signsFor(b, a);
}

/** Two lanes as one road, with any painted line between them. */
function joined(lane: Candidate, other: Candidate, ground: readonly PartFace[]): Candidate {
  const index = indexPoints(other.loop);
  const rungs = lane.rungs.map(([from, to]): [Vec3, Vec3] => {
    const [middle, across] = [lerp(from, to, 0.5), normalised(subtract(to, from))];
    const station = index.nearest(middle, lane.width + other.width);
    const metres = station === undefined ? 0 : dot(subtract(other.loop[station], middle), across);
    const edge = addScaled(middle, across, metres + (Math.sign(metres) * other.width) / 2);
    return metres === 0 ? [from, to] : metres > 0 ? [from, edge] : [edge, to];
  });
  const sides = [lane, other].map(({ faces }) => indexPoints(cornersOfFaces(faces)));
  const between = ground.filter(
    (face) =>
      isDrivable(face) &&
      sides.every((side) => face.corners.some((corner) => side.nearest(corner, JOINT_METRES) !== undefined)),
  );
  return candidateOf({ ...lane, rungs, faces: [...new Set([lane.faces, other.faces, between].flat())] });
}

interface Ranking {
  /** Those that may be the road, the likeliest first. */
  loops: Candidate[];
  /** The evidence settles it. */
  isSure: boolean;
  /** The middle of the only strip that is like a road, if that does not close. */
  openRoad?: Loop;
}

export function rankedLoops(given: readonly Ribbon[], ground: readonly PartFace[]): Ranking {
  const ribbons = given.map(candidateOf);
  const rings = ribbons.filter(({ isClosed }) => isClosed);
  const roadLike = ribbons.filter(
    ({ width, look }) => width >= NARROWEST_WAY_METRES && width <= WIDEST_ROAD.paved && look !== 'land',
  );
  const closed = roadLike.filter(({ isClosed }) => isClosed).slice(0, MOST_COMPARED);
  const flanked = closed.filter(
    (own) => rings.filter((other) => other !== own && areSideBySide(own, other)).length > 1,
  );
  const lead = (a: Candidate, b: Candidate) => leadOf(a, b, (each) => flanked.includes(each));
  const rulesOut = (road: Candidate, other: Candidate) =>
    areSideBySide(other, road)
      ? lead(road, other) >= LEAST_LEAD
      : areaOf(other.faces) < LEAST_RIVAL_AREA * areaOf(road.faces) && lead(road, other) >= 0;
  const loops = closed
    .filter((loop) => !closed.some((road) => rulesOut(road, loop)))
    .sort((a, b) => lead(b, a) || areaOf(b.faces) - areaOf(a.faces));
  if (loops.length === 0) {
    const open = roadLike.filter(isEven);
    return { loops, isSure: false, openRoad: open.length === 1 ? open[0].loop : undefined };
  }
  const [road, next] = loops;
  if (loops.length > 1) {
    const mayBeLanes =
      road.look === next.look && road.width + next.width <= WIDEST_ROAD.dark && areSideBySide(road, next);
    return { loops: mayBeLanes ? loops.toSpliced(2, 0, joined(road, next, ground)) : loops, isSure: false };
  }
  // A verge may well close where the road beside it is broken.
  const mayBeVerge = roadLike.some(
    (other) => !other.isClosed && isEven(other) && areSideBySide(road, other) && lead(other, road) > 0,
  );
  const isRoadShaped = isEven(road) && road.width >= LEAST_WIDTH;
  return { loops, isSure: !mayBeVerge && (isRoadShaped || road.look === 'paved') };
}
