// The road as a bitmap, thinned to its skeleton: the middle lines of its loops. Dead ends disappear.
import { sumBy } from '../../../base/collections.ts';
import { DisjointSets } from '../../../geometry/disjoint-sets.ts';
import { type PlanBox, planBoxOf } from '../../../geometry/plan-index.ts';
import type { Vec3 } from '../../../geometry/vector.ts';

const MOST_CELLS = 6_000_000;
const BORDER_CELLS = 2;
const STRAIGHT_STEP = 3;
const DIAGONAL_STEP = 4;

/** The road seen from above, as a picture with an empty border. A cell is 1 where it holds any road. */
export class RoadGrid {
  readonly cellMetres: number;
  readonly width: number;
  readonly cells: Uint8Array;
  private readonly west: number;
  private readonly south: number;

  constructor([west, south, east, north]: PlanBox, finestMetres: number) {
    const [across, along] = [east - west, north - south];
    const finest = Math.min(finestMetres, Math.max(across, along) / 200);
    this.cellMetres = Math.max(finest, Math.sqrt((across * along) / MOST_CELLS));
    this.west = west - BORDER_CELLS * this.cellMetres;
    this.south = south - BORDER_CELLS * this.cellMetres;
    const cellsFor = (metres: number) => Math.ceil(metres / this.cellMetres) + 2 * BORDER_CELLS + 1;
    this.width = cellsFor(across);
    this.cells = new Uint8Array(this.width * cellsFor(along));
  }

  middleOf(cell: number): Vec3 {
    const [column, row] = [cell % this.width, Math.floor(cell / this.width)];
    return [this.west + (column + 0.5) * this.cellMetres, 0, this.south + (row + 0.5) * this.cellMetres];
  }

  cellAt([x, , z]: Vec3): number {
    return this.rowOf(z) * this.width + this.columnOf(x);
  }

  private rowOf(z: number): number {
    return Math.floor((z - this.south) / this.cellMetres);
  }

  private columnOf(x: number): number {
    return Math.floor((x - this.west) / this.cellMetres);
  }

  /** Sets every cell that a convex polygon touches, which also closes cracks narrower than a cell. */
  paint(polygon: readonly Vec3[], value: 0 | 1): void {
    const { cellMetres, width, cells } = this;
    const [, least, , most] = planBoxOf(polygon);
    const lastRow = Math.min(this.rowOf(most), cells.length / width - 1);
    for (let row = Math.max(0, this.rowOf(least)); row <= lastRow; row++) {
      const [west, east] = spanBetween(polygon, this.south + row * cellMetres, cellMetres);
      const [first, end] = [Math.max(0, this.columnOf(west)), Math.min(width, this.columnOf(east) + 1)];
      if (first < end) cells.fill(value, row * width + first, row * width + end);
    }
  }

  /** Paves over enclosed gaps of at most this area: missing faces, drains, painted marks. */
  fillHoles(squareMetres: number): void {
    const { cells, width } = this;
    // Runs of empty cells. They carry on from row to row, since the border is empty.
    const runs: [first: number, end: number][] = [];
    for (let first = 0; first >= 0;) {
      const end = cells.indexOf(1, first);
      runs.push([first, end < 0 ? cells.length : end]);
      first = end < 0 ? -1 : cells.indexOf(0, end);
    }
    const gaps = new DisjointSets(runs.length);
    let below = 0;
    runs.forEach(([first, end], at) => {
      while (runs[below][1] <= first - width) below++;
      for (let other = below; other < at && runs[other][0] < end - width; other++) gaps.join(at, other);
    });
    for (const gap of gaps.groups()) {
      const area = sumBy(gap, (at) => runs[at][1] - runs[at][0]) * this.cellMetres ** 2;
      if (area <= squareMetres && !gap.includes(0)) for (const at of gap) cells.fill(1, ...runs[at]);
    }
  }

  /** How far each cell is from the edge of the road, in steps that `metresOf` converts. */
  clearances(): Uint16Array {
    const { cells, width } = this;
    const steps = new Uint16Array(cells.length);
    const fromSide = (cell: number, side: number) =>
      Math.min(
        steps[cell + side] + STRAIGHT_STEP,
        steps[cell + side * width] + STRAIGHT_STEP,
        steps[cell + side * width - 1] + DIAGONAL_STEP,
        steps[cell + side * width + 1] + DIAGONAL_STEP,
      );
    for (let cell = 0; cell < cells.length; cell++) if (cells[cell]) steps[cell] = fromSide(cell, -1);
    for (let cell = cells.length - 1; cell >= 0; cell--) {
      if (cells[cell]) steps[cell] = Math.min(steps[cell], fromSide(cell, 1));
    }
    return steps;
  }

