// Turns any set of segments into ones that meet only at their ends, as a constrained triangulation needs.
import { PlanGrid } from './plan-grid.ts';
import { type PlanBox, boxesOverlap } from './plan-index.ts';
import { mix, pairKey } from './scalar.ts';

export type Segment = [from: number, to: number];

/** Points lie on a grid this fine, which float32 holds exactly, so rounding cannot fold a triangle later. */
const STEPS_PER_METRE = 64;
/** A segment is bent to pass through any point nearer than this, which would otherwise make a sliver. */
const CAPTURE_METRES = 0.025;
const MOST_ROUNDS = 6;
const CELL_METRES = 8;

/** Points in plan view, numbered as they are added. Points in one grid cell are one point. */
export class PointSet {
  /** x and z of each point. */
  readonly coordinates: number[] = [];
  readonly #numbers = new Map<number, number>();

  add(x: number, z: number): number {
    const column = Math.round(x * STEPS_PER_METRE);
    const row = Math.round(z * STEPS_PER_METRE);
    const key = column * 2 ** 22 + row;
    let number = this.#numbers.get(key);
    if (number === undefined) {
      number = this.#numbers.size;
      this.#numbers.set(key, number);
      this.coordinates.push(column / STEPS_PER_METRE, row / STEPS_PER_METRE);
    }
    return number;
  }
}

/** A segment while it is being compared with the others. */
interface Edge {
  from: number;
  to: number;
  box: PlanBox;
  squaredLength: number;
  /** The points at which others cross or touch it. */
  cuts?: number[];
  isReplaced: boolean;
  /** The last edge that it was compared with. */
  met?: Edge;
}

/** The signed distance of point `p` from the edge's line, times the edge's length. */
function sideOf(xz: readonly number[], { from, to }: Edge, p: number): number {
  const x = xz[2 * from];
  const z = xz[2 * from + 1];
  return (xz[2 * to] - x) * (xz[2 * p + 1] - z) - (xz[2 * to + 1] - z) * (xz[2 * p] - x);
}

/** How far from `a` toward `b` point `p` is, times the distance between them. */
function distanceAlong(xz: readonly number[], a: number, b: number, p: number): number {
  return (
    (xz[2 * b] - xz[2 * a]) * (xz[2 * p] - xz[2 * a]) +
    (xz[2 * b + 1] - xz[2 * a + 1]) * (xz[2 * p + 1] - xz[2 * a + 1])
  );
}

function newEdge(xz: readonly number[], from: number, to: number): Edge {
  const box: PlanBox = [
    Math.min(xz[2 * from], xz[2 * to]) - CAPTURE_METRES,
    Math.min(xz[2 * from + 1], xz[2 * to + 1]) - CAPTURE_METRES,
    Math.max(xz[2 * from], xz[2 * to]) + CAPTURE_METRES,
    Math.max(xz[2 * from + 1], xz[2 * to + 1]) + CAPTURE_METRES,
  ];
  const squaredLength = distanceAlong(xz, from, to, to);
  return { from, to, box, squaredLength, cuts: undefined, isReplaced: false, met: undefined };
}

/** Cuts the edge at point `p` if it passes near, and says whether it did. */
function captures(xz: readonly number[], edge: Edge, p: number): boolean {
  if (p === edge.from || p === edge.to) return false;
  const side = sideOf(xz, edge, p);
  if (side * side > CAPTURE_METRES * CAPTURE_METRES * edge.squaredLength) return false;
  const advance = distanceAlong(xz, edge.from, edge.to, p);
  if (advance <= 0 || advance >= edge.squaredLength) return false;
  (edge.cuts ??= []).push(p);
  return true;
}

function cutWhereTheyMeet(points: PointSet, one: Edge, other: Edge): void {
  const xz = points.coordinates;
  const { from, to } = one;
  if (captures(xz, one, other.from) || captures(xz, one, other.to)) return;
  if (captures(xz, other, from) || captures(xz, other, to)) return;
  if (from === other.from || from === other.to || to === other.from || to === other.to) return;
  const fromSide = sideOf(xz, other, from);
  const toSide = sideOf(xz, other, to);
  if (fromSide * toSide >= 0 || sideOf(xz, one, other.from) * sideOf(xz, one, other.to) >= 0) return;
  const share = fromSide / (fromSide - toSide);
  const crossing = points.add(
    mix(xz[2 * from], xz[2 * to], share),
    mix(xz[2 * from + 1], xz[2 * to + 1], share),
  );
  (one.cuts ??= []).push(crossing);
  (other.cuts ??= []).push(crossing);
}

function compareWithCell(points: PointSet, edge: Edge, cell: readonly Edge[]): void {
  for (let i = 0; cell[i] !== edge; i++) {
    const other = cell[i];
    if (other.met === edge || other.isReplaced) continue;
    other.met = edge;
    if (boxesOverlap(edge.box, other.box)) cutWhereTheyMeet(points, edge, other);
  }
}

function addEdge(
  points: PointSet,
  edges: Map<number, Edge>,
  grid: PlanGrid<Edge>,
  from: number,
  to: number,
): void {
  if (from === to || edges.has(pairKey(from, to))) return;
  const edge = newEdge(points.coordinates, from, to);
  edges.set(pairKey(from, to), edge);
  const cells = grid.add(edge, edge.box);
  for (let i = 0; i < cells.length; i++) compareWithCell(points, edge, cells[i]);
}

/** How far the points reach from the first, along either axis. */
function extentOf(xz: readonly number[]): number {
  let extent = 0;
  for (let at = 2; at < xz.length; at++) extent = Math.max(extent, Math.abs(xz[at] - xz[at & 1]));
  return extent;
}

/** Cuts segments where they meet, adding the crossings to `points`. */
export function splitAtCrossings(points: PointSet, unsplit: readonly Segment[]): Segment[] {
  const xz = points.coordinates;
  const edges = new Map<number, Edge>();
  // Few segments over a wide area are long, and each would fill thousands of small cells.
  const grid = new PlanGrid<Edge>(Math.max(CELL_METRES, extentOf(xz) / Math.sqrt(unsplit.length) / 2));
  const add = (from: number, to: number) => addEdge(points, edges, grid, from, to);
  unsplit.forEach((segment) => add(segment[0], segment[1]));
  // Cutting bends a segment a little, so its pieces may be cut again.
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const cut = [...edges.values()].filter(({ cuts }) => cuts);
    if (cut.length === 0) break;
    for (const edge of cut) {
      edge.isReplaced = true;
      edges.delete(pairKey(edge.from, edge.to));
    }
    for (const { from, to, cuts = [] } of cut) {
      cuts.sort((p, q) => distanceAlong(xz, from, to, p) - distanceAlong(xz, from, to, q));
      [...cuts, to].forEach((stop, k) => add(cuts[k - 1] ?? from, stop));
    }
  }
  return [...edges.values()].map(({ from, to }) => [from, to]);
}
