// The loose pieces of meshes: a forest as its trees, or a model as its road and its land.
import { addToGroup } from '../../base/collections.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { trianglesOf } from '../../geometry/triangle-soup.ts';
import { boundsOf, centreOfBounds, distance, inPlan, subtract } from '../../geometry/vector.ts';
import type { MeshPart } from '../../media/scene.ts';
import { triangleComponents } from '../../mesh/components.ts';
import { withFaces } from '../../mesh/select.ts';
import { type Face, cornersOfFaces, newFace, trianglesOfFaces } from '../faces.ts';

/** Where a face is stored: its part, and its number there. */
interface FaceSource {
  part: MeshPart;
  index: number;
}

export type PartFace = Face & FaceSource;

/** Loose pieces up to this wide are one thing when they stand on the same spot, like a trunk and its crown. */
const WIDEST_THING = 20;
const SAME_SPOT = 0.75;

export const facesOfParts = (parts: readonly MeshPart[]): PartFace[] =>
  parts.flatMap((part) =>
    trianglesOf(part).map((corners, index) => Object.assign(newFace(corners), { part, index })),
  );

/** The faces, in groups that hang together by their corners. */
export const piecesOf = <F extends Pick<Face, 'corners'>>(faces: readonly F[]): F[][] =>
  triangleComponents(trianglesOfFaces(faces)).map((members) => members.map((member) => faces[member]));

export function facesByPart(faces: readonly FaceSource[]): Map<MeshPart, number[]> {
  const byPart = new Map<MeshPart, number[]>();
  for (const { part, index } of faces) addToGroup(byPart, part, index);
  return byPart;
}

/** The separate things that the parts draw. */
export function clustersOf(parts: readonly MeshPart[]): MeshPart[][] {
  // Scenery may be a million triangles, too many to work out a plane for each.
  const all = parts.flatMap((part) => trianglesOf(part).map((corners, index) => ({ part, index, corners })));
  const pieces = piecesOf(all).map((faces) => {
    const { min, max } = boundsOf(cornersOfFaces(faces));
    const [across, , along] = subtract(max, min);
    return {
      faces,
      spot: inPlan(centreOfBounds({ min, max })),
      isSmall: Math.max(across, along) < WIDEST_THING,
    };
  });

  const index = new PlanIndex(pieces, ({ spot }) => planBoxOf([spot]));
  const things = new DisjointSets(pieces.length);
  pieces.forEach(({ spot, isSmall }, own) => {
    for (const other of isSmall ? index.indicesIn(planBoxOf([spot], SAME_SPOT)) : []) {
      if (pieces[other].isSmall && distance(spot, pieces[other].spot) < SAME_SPOT) things.join(own, other);
    }
  });

  return things.groups().map((thing) => {
    const faces = thing.flatMap((piece) => pieces[piece].faces);
    return [...facesByPart(faces)].map(([part, own]) => withFaces(part, own));
  });
}