  metresOf(steps: number): number {
    return (steps * this.cellMetres) / STRAIGHT_STEP;
  }
}

/** The least and greatest x of a convex polygon, in the band that runs north from `south`. */
function spanBetween(polygon: readonly Vec3[], south: number, depth: number): [number, number] {
  let [west, east] = [Infinity, -Infinity];
  polygon.forEach((from, index) => {
    const to = polygon[(index + 1) % polygon.length];
    const low = Math.max(south, Math.min(from[2], to[2]));
    const high = Math.min(south + depth, Math.max(from[2], to[2]));
    if (low > high) return;
    const slope = (to[0] - from[0]) / (to[2] - from[2]);
    const isLevel = !Number.isFinite(slope);
    const first = isLevel ? from[0] : from[0] + slope * (low - from[2]);
    const second = isLevel ? to[0] : from[0] + slope * (high - from[2]);
    west = Math.min(west, first, second);
    east = Math.max(east, first, second);
  });
  return [west, east];
}

export interface SkeletonPoint {
  position: Vec3;
  /** Metres to the nearest edge of the road. */
  clearance: number;
}

/** A line of the skeleton, between two junctions that are numbered from 0. */
export interface Branch {
  from: number;
  to: number;
  points: SkeletonPoint[];
}

/** Whether clearing a cell leaves every loop whole and opens no hole (Yokoi's connectivity number is 1). */
function isRemovable(cells: Uint8Array, cell: number, ring: readonly number[]): boolean {
  let arms = 0;
  for (let i = 0; i < 8; i += 2) {
    arms += cells[cell + ring[i]] * (1 - cells[cell + ring[i + 1]] * cells[cell + ring[(i + 2) % 8]]);
  }
  return arms === 1;
}

function thin({ cells, width }: RoadGrid, clearances: Uint16Array): void {
  const ring = [1, width + 1, width, width - 1, -1, -width - 1, -width, -width + 1];
  const levels: (number[] | undefined)[] = [];
  for (let cell = 0; cell < cells.length; cell++)
    if (cells[cell]) (levels[clearances[cell]] ??= []).push(cell);
  levels.forEach((queue = [], level) => {
    for (const cell of queue) {
      if (!cells[cell] || !isRemovable(cells, cell, ring)) continue;
      cells[cell] = 0;
      for (const step of ring)
        if (cells[cell + step] && clearances[cell + step] <= level) queue.push(cell + step);
    }
  });
}

/**
 * The branches of the road in `grid`, which is used up, leaving out strips narrower than `narrowestMetres`.
 * A plain loop is one branch that meets itself.
 */
export function skeletonOf(grid: RoadGrid, clearances: Uint16Array, narrowestMetres: number): Branch[] {
  for (let cell = 0; cell < clearances.length; cell++) {
    if (2 * grid.metresOf(clearances[cell]) < narrowestMetres) grid.cells[cell] = 0;
  }
  thin(grid, clearances);
  const { cells, width } = grid;
  const neighboursOf = (cell: number) =>
    [cell + 1, cell + width, cell - 1, cell - width].filter((near) => cells[near]);
  const left: number[] = [];
  for (let cell = cells.indexOf(1); cell >= 0; cell = cells.indexOf(1, cell + 1)) left.push(cell);

  const junctions = new Map<number, number>();
  for (const cell of left) if (neighboursOf(cell).length !== 2) junctions.set(cell, junctions.size);
  const walked = new Set<number>();
  const branches: Branch[] = [];

  const walkFrom = (start: number, from: number) => {
    for (const first of neighboursOf(start)) {
      if (walked.has(first) || (junctions.has(first) && first < start)) continue;
      const path = [start, first];
      let to: number | undefined;
      while ((to = junctions.get(path[path.length - 1])) === undefined) {
        const [before, cell] = path.slice(-2);
        walked.add(cell);
        path.push(...neighboursOf(cell).filter((near) => near !== before));
      }
      const points = path.map((cell) => ({
        position: grid.middleOf(cell),
        clearance: grid.metresOf(clearances[cell]),
      }));
      branches.push({ from, to, points });
    }
  };
  for (const [cell, junction] of junctions) walkFrom(cell, junction);
  for (const cell of left) {
    if (walked.has(cell) || junctions.has(cell)) continue;
    junctions.set(cell, junctions.size);
    walkFrom(cell, junctions.size - 1);
  }
  return branches;
}
