import { PaddockError } from '../../base/error.ts';
import { gameLimits } from '../../engine/limits.ts';
import {
  type Cell,
  ROOT_CELL,
  cellRound,
  cellsOverlap,
  childCell,
  halfExtentsOf,
} from '../../engine/solid-query.ts';
import { type Solid, type Solids, quadtreeColumns } from '../../formats/viper/solids.ts';

/** The game looks a body up by its origin alone, so a solid is listed this far round: twice a car's reach. */
const PADDING_METRES = 5;
const SOLIDS_IN_A_LEAF = 6;
/** In tenths of a metre. Larger cells are tried when the index would overflow its 16 bits. */
const SMALLEST_CELLS = [320, 640, 1280, 5120, Infinity];
const MOST_NODES = 0xffff;

function footprintOf(solid: Solid): Cell {
  const swing = solid.wobbleId >= 0 ? Math.max(...halfExtentsOf(solid)) : 0;
  return cellRound(solid, PADDING_METRES + swing);
}

/** Only leaves list solids, so none is met twice on the way down. */
function divided(
  footprints: readonly Cell[],
  smallestCell: number,
): Pick<Solids, 'index' | 'nodes'> | undefined {
  const cells = [
    { cell: ROOT_CELL, solids: footprints.map((_, solid) => solid), first: 0, end: 0, children: 0 },
  ];
  const index: number[] = [];
  for (const node of cells) {
    const { cell, solids } = node;
    if (solids.length <= SOLIDS_IN_A_LEAF || cell.highX - cell.lowX <= smallestCell) {
      node.first = index.length;
      for (const solid of solids) index.push(solid);
      node.end = index.length;
    } else {
      node.children = cells.length;
      for (const part of [0, 1, 2, 3].map((child) => childCell(cell, child))) {
        const inside = solids.filter((solid) => cellsOverlap(footprints[solid], part));
        cells.push({ cell: part, solids: inside, first: 0, end: 0, children: 0 });
      }
    }
    if (index.length > gameLimits.solidIndexEntries || cells.length > MOST_NODES) return undefined;
  }

  const column = (field: 'first' | 'end' | 'children') => Uint16Array.from(cells, (node) => node[field]);
  const nodes = {
    ...quadtreeColumns.create(cells.length),
    first: column('first'),
    end: column('end'),
    children: column('children'),
  };
  return { index: Uint16Array.from(index), nodes };
}

/** Solids with a quadtree that shows each to every body that could touch it. */
export function withQuadtree(solids: Solid[]): Solids {
  const footprints = solids.map(footprintOf);
  for (const smallestCell of SMALLEST_CELLS) {
    const tree = divided(footprints, smallestCell);
    if (tree) return { pointers: [0, 0, 0], solids, ...tree, trailing: new Uint8Array() };
  }
  throw new PaddockError(
    `There are ${solids.length} solids, and the game can list ${gameLimits.solidIndexEntries}.`,
    { code: 'track/too-many-solids', remedy: 'Use fewer, longer walls.' },
  );
}
