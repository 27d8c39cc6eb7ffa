// The loose pieces of a model: wheels are found among them even when the model is one unnamed mesh.
import { groupedBy } from '../../base/collections.ts';
import { type Bounds, type Vec3, boundsOf, centreOfBounds, subtract } from '../../geometry/vector.ts';
import { gathered } from '../../mesh/select.ts';
import { type Origin, type Surface, cornersThat, selected } from '../surface/surface.ts';
import { piecesOf } from '../surface/welding.ts';

export interface Piece extends Bounds {
  vertices: number[];
  origin: Origin;
  centre: Vec3;
  size: Vec3;
}

/** The vertices of each piece. They stay the same however the surface is turned or moved. */
export function looseGroups(surface: Surface): number[][] {
  const pieces = piecesOf(surface);
  return [...groupedBy(pieces.keys(), (vertex) => pieces[vertex]).values()];
}

/** Each group's measurements, as the surface now lies. */
export const measured = (surface: Surface, groups: readonly number[][]): Piece[] =>
  groups.map((vertices) => pieceOf(surface, vertices));

export function pieceOf(surface: Surface, vertices: number[]): Piece {
  const { min, max } = boundsOf([gathered(surface.positions, 3, vertices)]);
  const origin = surface.origins[surface.originOf[vertices[0]]];
  return { vertices, origin, min, max, centre: centreOfBounds({ min, max }), size: subtract(max, min) };
}

type Part = Pick<Piece, 'vertices'>;

function facesAmong(surface: Surface, parts: readonly Part[]): (face: number) => boolean {
  const isTaken = new Uint8Array(surface.originOf.length);
  for (const { vertices } of parts) for (const vertex of vertices) isTaken[vertex] = 1;
  return (face) => cornersThat(surface, face, (vertex) => isTaken[vertex] === 1) === 3;
}

export const only = (surface: Surface, parts: readonly Part[]): Surface =>
  selected(surface, facesAmong(surface, parts));

export function without(surface: Surface, parts: readonly Part[]): Surface {
  const isAmong = facesAmong(surface, parts);
  return parts.length > 0 ? selected(surface, (face) => !isAmong(face)) : surface;
}
