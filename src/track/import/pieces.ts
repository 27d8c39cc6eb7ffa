// The loose pieces of meshes: a forest as its trees, or a model as its road and its land.
import { addToGroup } from '../../base/collections.ts';
import type { Reporter } from '../../base/reporter.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { type Triangle, boundsOfTriangles, islandsOf, trianglesOf } from '../../geometry/triangle-soup.ts';
import { centreOfBounds, distance, inPlan, subtract } from '../../geometry/vector.ts';
import { triangleCountOf } from '../../mesh/mesh.ts';
import { compacted, withFaces } from '../../mesh/select.ts';
import type { MeshPart } from '../../media/scene.ts';
import { type Item, middleOf, withParts } from './items.ts';
import { Tally } from './tally.ts';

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
  islandsOf(trianglesOfFaces(faces)).map((members) => members.map((member) => faces[member]));

/** The same for all triangles with the same corners, among those whose corners were welded. */
export const keyOfTriangle = (welded: Uint32Array, triangle: number): string =>
  welded
    .slice(3 * triangle, 3 * triangle + 3)
    .sort()
    .join();

function facesByPart(faces: readonly PartFace[]): Map<MeshPart, number[]> {
  const byPart = new Map<MeshPart, number[]>();
  for (const { part, face } of faces) addToGroup(byPart, part, face);
  return byPart;
}

export const withoutFaces = (part: MeshPart, faces: { has(face: number): boolean }): MeshPart =>
  compacted({ ...part, indices: part.indices.filter((_, at) => !faces.has(Math.floor(at / 3))) });

/** The separate things that the parts draw. */
export function clustersOf(parts: readonly MeshPart[]): MeshPart[][] {
  const pieces = piecesOf(facesOfParts(parts)).map((faces) => {
    const { min, max } = boundsOfTriangles(trianglesOfFaces(faces));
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

/** Faces that are to be ground of this surface, and what to tell the user of them. */
interface Resurfacing {
  faces: readonly PartFace[];
  surface: number;
  note: string;
}

/** The items, with some of their faces made ground. */
export function withFacesAs(items: readonly Item[], reporter: Reporter, ...changes: Resurfacing[]): Item[] {
  const changed = facesByPart(changes.flatMap(({ faces }) => faces));
  const choices = changes.map((change) => ({
    ...change,
    chosen: facesByPart(change.faces),
    tally: new Tally(),
  }));
  const result = items.flatMap((item) => {
    if (!item.parts.some((part) => changed.has(part))) return item;
    const grounds = choices.flatMap(({ chosen, surface, tally }) => {
      if (!item.parts.some((part) => chosen.has(part))) return [];
      const ground = withParts({ ...item, label: { ...item.label, role: 'ground', surface } }, (part) =>
        withFaces(part, chosen.get(part) ?? []),
      );
      tally.add(item.object.name, middleOf(ground));
      return ground;
    });
    const rest = withParts(item, (part) => withoutFaces(part, new Set(changed.get(part))));
    return triangleCountOf(rest.parts) > 0 ? [rest, ...grounds] : grounds;
  });
  for (const { tally, note } of choices) tally.note(reporter, 'scene/surface-assumed', note);
  return result;
}
