// The loose pieces of a model: wheels are found among them even when the model is one unnamed mesh.
import { groupedBy } from '../../base/collections.ts';
import { type Bounds, type Vec3, add, boundsOf, scale, subtract } from '../../geometry/vector.ts';
import { gathered } from '../../media/parts.ts';
import { type Origin, type Surface, selected } from '../surface/surface.ts';
import { originTrait, piecesOf } from '../surface/welding.ts';

export interface Piece extends Bounds {
  vertices: number[];
  origin: Origin;
  centre: Vec3;
  size: Vec3;
}

/** The vertices of each piece. They stay the same however the surface is turned or moved. */
export function looseGroups(surface: Surface): number[][] {
  const pieces = piecesOf(surface, [originTrait(surface, 'object')]);
  return [...groupedBy(pieces.keys(), (vertex) => pieces[vertex]).values()];
}

export function pieceOf(surface: Surface, vertices: number[]): Piece {
  const { min, max } = boundsOf([gathered(surface.positions, 3, vertices)]);
  const origin = surface.origins[surface.originOf[vertices[0]]];
  return { vertices, origin, min, max, centre: scale(add(min, max), 0.5), size: subtract(max, min) };
}

/** The faces whose corners are all among `vertices`, and the other faces. */
export function splitOff(surface: Surface, vertices: Iterable<number>): [Surface, Surface] {
  const isTaken = new Uint8Array(surface.originOf.length);
  for (const vertex of vertices) isTaken[vertex] = 1;
  const { indices } = surface;
  const isOff = (face: number) =>
    (isTaken[indices[3 * face]] & isTaken[indices[3 * face + 1]] & isTaken[indices[3 * face + 2]]) === 1;
  return [selected(surface, isOff), selected(surface, (face) => !isOff(face))];
}
