import { PaddockError } from '../../base/error.ts';
import { type Ground, groundNodeColumns } from '../../formats/viper/ground.ts';
import { heightOn } from '../../geometry/triangle-soup.ts';
import type { GroundMesh } from '../track-scene.ts';
import { type Piece, chooseDivider } from './choose-divider.ts';
import { type Facet, SNAP_METRES, facetsOf, storedTriangles } from './facets.ts';
import { crackFiller, nextFence } from './fences.ts';
import {
  type Divider,
  GREATER,
  LESS,
  type Outline,
  clipped,
  middleOf,
  sidesReached,
  thicknessOf,
} from './half-plane.ts';

/** What a cell answers with: a further division, a triangle, or no ground. */
type Branch = Division | Facet | undefined;

interface Division {
  divider: Divider;
  less: Branch;
  greater: Branch;
}

/** Two surfaces this close count as one, as with a face that was exported twice. */
const SAME_HEIGHT_METRES = 0.02;
/** Sound ground needs under four; only heaps of overlapping triangles come near this. */
const MOST_NODES_PER_TRIANGLE = 60;

/**
 * Builds the tree that the game asks for the ground (docs/formats/viper-tracks.md). Each triangle answers
 * for itself and a few centimetres beyond, which closes hairline cracks; elsewhere there is no ground.
 * Upright faces are left out, and two surfaces over one point are refused.
 */
export function buildGround(mesh: GroundMesh): Ground {
  const facets = facetsOf(mesh);
  if (facets.length === 0) {
    throw new PaddockError('There is no ground: no triangle has any area seen from above.', {
      remedy: 'Check that the model is not standing on its side.',
    });
  }
  const { root, nodeCount } = growTree(facets);
  return {
    pointers: [0, 0],
    root: 0,
    triangles: storedTriangles(facets),
    nodes: storedNodes(root, nodeCount),
    trailing: new Uint8Array(),
  };
}

function growTree(facets: readonly Facet[]): { root: Branch; nodeCount: number } {
  let reach = 0;
  for (const { outline } of facets) for (const metres of outline) reach = Math.max(reach, Math.abs(metres));
  // How far float32 rounding can move a line, here or in the game. It grows with distance from the origin.
  const rounding = 0.0001 + 1e-7 * reach;
  const fillerOf = crackFiller(facets);
  let nodeCount = 0;

  function divide(
    cell: Outline,
    divider: Divider,
    less: (cell: Outline) => Branch,
    greater: typeof less,
  ): Division {
    if (++nodeCount > MOST_NODES_PER_TRIANGLE * facets.length)
      throw overlapError(facets[0], ...middleOf(cell));
    // Cells overhang their lines, so that they hold every point that rounding may send to them.
    return {
      divider,
      less: less(clipped(cell, divider, LESS, rounding)),
      greater: greater(clipped(cell, divider, GREATER, rounding)),
    };
  }

  function fenced(facet: Facet | undefined, cell: Outline): Branch {
    const fence = facet && nextFence(facet, cell);
    if (!fence) return facet;
    return divide(
      cell,
      fence,
      (inside) => fenced(facet, inside),
      (beyond) => fenced(fillerOf(beyond), beyond),
    );
  }

  function grow(pieces: readonly Piece[], cell: Outline): Branch {
    const divider = pieces.length > 1 ? chooseDivider(pieces, rounding) : undefined;
    if (!divider) return fenced(ownerOf(pieces), cell);
    const less: Piece[] = [];
    const greater: Piece[] = [];
    for (const piece of pieces) {
      const { facet, outline } = piece;
      const sides = sidesReached(outline, divider, rounding);
      if (sides === LESS) less.push(piece);
      else if (sides === GREATER) greater.push(piece);
      else if (sides !== 0) {
        less.push({ facet, outline: clipped(outline, divider, LESS) });
        greater.push({ facet, outline: clipped(outline, divider, GREATER) });
      }
    }
    return divide(
      cell,
      divider,
      (part) => grow(less, part),
      (part) => grow(greater, part),
    );
  }

  const edge = reach + 100;
  const pieces = facets.map((facet) => ({ facet, outline: facet.outline }));
  const root = grow(pieces, [-edge, -edge, -edge, edge, edge, edge, edge, -edge]);
  return { root, nodeCount };
}

/** Of pieces that no line can part, the one that answers. */
function ownerOf(pieces: readonly Piece[]): Facet {
  if (pieces.length === 1) return pieces[0].facet;
  const [widest, ...others] = pieces.toSorted((a, b) => thicknessOf(b.outline) - thicknessOf(a.outline));
  for (const { facet, outline } of others) {
    const [x, z] = middleOf(outline);
    const gap = Math.abs(heightOn(facet, x, z) - heightOn(widest.facet, x, z));
    if (gap > SAME_HEIGHT_METRES && thicknessOf(outline) > SNAP_METRES) throw overlapError(facet, x, z);
  }
  return widest.facet;
}

function overlapError(facet: Facet, x: number, z: number): PaddockError {
  return new PaddockError(
    'Ground triangles overlap here, and the game has only one ground under each point.',
    {
      position: [x, heightOn(facet, x, z), z],
      remedy: 'Remove one layer, or use `paddock track build`, which cuts overlaps away.',
    },
  );
}

function storedNodes(root: Branch, nodeCount: number): Ground['nodes'] {
  const nodes = groundNodeColumns.create(nodeCount);
  const triangleOf = (branch: Branch) => (branch && 'index' in branch ? branch.index : -1);
  let next = 0;
  function store(branch: Branch): number {
    if (!branch || !('divider' in branch)) return -1;
    const node = next++;
    nodes.a[node] = branch.divider.a;
    nodes.b[node] = branch.divider.b;
    nodes.c[node] = branch.divider.c;
    nodes.lessTriangle[node] = triangleOf(branch.less);
    nodes.greaterTriangle[node] = triangleOf(branch.greater);
    nodes.less[node] = store(branch.less);
    nodes.greater[node] = store(branch.greater);
    return node;
  }
  store(root);
  return nodes;
}
