// The loose pieces of meshes: a forest as its trees, or a model as its road and its land.
import { addToGroup } from '../../base/collections.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { type Triangle, cornersOf, trianglesOf } from '../../geometry/triangle-soup.ts';
import { boundsOf, centreOfBounds, distance, inPlan, subtract } from '../../geometry/vector.ts';
import type { MeshPart } from '../../media/scene.ts';
import { triangleComponents } from '../../mesh/components.ts';
import { withFaces } from '../../mesh/select.ts';

/** A triangle, and where it is stored. */
export interface PartFace {
  part: MeshPart;
  face: number;
  corners: Triangle;
}

/** Loose pieces up to this wide are one thing when they stand on the same spot, like a trunk and its crown. */
const WIDEST_THING = 20;
const SAME_SPOT = 0.75;

export const facesOfParts = (parts: readonly MeshPart[]): PartFace[] =>
  parts.flatMap((part) => trianglesOf(part).map((corners, face) => ({ part, face, corners })));

export const trianglesOfFaces = (faces: readonly { corners: Triangle }[]): Triangle[] =>
  faces.map(({ corners }) => corners);

/** The faces, in groups that hang together by their corners. */
export const piecesOf = <F extends { corners: Triangle }>(faces: readonly F[]): F[][] =>
  triangleComponents(trianglesOfFaces(faces)).map((members) => members.map((member) => faces[member]));

export function facesByPart(faces: readonly PartFace[]): Map<MeshPart, number[]> {
  const byPart = new Map<MeshPart, number[]>();
  for (const { part, face } of faces) addToGroup(byPart, part, face);
  return byPart;
}

/** The separate things that the parts draw. */
export function clustersOf(parts: readonly MeshPart[]): MeshPart[][] {
  const pieces = piecesOf(facesOfParts(parts)).map((faces) => {
    const { min, max } = boundsOf(cornersOf(trianglesOfFaces(faces)));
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
