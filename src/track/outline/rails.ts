// A rail is an offset curve of the road: the edge of the road itself, or of a strip beside it.
import { shareAlong } from '../../geometry/polyline.ts';
import { type Vec3, lerp } from '../../geometry/vector.ts';
import { isPlainReturn } from './return-roadside.ts';
import { type Roadway, SIDES, type Side, bySide, pastEdge } from './roadway.ts';
import type { CrossSection, Verge } from './verges.ts';

/** A place for each point of the road. */
export type Rail = Vec3[];

/** The road's edge, and then the far edge of each strip. They leave out the strips' rises. */
export type Rails = Record<Side, Rail[]>;

/** A kerb's outer edge stands this much higher for each metre of its width. */
const KERB_SLOPE = 0.03;
/** How many points a fold on the inside of one corner may span. */
const LONGEST_FOLD = 40;
const LONGEST_SPAN_METRES = { usual: 28, sparing: 70 };
/** How far a straight span may stray from each rail in plan view, and from the road's edges in height. */
const TOLERANCE_METRES = { edge: 0.06, kerb: 0.15, others: 0.8, height: 0.015 };

function crossingOf(a: Vec3, b: Vec3, c: Vec3, d: Vec3): Vec3 | undefined {
  const side = (from: Vec3, to: Vec3, point: Vec3) =>
    (to[0] - from[0]) * (point[2] - from[2]) - (to[2] - from[2]) * (point[0] - from[0]);
  if (side(a, b, c) * side(a, b, d) >= 0 || side(c, d, a) * side(c, d, b) >= 0) return undefined;
  const crossing = lerp(a, b, side(c, d, a) / (side(c, d, a) - side(c, d, b)));
  return [crossing[0], (crossing[1] + c[1]) / 2, crossing[2]];
}

function knotRound(rail: Rail, middle: number) {
  const at = (i: number) => rail[(i + rail.length) % rail.length];
  for (let span = 2; span < LONGEST_FOLD; span++) {
    for (let from = middle - span + 1; from < middle; from++) {
      const knot = crossingOf(at(from), at(from + 1), at(from + span), at(from + span + 1));
      if (knot) return { knot, from, span };
    }
  }
  return undefined;
}

/** Inside a corner tighter than its offset, a rail runs backwards and loops. This pulls each loop into its knot. */
function untangle(rail: Rail, { points }: Roadway): Rail {
  for (let i = 0; i < points.length; i++) {
    const { forward } = points[i];
    const next = rail[(i + 1) % rail.length];
    const advance = (next[0] - rail[i][0]) * forward[0] + (next[2] - rail[i][2]) * forward[2];
    const fold = advance < 0 ? knotRound(rail, i) : undefined;
    for (let k = 1; fold && k <= fold.span; k++)
      rail[(fold.from + k + rail.length) % rail.length] = fold.knot;
  }
  return rail;
}

function railsOn(side: Side, road: Roadway, { strips }: Verge): Rail[] {
  const kerb = strips[0].reach;
  const railAt = (offsets: readonly number[]) => {
    const rail = road.points.map((point, i) => {
      const place = pastEdge(point, side, offsets[i]);
      if (offsets[i] > 0) place[1] += kerb[i] * (KERB_SLOPE + side * point.crossSlope);
      return place;
    });
    return untangle(rail, road);
  };
  const rails = [railAt(kerb.map(() => 0))];
  strips.forEach(({ reach }, k) => {
    const isEmpty = reach.every((metres, i) => metres === (strips[k - 1]?.reach[i] ?? 0));
    rails.push(isEmpty ? rails[k] : railAt(reach));
  });
  return rails;
}

export const layRails = (road: Roadway, verges: CrossSection): Rails =>
  bySide((side) => railsOn(side, road, verges[side]));

/** How far a span may stray from a rail, in plan view and in height. */
interface Guide {
  rail: Rail;
  plan: number;
  height: number;
}

function follows({ rail, plan, height }: Guide, from: number, to: number): boolean {
  const a = rail[from];
  const b = rail[to % rail.length];
  for (let i = from + 1; i < to; i++) {
    const share = shareAlong(rail[i], a, b);
    const east = a[0] + (b[0] - a[0]) * share - rail[i][0];
    const north = a[2] + (b[2] - a[2]) * share - rail[i][2];
    if (east * east + north * north > plan * plan) return false;
    if (Math.abs(a[1] + (b[1] - a[1]) * share - rail[i][1]) > height) return false;
  }
  return true;
}

function guidesFor(rails: Rails, planTolerance: number, heightTolerance: number): Guide[] {
  const { edge, kerb, others, height } = TOLERANCE_METRES;
  return SIDES.flatMap((side) =>
    rails[side].flatMap((rail, k) =>
      rail === rails[side][k - 1]
        ? []
        : {
            rail,
            plan: planTolerance * ([edge, kerb][k] ?? others),
            height: k === 0 ? heightTolerance * height : Infinity,
          },
    ),
  );
}

/**
 * The points of the road at which the ground has a row of vertices: close in corners, far apart on
 * straights. `tolerance` multiplies how far the spans between them may stray. `isSparing` makes
 * straights and a stage's return road coarser still.
 */
export function chooseStations(
  road: Roadway,
  rails: Rails,
  joints: Set<number>,
  tolerance: number,
  isSparing: boolean,
): number[] {
  const { points, spacing } = road;
  const longest = LONGEST_SPAN_METRES[isSparing ? 'sparing' : 'usual'];
  const usual = guidesFor(rails, tolerance, tolerance);
  const loose = isSparing ? guidesFor(rails, 2 * tolerance, tolerance) : usual;
  const canSpan = (from: number, to: number) =>
    (to - from) * spacing <= longest &&
    !joints.has(to - 1) &&
    (isPlainReturn(road, from) ? loose : usual).every((guide) => follows(guide, from, to));

  const stations: number[] = [];
  for (let from = 0, to = 1; from < points.length; from = to++) {
    stations.push(from);
    while (to < points.length && canSpan(from, to + 1)) to++;
  }
  return stations;
}
