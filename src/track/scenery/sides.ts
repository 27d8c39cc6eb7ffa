// The game draws a face from one side only, while Blender shows both. So authors seldom notice a flipped
// face, and expect to see the back of a fence.
import { nextEdge } from '../../geometry/plan-mesh.ts';
import { total } from '../../geometry/series.ts';
import { type Triangle, centroidOf, cornersOf, trianglesOf } from '../../geometry/triangle-soup.ts';
import { type Vec3, distance, dot, faceNormal, length, subtract } from '../../geometry/vector.ts';
import type { MeshPart } from '../../media/scene.ts';
import { triangleComponents } from '../../mesh/components.ts';
import { merged } from '../../mesh/merge.ts';
import { reversedFaces } from '../../mesh/mesh.ts';
import { compacted } from '../../mesh/select.ts';
import { twinEdges, weldPoints } from '../../mesh/weld.ts';
import { type FaceIndex, isTooSteep, newFace } from '../faces.ts';

type Side = 'front' | 'back' | 'both';

/** How far what is drawn may lie from the simplified ground, and still be that ground. */
const ON_GROUND_METRES = 0.35;
/** The area, in square metres, below which a face shows nothing. */
const SMALLEST_FACE = 5e-5;
/** The border, squared, over the area: 16 for a square sheet, and about 3 for a box without a bottom. */
const SHEET_LIKE = 10;

/** A closed shape this large may be meant to be seen from inside. */
const DOME_SQUARE_METRES = 20_000;

interface SideRules {
  /** The finished ground, for a mesh that is part of it. */
  ground?: FaceIndex;
  /** Whether an open surface of this material shows its back. */
  showsBack(part: MeshPart): boolean;
  /** To save triangles, leave out backs that are only seen from inside. */
  isSparing?: boolean;
  onFlip?(at: Vec3): void;
}

/** For each triangle, the side that shows, judged by the island that it belongs to. */
function sidesByShape(triangles: readonly Triangle[], isSparing = false): Side[] {
  const corners = cornersOf(triangles);
  const welded = weldPoints(corners);
  const twins = twinEdges(welded);
  const sides = new Array<Side>(triangles.length);
  for (const island of triangleComponents(triangles)) {
    const edges = island.flatMap((face) => [3 * face, 3 * face + 1, 3 * face + 2]);
    // Neighbours that face the same way run along their common edge in opposite directions.
    const seams = edges.filter((edge) => twins[edge] < 0 || welded[twins[edge]] === welded[edge]);
    const border = total(seams.map((edge) => distance(corners[edge], corners[nextEdge(edge)])));
    const normals = island.map((face) => faceNormal(...triangles[face]));
    const [origin] = triangles[island[0]];
    const volume = total(island.map((face, i) => dot(normals[i], subtract(triangles[face][0], origin))));
    const area = total(normals.map(length)) / 2;
    const isOpen = border * border > (isSparing ? SHEET_LIKE : 0) * area;
    const isInsideOut = seams.length === 0 && volume < -0.001 * area;
    const side =
      isOpen || (isInsideOut && area > DOME_SQUARE_METRES) ? 'both' : isInsideOut ? 'back' : 'front';
    for (const face of island) sides[face] = side;
  }
  return sides;
}

/** Ground shows its upper side, and what lies under it needs no more. Nothing for a face above the ground. */
function sideOnGround(corners: Triangle, ground: FaceIndex): Side | undefined {
  const face = newFace(corners);
  if (face.area < SMALLEST_FACE) return 'front';
  const middle = centroidOf(corners);
  const above = middle[1] - (ground.topAt(middle)?.height ?? -Infinity);
  if (above > ON_GROUND_METRES || isTooSteep(face)) return undefined;
  if (face.normal[1] > 0 || above < -ON_GROUND_METRES) return 'front';
  // Just off the ground, it is either the underside of something or flipped terrain that was simplified.
  return Math.abs(above) > 0.01 ? 'both' : 'back';
}

function withSides(part: MeshPart, sides: readonly Side[]): MeshPart {
  if (sides.every((side) => side === 'front')) return part;
  const without = (hidden: Side) =>
    compacted({ ...part, indices: part.indices.filter((_, at) => sides[Math.floor(at / 3)] !== hidden) });
  const back = without('front');
  const normals = back.normals?.map((value) => -value);
  return merged([without('back'), { ...back, indices: reversedFaces(back.indices), normals }]);
}

/** The parts of one object, turned and doubled so that they show in the game as they did to the author. */
export function withVisibleSides(parts: readonly MeshPart[], rules: SideRules): MeshPart[] {
  const triangles = parts.flatMap(trianglesOf);
  const { ground } = rules;
  let byShape: Side[] | undefined;
  let face = -1;
  return parts.map((part) => {
    const showsBack = rules.showsBack(part);
    const sides = Array.from({ length: part.indices.length / 3 }, () => {
      face++;
      const onGround = ground && sideOnGround(triangles[face], ground);
      const side = onGround ?? (byShape ??= sidesByShape(triangles, rules.isSparing))[face];
      if (side === 'back') rules.onFlip?.(centroidOf(triangles[face]));
      return side === 'both' && !onGround && !showsBack ? 'front' : side;
    });
    // Normals that were averaged over flipped faces are worthless.
    return withSides(ground && sides.includes('back') ? { ...part, normals: undefined } : part, sides);
  });
}

/** With a back for each open surface whose material shows both sides. */
export const withBacks = (parts: readonly MeshPart[]) =>
  withVisibleSides(parts, { showsBack: ({ material }) => material.doubleSided });
