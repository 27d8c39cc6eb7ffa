import { type Cell, ROOT_CELL, childCell, halfExtentsOf } from '../../engine/solid-query.ts';
import { type Solid, type Solids, solidsFormat } from '../../formats/viper/solids.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

/** From a Viper's middle to its corner. */
const CAR_REACH_METRES = 2.4;

/** Cells are a tenth of a metre wide by then. */
const DEEPEST_CELL = 32;

function linkFault({ solids, index, nodes }: Solids): { message: string; field: string } | undefined {
  const count = nodes.first.length;
  if (count === 0) return { message: 'The quadtree has no root.', field: 'nodes' };
  const reached = new Set([0]);
  for (const node of reached) {
    const field = `nodes[${node}]`;
    const [first, end, children] = [nodes.first[node], nodes.end[node], nodes.children[node]];
    if (first < end && end > index.length)
      return { message: `Its list ends at entry ${end} of ${index.length}.`, field };
    const stray = index.subarray(first, end).find((solid) => solid >= solids.length);
    if (stray !== undefined) return { message: `It lists solid ${stray} of ${solids.length}.`, field };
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

/** Tells whether a cell comes within `margin` of a solid's box in plan view, by looking for a separating axis. */
function reachOf(solid: Solid, margin: number): (cell: Cell) => boolean {
  const extents = halfExtentsOf(solid);
  const planAxes = [[1, 0], [0, 1], ...solid.axes.map(([x, , z]) => [-z, x])];
  const spans = planAxes.map(([x, z]) => ({
    x,
    z,
    middle: x * solid.centre[0] + z * solid.centre[2],
    half: solid.axes.reduce((sum, axis, i) => sum + extents[i] * Math.abs(x * axis[0] + z * axis[2]), 0),
    margin: margin * Math.sqrt(x * x + z * z),
  }));
  return ({ lowX, highX, lowZ, highZ }) =>
    spans.every(({ x, z, middle, half, margin }) => {
      const cellMiddle = (x * (lowX + highX) + z * (lowZ + highZ)) / 20;
      const cellHalf = (Math.abs(x) * (highX - lowX) + Math.abs(z) * (highZ - lowZ)) / 20;
      return Math.abs(cellMiddle - middle) <= cellHalf + half + margin;
    });
}

/** The fewest and the most times that a solid is listed on the paths to the cells that `reaches` accepts. */
function timesListed({ index, nodes }: Solids, solid: number, reaches: (cell: Cell) => boolean) {
  const times = { least: Infinity, most: 0 };
  const visit = (node: number, cell: Cell, above: number, depth: number) => {
    if (!reaches(cell)) return;
    let count = above;
    for (let i = nodes.first[node]; i < nodes.end[node]; i++) if (index[i] === solid) count++;
    if (nodes.children[node] === 0 || depth === DEEPEST_CELL) {
      times.least = Math.min(times.least, count);
      times.most = Math.max(times.most, count);
    } else {
      for (let child = 0; child < 4; child++)
        visit(nodes.children[node] + child, childCell(cell, child), count, depth + 1);
    }
  };
  visit(0, ROOT_CELL, 0, 0);
  return times;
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
    content.solids.forEach((solid, index) => {
      const at = { field: `solids[${index}]`, position: solid.centre };
      const { least, most } = timesListed(content, index, reachOf(solid, CAR_REACH_METRES));
      if (most > 1) report('solid/listed-twice', `This ${solid.kind} is listed ${most} times.`, at);
      if (least > 0) return;
      if (timesListed(content, index, reachOf(solid, -0.1)).least === 0) {
        report('solid/hidden', `This ${solid.kind} is missing from a cell that it stands in.`, at);
      } else report('solid/found-late', `This ${solid.kind} is missing from a cell beside it.`, at);
    });
  },
);
