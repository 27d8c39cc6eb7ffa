// Which solids a car can drive up to: a flood fill over the ground, from the centre line.
import { planeHeight, triangleAt } from '../engine/ground-query.ts';
import type { Ground } from '../formats/viper/ground.ts';
import { boundsOf } from '../geometry/vector.ts';
import { STEEP } from './drawn.ts';
import type { Track } from './track.ts';

/** About a car's width. A large track gets coarser cells, so that the work is bounded. */
const FINEST_CELL_METRES = 2;
const MOST_CELLS_ACROSS = 500;
const BODY_HEIGHT_METRES = 0.6;

export function reachableSolids({ centre, solids, findSolids }: Track, ground: Ground): Set<number> {
  const { min, max } = boundsOf([ground.triangles.vertices]);
  const metres = Math.max(FINEST_CELL_METRES, Math.max(max[0] - min[0], max[2] - min[2]) / MOST_CELLS_ACROSS);
  const isSeen = new Uint8Array((MOST_CELLS_ACROSS + 1) ** 2);
  const queue: [number, number][] = [];
  const visit = (column: number, row: number) => {
    const cell = row * (MOST_CELLS_ACROSS + 1) + column;
    if (column < 0 || column > MOST_CELLS_ACROSS || isSeen[cell] !== 0) return;
    isSeen[cell] = 1;
    queue.push([column, row]);
  };
  for (const { x, z } of centre?.nodes ?? [])
    visit(Math.round((x - min[0]) / metres), Math.round((z - min[2]) / metres));

  const reached = new Set<number>();
  for (const [column, row] of queue) {
    const [x, z] = [min[0] + column * metres, min[2] + row * metres];
    const triangle = triangleAt(ground, x, z);
    if (triangle < 0 || ground.triangles.normals[3 * triangle + 1] < STEEP) continue;
    // With half a cell of reach, no wall fits between two neighbours.
    const met = findSolids(x, planeHeight(ground, triangle, x, z) + BODY_HEIGHT_METRES, z, metres / 2);
    for (const solid of met) reached.add(solid);
    if (met.some((solid) => solids?.solids[solid].wobbleId === -1)) continue;
    visit(column - 1, row);
    visit(column + 1, row);
    visit(column, row - 1);
    visit(column, row + 1);
  }
  return reached;
}
