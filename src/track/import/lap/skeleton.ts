// Wears the road away from its edges until only the middle lines of its loops are left. Dead ends, such as
// escape roads and the deck of a bridge, disappear altogether.
import type { Vec3 } from '../../../geometry/vector.ts';
import type { RoadGrid } from './road-grid.ts';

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
