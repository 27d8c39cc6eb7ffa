// Divides the plan until each cell has one triangle to answer for it.
import { action, advice } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { planeHeight } from '../../engine/ground-query.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import { type Fragment, chooseSplit, widestOf } from './choose-split.ts';
import {
  GREATER,
  LESS,
  type Polygon2,
  type SplitLine,
  clipped,
  middleOf,
  reachPast,
  sideOf,
  sidesReached,
  thicknessOf,
} from '../../geometry/half-plane.ts';
import { type PlanTriangle, SNAP_METRES } from './plan-triangles.ts';

export type Partition = PlanTriangle | { line: SplitLine; less: Partition; greater: Partition };

/** Two surfaces this close count as one, as with a face that was exported twice. */
const SAME_HEIGHT_METRES = 0.02;
/** A fragment is sorted once at each level, so sound ground needs about 20. A heap of overlapping triangles needs thousands. */
const MOST_SORTINGS_PER_TRIANGLE = 150;

/** `tolerance` is how far a triangle may cross a line without being cut by it. */
export function partition(ground: Ground, triangles: readonly PlanTriangle[], tolerance: number): Partition {
  let sortingsLeft = MOST_SORTINGS_PER_TRIANGLE * triangles.length;
  function divided(fragments: readonly Fragment[]): Partition {
    const line = fragments.length > 1 ? chooseSplit(fragments, tolerance) : undefined;
    if (!line) return ownerOf(ground, fragments);
    sortingsLeft -= fragments.length;
    if (sortingsLeft < 0) throw overlapError(ground, fragments[0]);
    const { less, greater } = splitFragments(fragments, line, tolerance);
    return { line, less: divided(less), greater: divided(greater) };
  }
  return divided(triangles.map((triangle) => ({ triangle, polygon: triangle.polygon })));
}

function splitFragments(fragments: readonly Fragment[], line: SplitLine, tolerance: number) {
  const less: Fragment[] = [];
  const greater: Fragment[] = [];
  for (let i = 0; i < fragments.length; i++) {
    const { triangle, polygon } = fragments[i];
    const sides = sidesReached(polygon, line, tolerance);
    if (sides === LESS) less.push(fragments[i]);
    else if (sides === GREATER) greater.push(fragments[i]);
    else if (sides !== 0) {
      less.push({ triangle, polygon: clipped(polygon, line, LESS) });
      greater.push({ triangle, polygon: clipped(polygon, line, GREATER) });
    }
  }
  return { less, greater };
}

/** Of fragments that no line can part, the one that answers. */
function ownerOf(ground: Ground, fragments: readonly Fragment[]): PlanTriangle {
  if (fragments.length === 1) return fragments[0].triangle;
  const owner = widestOf(fragments).triangle;
  for (const fragment of fragments) {
    const [x, z] = middleOf(fragment.polygon);
    const gap = Math.abs(
      planeHeight(ground, fragment.triangle.index, x, z) - planeHeight(ground, owner.index, x, z),
    );
    if (gap > SAME_HEIGHT_METRES && thicknessOf(fragment.polygon) > SNAP_METRES)
      throw overlapError(ground, fragment);
  }
  return owner;
}

function overlapError(ground: Ground, { triangle, polygon }: Fragment): PaddockError {
  const [x, z] = middleOf(polygon);
  return new PaddockError(
    'Ground triangles overlap here, and the game has only one ground under each point.',
    {
      code: 'ground/overlap',
      position: [x, planeHeight(ground, triangle.index, x, z), z],
      remedy: advice`Remove one layer, or use ${action('track build')}, which cuts overlaps away.`,
    },
  );
}

/** At the tip of a fan thousands of cells meet, and any of them will do. */
const MOST_NEIGHBOURS = 32;

/** The triangles of the cells within `reach` of a point or a polygon, beginning with that of its first corner. */
export function trianglesNear(root: Partition, place: Polygon2, reach: number): PlanTriangle[] {
  const found: PlanTriangle[] = [];
  function visit(part: Partition): void {
    if (found.length === MOST_NEIGHBOURS) return;
    if (!('line' in part)) return void found.push(part);
    const isGreater = sideOf(part.line, place[0], place[1]) > 0;
    visit(isGreater ? part.greater : part.less);
    if (reachPast(place, part.line, isGreater ? LESS : GREATER) >= -reach)
      visit(isGreater ? part.less : part.greater);
  }
  visit(root);
  return found;
}
