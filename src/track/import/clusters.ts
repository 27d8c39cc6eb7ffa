import { addToGroup } from '../../base/collections.ts';
import { DisjointSets } from '../../geometry/disjoint-sets.ts';
import { PlanIndex, planBoxOf } from '../../geometry/plan-index.ts';
import { boundsOfTriangles, islandsOf, trianglesOf } from '../../geometry/triangle-soup.ts';
import { between, distance, inPlan, subtract } from '../../geometry/vector.ts';
import { withFaces } from '../../media/parts.ts';
import type { MeshPart } from '../../media/scene.ts';

/** Loose pieces up to this wide are one thing when they stand on the same spot, like a trunk and its crown. */
const WIDEST_THING = 20;
const SAME_SPOT = 0.75;

/** The separate things that the parts draw: a forest as its trees. */
export function clustersOf(parts: readonly MeshPart[]): MeshPart[][] {
  const faces = parts.flatMap((part) => trianglesOf(part).map((corners, face) => ({ part, face, corners })));
  const islands = islandsOf(faces.map(({ corners }) => corners)).map((members) => {
    const { min, max } = boundsOfTriangles(members.map((member) => faces[member].corners));
    const [across, , along] = subtract(max, min);
    return { members, spot: inPlan(between(min, max, 0.5)), isSmall: Math.max(across, along) < WIDEST_THING };
  });

  const index = new PlanIndex(islands, ({ spot }) => planBoxOf([spot]));
  const things = new DisjointSets(islands.length);
  islands.forEach(({ spot, isSmall }, own) => {
    for (const other of isSmall ? index.indicesIn(planBoxOf([spot], SAME_SPOT)) : []) {
      if (islands[other].isSmall && distance(spot, islands[other].spot) < SAME_SPOT) things.join(own, other);
    }
  });

  return things.groups().map((thing) => {
    const byPart = new Map<MeshPart, number[]>();
    for (const member of thing.flatMap((island) => islands[island].members)) {
      const { part, face } = faces[member];
      addToGroup(byPart, part, face);
    }
    return [...byPart].map(([part, own]) => withFaces(part, own));
  });
}
