import { addToGroup, maxBy } from '../../base/collections.ts';
import {
  CELL_UNITS,
  type Cell,
  ROOT_CELL,
  cellRound,
  cellsOverlap,
  childCell,
  reachAlong,
} from '../../engine/solid-query.ts';
import { type Solid, type Solids, solidsFormat } from '../../formats/viper/solids.ts';
import { planLength } from '../../geometry/vector.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

/** From a Viper's middle to its corner. */
const CAR_REACH_METRES = 2.4;

/** A solid that reaches no further than this into a cell does not stand in it. */
const ROUNDING_METRES = 0.1;

/** Cells are a tenth of a metre wide by then. */
const DEEPEST_CELL = 32;

function linkFault({ solids, index, nodes }: Solids): { message: string; field: string } | undefined {
  const count = nodes.first.length;
  if (count === 0) return { message: 'The quadtree has no root.', field: 'nodes' };
  const reached = new Set([0]);
  for (const node of reached) {
    const field = `nodes[${node}]`;
    const first = nodes.first[node];
    const end = nodes.end[node];
    const children = nodes.children[node];
    if (first < end && end > index.length)
      return { message: `Its list ends at entry ${end} of ${index.length}.`, field };
    for (let i = first; i < end; i++) {
      if (index[i] >= solids.length)
        return { message: `It lists solid ${index[i]} of ${solids.length}.`, field };
    }
    if (children === 0) continue;
    if (children + 4 > count)
      return { message: `Its children start at node ${children} of ${count}.`, field };
    for (let child = children; child < children + 4; child++) {
      if (reached.has(child)) return { message: `Another link leads to node ${child}.`, field };
      reached.add(child);
    }
  }
  return undefined;
}

/** Whether a cell comes within `margin` of a solid's box in plan view: a separating-axis test. */
function isCellNearSolid({ lowX, highX, lowZ, highZ }: Cell, solid: Solid, margin: number): boolean {
  const toCellX = (lowX + highX) / 2 / CELL_UNITS - solid.centre[0];
  const toCellZ = (lowZ + highZ) / 2 / CELL_UNITS - solid.centre[2];
  return [[1, 0], [0, 1], ...solid.axes.map(([x, , z]) => [-z, x])].every(([x, z]) => {
    const cellReach = (Math.abs(x) * (highX - lowX) + Math.abs(z) * (highZ - lowZ)) / 2 / CELL_UNITS;
    const reach = cellReach + reachAlong(solid, x, z) + margin * planLength(x, z);
    return Math.abs(x * toCellX + z * toCellZ) <= reach;
  });
}

/** A leaf in which a solid is listed some number of times other than once. */
interface WrongListing {
  cell: Cell;
  times: number;
}

/** By solid: the leaves within a car's reach of it that do not find it exactly once. */
function wrongListingsOf({ solids, index, nodes }: Solids): Map<number, WrongListing[]> {
  const found = new Map<number, WrongListing[]>();
  const surroundings = solids.map((solid) => cellRound(solid, CAR_REACH_METRES));
  const timesOnPath = new Uint32Array(solids.length);
  function visit(node: number, cell: Cell, candidates: readonly number[], depth: number): void {
    const nearby = candidates.filter((solid) => cellsOverlap(surroundings[solid], cell));
    if (nearby.length === 0) return;
    for (let i = nodes.first[node]; i < nodes.end[node]; i++) timesOnPath[index[i]]++;
    if (nodes.children[node] !== 0 && depth < DEEPEST_CELL) {
      for (let child = 0; child < 4; child++)
        visit(nodes.children[node] + child, childCell(cell, child), nearby, depth + 1);
    } else {
      for (const solid of nearby) {
        const times = timesOnPath[solid];
        if (times !== 1 && isCellNearSolid(cell, solids[solid], CAR_REACH_METRES))
          addToGroup(found, solid, { cell, times });
      }
    }
    for (let i = nodes.first[node]; i < nodes.end[node]; i++) timesOnPath[index[i]]--;
  }
  visit(0, ROOT_CELL, [...solids.keys()], 0);
  return found;
}

const rebuild = { remedy: 'Rebuild the quadtree from the solids.', fix: 'safe' } as const;

export const solidQuadtree = family(
  every(solidsFormat),
  {
    'solid/bad-link': {
      severity: 'error',
      when: 'The quadtree names a node, an index entry or a solid that does not exist, or runs in a circle.',
      effect: 'The game crashes or hangs when a car gets there.',
      evidence: 'engine',
      ...rebuild,
      blocks: true,
    },
    'solid/hidden': {
      severity: 'error',
      when: 'A solid is not listed in a cell of the quadtree that it stands in.',
      effect: 'Cars drive through it there.',
      evidence: 'engine',
      ...rebuild,
    },
    'solid/found-late': {
      severity: 'error',
      when: `A solid is not listed in a cell that comes within ${CAR_REACH_METRES} m of it.`,
      effect:
        "The game looks only at the cell of a car's middle, so the car sinks in before it is stopped, or gets through.",
      evidence: 'derived',
      ...rebuild,
    },
    'solid/listed-twice': {
      severity: 'error',
      when: 'A solid is listed more than once on one path of the quadtree.',
      effect: 'It pushes cars back twice as hard.',
      evidence: 'derived',
      ...rebuild,
    },
  },
  ({ content }, report) => {
    const fault = linkFault(content);
    if (fault) return report('solid/bad-link', fault.message, { field: fault.field });
    for (const [index, leaves] of [...wrongListingsOf(content)].sort(([a], [b]) => a - b)) {
      const solid = content.solids[index];
      const at = { field: `solids[${index}]`, position: solid.centre };
      const most = maxBy(leaves, ({ times }) => times).times;
      if (most > 1) report('solid/listed-twice', `This ${solid.kind} is listed ${most} times.`, at);
      const without = leaves.filter(({ times }) => times === 0);
      if (without.some(({ cell }) => isCellNearSolid(cell, solid, -ROUNDING_METRES))) {
        report('solid/hidden', `This ${solid.kind} is missing from a cell that it stands in.`, at);
      } else if (without.length > 0) {
        report('solid/found-late', `This ${solid.kind} is missing from a cell beside it.`, at);
      }
    }
  },
);
