// Which of a model's ribbons is its road, and how sure that is.
import { column, resampledPath } from '../../../geometry/polyline.ts';
import { median } from '../../../geometry/series.ts';
import { type Vec3, distance, lerp } from '../../../geometry/vector.ts';
import { areaOf } from '../../faces.ts';
import { LEAST_WIDTH, STATION_METRES } from '../../stations.ts';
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

/** The loops that may be the road, the likeliest first, and whether the evidence settles it. */
export function rankedLoops(given: readonly Ribbon[]): { loops: Candidate[]; isSure: boolean } {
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
  if (loops.length !== 1) return { loops, isSure: false };
  const [road] = loops;
  // A verge may well close where the road beside it is broken.
  const mayBeVerge = roadLike.some(
    (other) => !other.isClosed && isEven(other) && areSideBySide(road, other) && lead(other, road) > 0,
  );
  const isRoadShaped = isEven(road) && road.width >= LEAST_WIDTH;
  return { loops, isSure: !mayBeVerge && (isRoadShaped || road.look === 'paved') };
}
