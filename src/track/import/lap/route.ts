// Picks the lap from a network of roads: the loop with the most road that goes straight on at junctions.
// So a pit lane loses for being narrow, a short cut for being short, and a figure of eight is driven whole.
import { groupBy } from '../../../base/collections.ts';
import { DisjointSets } from '../../../geometry/disjoint-sets.ts';
import { clamp } from '../../../geometry/scalar.ts';
import { largest, total } from '../../../geometry/series.ts';
import { type Vec3, distance, dot, normalised, scale, subtract } from '../../../geometry/vector.ts';
import type { Branch, SkeletonPoint } from './skeleton.ts';

/** Bounds the search in a town's worth of streets. The likeliest turns are tried first. */
const MOST_STEPS = 100_000;
const MOST_LEGS = 1000;
const FIRST_LEGS_TRIED = 20;
/** A large paved area scores no more than a wide road. */
const WIDEST_CLEARANCE = 10;
/** The skeleton is a staircase of cells, so only every so many points are used. */
const STRIDE = 4;

/** A branch, driven one way, without the curved ends that lie inside junctions. */
interface Leg {
  branch: number;
  from: number;
  to: number;
  points: Vec3[];
  entry: Vec3;
  exit: Vec3;
  area: number;
}

function subsampled(points: readonly SkeletonPoint[]): SkeletonPoint[] {
  return points.filter((_, index) => index % STRIDE === 0 || index === points.length - 1);
}

function sumAlong(points: readonly SkeletonPoint[], perMetre: (point: SkeletonPoint) => number): number {
  return total(
    points.slice(1).map((point, at) => distance(points[at].position, point.position) * perMetre(point)),
  );
}

const lengthOf = ({ points }: Branch) => sumAlong(points, () => 1);

/** Two roads that cross leave two forks, joined by a branch no longer than this. */
const junctionLength = ({ points }: Branch) =>
  1.3 * (points[0].clearance + points[points.length - 1].clearance);

/** Which way a branch leaves its junction, and how many of its points lie inside that. */
function leaving(points: readonly SkeletonPoint[]): { skipped: number; direction: Vec3 } {
  const [{ position, clearance }] = points;
  const indexAt = (metres: number, most: number) => {
    const index = points.findIndex((point) => distance(point.position, position) >= metres);
    return Math.min(index < 0 ? Infinity : index, Math.floor(most * (points.length - 1)));
  };
  const [near, far] = [indexAt(1.2 * clearance, 1 / 3), indexAt(3 * clearance, 1)];
  return { skipped: near, direction: normalised(subtract(points[far].position, points[near].position)) };
}

function legOf(branch: number, from: number, to: number, points: readonly SkeletonPoint[]): Leg {
  const [start, end] = [leaving(points), leaving(points.toReversed())];
  return {
    branch,
    from,
    to,
    points: points.slice(start.skipped, points.length - end.skipped).map(({ position }) => position),
    entry: start.direction,
    exit: scale(end.direction, -1),
    area: sumAlong(points, ({ clearance }) => Math.min(clearance, WIDEST_CLEARANCE)),
  };
}

/** Joins the forks of each junction. Forks that merely follow one another along a road stay apart. */
function junctionsOf(branches: readonly Branch[]): DisjointSets {
  const junctions = new DisjointSets(largest(branches.flatMap(({ from, to }) => [from, to])) + 1);
  const spans = new Map<number, number>();
  for (const branch of branches.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    const [from, to] = [junctions.rootOf(branch.from), junctions.rootOf(branch.to)];
    const span = (spans.get(from) ?? 0) + lengthOf(branch) + (spans.get(to) ?? 0);
    if (from === to || span > junctionLength(branch)) continue;
    junctions.join(from, to);
    spans.set(junctions.rootOf(from), span);
  }
  return junctions;
}

function legsOf(skeleton: readonly Branch[]): Leg[] {
  if (skeleton.length === 0) return [];
  const branches = skeleton.map((branch) => ({ ...branch, points: subsampled(branch.points) }));
  const junctions = junctionsOf(branches);
  const isInsideJunction = (branch: Branch) =>
    junctions.rootOf(branch.from) === junctions.rootOf(branch.to) &&
    lengthOf(branch) <= 2 * junctionLength(branch);
  return branches
    .filter((branch) => !isInsideJunction(branch))
    .flatMap(({ from, to, points }, branch) => {
      const [start, end] = [junctions.rootOf(from), junctions.rootOf(to)];
      return [legOf(branch, start, end, points), legOf(branch, end, start, points.toReversed())];
    });
}

/** 1 for going straight on, 0.3 for a right angle, and next to nothing for doubling back. */
const likelihood = (from: Leg, to: Leg) => clamp(0.3 + dot(from.exit, to.entry), 0.05, 1);

/** The middle of the lap in plan view, roughly, and whether there were other ways to go. */
export function chooseRoute(skeleton: readonly Branch[]): { points: Vec3[]; hadChoice: boolean } | undefined {
  const legs = legsOf(skeleton);
  const legsFrom = groupBy(legs, ({ from }) => from);
  const used = new Set<number>();
  const trail: Leg[] = [];
  let best = { score: 0, trail: [] as Leg[] };
  let stepsLeft = 0;

  const extend = (leg: Leg, area: number, chance: number) => {
    if (stepsLeft-- <= 0 || trail.length > MOST_LEGS) return;
    trail.push(leg);
    used.add(leg.branch);
    const score = leg.to === trail[0].from ? area * chance * likelihood(leg, trail[0]) : 0;
    if (score > best.score) best = { score, trail: [...trail] };
    const onward = (legsFrom.get(leg.to) ?? []).filter(({ branch }) => !used.has(branch));
    for (const next of onward.sort((a, b) => likelihood(leg, b) - likelihood(leg, a))) {
      extend(next, area + next.area, chance * likelihood(leg, next));
    }
    used.delete(leg.branch);
    trail.pop();
  };
  const firstLegs = legs.toSorted((a, b) => b.area - a.area).slice(0, FIRST_LEGS_TRIED);
  for (const leg of firstLegs) {
    stepsLeft = MOST_STEPS / firstLegs.length;
    extend(leg, leg.area, 1);
  }
  if (best.trail.length === 0) return undefined;
  return {
    points: best.trail.flatMap(({ points }) => points),
    hadChoice: legs.length > 2 * best.trail.length,
  };
}
