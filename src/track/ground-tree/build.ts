import { PaddockError } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import { type Ground, groundNodeColumns } from '../../formats/viper/ground.ts';
import { boundsOf } from '../../geometry/vector.ts';
import type { GroundMesh } from '../track-scene.ts';
import { type Facet, facetsOf } from './facets.ts';
import { crackFiller, fenceFor } from './fences.ts';
import { GREATER, LESS, type Outline, clipped } from './half-plane.ts';
import { type Branch, NodeList } from './node-list.ts';
import { type Partition, partitioned } from './partition.ts';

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
      code: 'ground/empty',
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
  return { ...ground, nodes: nodesOf(ground, facets) };
}

function nodesOf(ground: Ground, facets: readonly Facet[]): Ground['nodes'] {
  const { min, max } = boundsOf([ground.triangles.vertices]);
  const reach = Math.max(-min[0], -min[2], max[0], max[2]);
  // How far float32 rounding can move a line, here or in the game. It grows with distance from the origin.
  const rounding = 0.0001 + 1e-7 * reach;
  const whole = partitioned(ground, facets, rounding);
  const list = new NodeList(3 * facets.length);

  // Cells overhang their lines, so that they hold every point that rounding may send to them.
  function branchOf(part: Partition, cell: Outline): Branch {
    if (!('divider' in part)) return fenced(part, cell, []);
    return list.setBranches(
      list.add(part.divider),
      branchOf(part.less, clipped(cell, part.divider, LESS, rounding)),
      branchOf(part.greater, clipped(cell, part.divider, GREATER, rounding)),
    );
  }

  /** `passed` have fenced this cell off already. Offering it to them again would never end. */
  function fenced(facet: Facet | undefined, cell: Outline, passed: readonly Facet[]): Branch {
    const fence = facet && fenceFor(facet, cell, whole, passed);
    if (!fence) return facet;
    const beyond = clipped(cell, fence, GREATER, rounding);
    const passedBeyond = [...passed, facet];
    return list.setBranches(
      list.add(fence),
      fenced(facet, clipped(cell, fence, LESS, rounding), passed),
      fenced(crackFiller(whole, beyond, passedBeyond), beyond, passedBeyond),
    );
  }

  const edge = reach + 100;
  branchOf(whole, [-edge, -edge, -edge, edge, edge, edge, edge, -edge]);
  return list.finished();
}
