// Divides the plan until each cell has one triangle to answer for it.
import { action, advice } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import { planeHeight } from '../../engine/ground-query.ts';
import type { Ground } from '../../formats/viper/ground.ts';
import { type Piece, chooseDivider, widestOf } from './choose-divider.ts';
import { type Facet, SNAP_METRES } from './facets.ts';
import {
  type Divider,
  GREATER,
  LESS,
  clipped,
  middleOf,
  sideOf,
  sidesReached,
  thicknessOf,
} from './half-plane.ts';

export type Partition = Facet | { divider: Divider; less: Partition; greater: Partition };

/** Two surfaces this close count as one, as with a face that was exported twice. */
const SAME_HEIGHT_METRES = 0.02;
/** A piece is sorted once at each level, so sound ground needs about 20. A heap of overlapping triangles needs thousands. */
const MOST_SORTINGS_PER_TRIANGLE = 150;

/** `tolerance` is how far a triangle may cross a line without being cut by it. */
export function partitioned(ground: Ground, facets: readonly Facet[], tolerance: number): Partition {
  let sortingsLeft = MOST_SORTINGS_PER_TRIANGLE * facets.length;
  function divided(pieces: readonly Piece[]): Partition {
    const divider = pieces.length > 1 ? chooseDivider(pieces, tolerance) : undefined;
    if (!divider) return ownerOf(ground, pieces);
    sortingsLeft -= pieces.length;
    if (sortingsLeft < 0) throw overlapError(ground, pieces[0]);
    const { less, greater } = parted(pieces, divider, tolerance);
    return { divider, less: divided(less), greater: divided(greater) };
  }
  return divided(facets.map((facet) => ({ facet, outline: facet.outline })));
}

function parted(pieces: readonly Piece[], divider: Divider, tolerance: number) {
  const less: Piece[] = [];
  const greater: Piece[] = [];
  for (let i = 0; i < pieces.length; i++) {
    const { facet, outline } = pieces[i];
    const sides = sidesReached(outline, divider, tolerance);
    if (sides === LESS) less.push(pieces[i]);
    else if (sides === GREATER) greater.push(pieces[i]);
    else if (sides !== 0) {
      less.push({ facet, outline: clipped(outline, divider, LESS) });
      greater.push({ facet, outline: clipped(outline, divider, GREATER) });
    }
  }
  return { less, greater };
}

/** Of pieces that no line can part, the one that answers. */
function ownerOf(ground: Ground, pieces: readonly Piece[]): Facet {
  if (pieces.length === 1) return pieces[0].facet;
  const owner = widestOf(pieces).facet;
  for (const piece of pieces) {
    const [x, z] = middleOf(piece.outline);
    const gap = Math.abs(
      planeHeight(ground, piece.facet.index, x, z) - planeHeight(ground, owner.index, x, z),
    );
    if (gap > SAME_HEIGHT_METRES && thicknessOf(piece.outline) > SNAP_METRES)
      throw overlapError(ground, piece);
  }
  return owner;
}

function overlapError(ground: Ground, { facet, outline }: Piece): PaddockError {
  const [x, z] = middleOf(outline);
  return new PaddockError(
    'Ground triangles overlap here, and the game has only one ground under each point.',
    {
      code: 'ground/overlap',
      position: [x, planeHeight(ground, facet.index, x, z), z],
      remedy: advice`Remove one layer, or use ${action('track build')}, which cuts overlaps away.`,
    },
  );
}

/** At the tip of a fan thousands of cells meet, and any of them will do. */
const MOST_NEIGHBOURS = 32;

/** The triangles of the cells within `reach` of a point, beginning with its own. */
export function facetsNear(partition: Partition, x: number, z: number, reach: number): Facet[] {
  const found: Facet[] = [];
  function visit(part: Partition): void {
    if (found.length === MOST_NEIGHBOURS) return;
    if (!('divider' in part)) return void found.push(part);
    const side = sideOf(part.divider, x, z);
    visit(side > 0 ? part.greater : part.less);
    if (Math.abs(side) < reach) visit(side > 0 ? part.less : part.greater);
  }
  visit(partition);
  return found;
}
