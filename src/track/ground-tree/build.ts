import { PaddockError } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import { planeHeight } from '../../engine/ground-query.ts';
import { type Ground, groundNodeColumns } from '../../formats/viper/ground.ts';
import { boundsOf } from '../../geometry/vector.ts';
import type { GroundMesh } from '../track-scene.ts';
import { type Piece, chooseDivider, widestOf } from './choose-divider.ts';
import { type Facet, SNAP_METRES, facetsOf } from './facets.ts';
import { crackFiller, nextFence } from './fences.ts';
import {
  type Divider,
  GREATER,
  LESS,
  type Outline,
  type Side,
  clipped,
  middleOf,
  sidesReached,
  thicknessOf,
} from './half-plane.ts';
import { type Branch, NodeList } from './node-list.ts';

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
  enforceLimit('groundTriangles', mesh.surfaces.length);
  const { facets, stored } = facetsOf(mesh);
  if (facets.length === 0) {
    throw new PaddockError('There is no ground: no triangle has any area seen from above.', {
      remedy: 'Check that the model is not standing on its side.',
    });
  }
  const ground: Ground = {
    pointers: [0, 0],
    root: 0,
    triangles: stored,
    nodes: groundNodeColumns.create(0),
    trailing: new Uint8Array(),
  };
  return { ...ground, nodes: new Grower(ground, facets).nodes() };
}

class Grower {
  readonly #ground: Ground;
  readonly #facets: readonly Facet[];
  readonly #list: NodeList;
  readonly #fillerOf: (cell: Outline) => Facet | undefined;
  readonly #reach: number;
  /** How far float32 rounding can move a line, here or in the game. It grows with distance from the origin. */
  readonly #rounding: number;

  constructor(ground: Ground, facets: readonly Facet[]) {
    this.#ground = ground;
    this.#facets = facets;
    this.#list = new NodeList(3 * facets.length);
    this.#fillerOf = crackFiller(facets);
    const { min, max } = boundsOf([ground.triangles.vertices]);
    this.#reach = Math.max(-min[0], -min[2], max[0], max[2]);
    this.#rounding = 0.0001 + 1e-7 * this.#reach;
  }

  nodes(): Ground['nodes'] {
    const edge = this.#reach + 100;
    const pieces = this.#facets.map((facet) => ({ facet, outline: facet.outline }));
    this.#grow(pieces, [-edge, -edge, -edge, edge, edge, edge, edge, -edge]);
    return this.#list.finished();
  }

  #grow(pieces: readonly Piece[], cell: Outline): Branch {
    const divider = pieces.length > 1 ? chooseDivider(pieces, this.#rounding) : undefined;
    if (!divider) return this.#fenced(ownerOf(this.#ground, pieces), cell);
    const { less, greater } = parted(pieces, divider, this.#rounding);
    return this.#list.setBranches(
      this.#newNode(divider, cell),
      this.#grow(less, this.#part(cell, divider, LESS)),
      this.#grow(greater, this.#part(cell, divider, GREATER)),
    );
  }

  #fenced(facet: Facet | undefined, cell: Outline): Branch {
    const fence = facet && (this.#hairlineFence(facet, cell) ?? nextFence(facet, cell));
    if (!fence) return facet;
    const beyond = this.#part(cell, fence, GREATER);
    return this.#list.setBranches(
      this.#newNode(fence, cell),
      this.#fenced(facet, this.#part(cell, fence, LESS)),
      this.#fenced(this.#fillerOf(beyond), beyond),
    );
  }

  /**
   * The hairline between two almost equal dividers is too thin to hold a piece of every triangle that it runs
   * through. There a triangle gives up its margin, if that would lie over a neighbour.
   */
  #hairlineFence(facet: Facet, cell: Outline): Divider | undefined {
    const fence = thicknessOf(cell) < SNAP_METRES ? nextFence(facet, cell, 2 * SNAP_METRES) : undefined;
    const neighbour = fence && this.#fillerOf(this.#part(cell, fence, GREATER));
    return neighbour && neighbour !== facet ? fence : undefined;
  }

  /** Cells overhang their lines, so that they hold every point that rounding may send to them. */
  #part(cell: Outline, divider: Divider, side: Side): Outline {
    return clipped(cell, divider, side, this.#rounding);
  }

  #newNode(divider: Divider, cell: Outline): number {
    if (this.#list.count < MOST_NODES_PER_TRIANGLE * this.#facets.length) return this.#list.add(divider);
    throw overlapError(this.#ground, this.#facets[0], ...middleOf(cell));
  }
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
  const widest = widestOf(pieces);
  for (const { facet, outline } of pieces) {
    const [x, z] = middleOf(outline);
    const gap = Math.abs(
      planeHeight(ground, facet.index, x, z) - planeHeight(ground, widest.facet.index, x, z),
    );
    if (gap > SAME_HEIGHT_METRES && thicknessOf(outline) > SNAP_METRES)
      throw overlapError(ground, facet, x, z);
  }
  return widest.facet;
}

function overlapError(ground: Ground, facet: Facet, x: number, z: number): PaddockError {
  return new PaddockError(
    'Ground triangles overlap here, and the game has only one ground under each point.',
    {
      position: [x, planeHeight(ground, facet.index, x, z), z],
      remedy: 'Remove one layer, or use `paddock track build`, which cuts overlaps away.',
    },
  );
}
