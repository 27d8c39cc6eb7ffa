// The loose pieces of a model: wheels are found among them even when the model is one unnamed mesh.
import { groupBy } from '../../base/collections.ts';
import { type Bounds, type Vec3, boundsOf, centreOfBounds, subtract } from '../../geometry/vector.ts';
import { countCorners, gathered, selected } from '../../mesh/select.ts';
import { type CarMesh, type Origin, objectComponents } from '../mesh/car-mesh.ts';

export interface Piece extends Bounds {
  vertices: number[];
  origin: Origin;
  centre: Vec3;
  size: Vec3;
}

/** The vertices of each piece. They stay the same however the mesh is turned or moved. */
export function connectedVertexGroups(mesh: CarMesh): number[][] {
  const pieces = objectComponents(mesh);
  return [...groupBy(pieces.keys(), (vertex) => pieces[vertex]).values()];
}

/** Each group's measurements, as the mesh now lies. */
export const measurePieces = (mesh: CarMesh, groups: readonly number[][]): Piece[] =>
  groups.map((vertices) => pieceOf(mesh, vertices));

export function pieceOf(mesh: CarMesh, vertices: number[]): Piece {
  const { min, max } = boundsOf([gathered(mesh.positions, 3, vertices)]);
  const origin = mesh.origins[mesh.tags[vertices[0]]];
  return { vertices, origin, min, max, centre: centreOfBounds({ min, max }), size: subtract(max, min) };
}

type Part = Pick<Piece, 'vertices'>;

function facesAmong(mesh: CarMesh, parts: readonly Part[]): (face: number) => boolean {
  const isTaken = new Uint8Array(mesh.tags.length);
  for (const { vertices } of parts) for (const vertex of vertices) isTaken[vertex] = 1;
  return (face) => countCorners(mesh, face, (vertex) => isTaken[vertex] === 1) === 3;
}

export const withPieces = (mesh: CarMesh, parts: readonly Part[]): CarMesh =>
  selected(mesh, facesAmong(mesh, parts));

export function withoutPieces(mesh: CarMesh, parts: readonly Part[]): CarMesh {
  const isAmong = facesAmong(mesh, parts);
  return parts.length > 0 ? selected(mesh, (face) => !isAmong(face)) : mesh;
}
