import { PaddockError } from '../../base/error.ts';
import { enforceLimit } from '../../base/limits.ts';
import { type Ground, groundNodeColumns } from '../../formats/viper/ground.ts';
import { boundsOf } from '../../geometry/vector.ts';
import type { GroundMesh } from '../track-scene.ts';
import { crackFiller, nextCellBound } from './cell-bounds.ts';
import { GREATER, LESS, type Polygon2, type SplitLine, clipped } from '../../geometry/half-plane.ts';
import { type Partition, partition } from './partition.ts';
import { type PlanTriangle, planTriangles } from './plan-triangles.ts';

/**
 * Builds the tree that the game asks for the ground (docs/formats/viper-tracks.md). Each triangle answers
 * for itself and a few centimetres beyond, which closes hairline cracks; elsewhere there is no ground.
 * Upright faces are left out, and two surfaces over one point are refused.
 */
export function buildGround(mesh: GroundMesh): Ground {
  enforceLimit('groundTriangles', mesh.surfaces.length);
  const { triangles, stored } = planTriangles(mesh);
  if (triangles.length === 0) {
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
  return { ...ground, nodes: nodesOf(ground, triangles) };
}

/** What a cell answers with: the node that divides it further, a triangle, or no ground. */
type Branch = number | PlanTriangle | undefined;

const nodeOf = (branch: Branch) => (typeof branch === 'number' ? branch : -1);
const triangleOf = (branch: Branch) => (typeof branch === 'object' ? branch.index : -1);

function nodesOf(ground: Ground, triangles: readonly PlanTriangle[]): Ground['nodes'] {
  const { min, max } = boundsOf([ground.triangles.vertices]);
  const reach = Math.max(-min[0], -min[2], max[0], max[2]);
  // How far float32 rounding can move a line, here or in the game. It grows with distance from the origin.
  const rounding = 0.0001 + 1e-7 * reach;
  const whole = partition(ground, triangles, rounding);
  const nodes: { line: SplitLine; less: Branch; greater: Branch }[] = [];

  // Cells overhang their lines, so that they hold every point that rounding may send to them.
  function branchOf(part: Partition, cell: Polygon2): Branch {
    if (!('line' in part)) return boundCell(part, cell, []);
    const node = nodes.push({ line: part.line, less: undefined, greater: undefined }) - 1;
    nodes[node].less = branchOf(part.less, clipped(cell, part.line, LESS, rounding));
    nodes[node].greater = branchOf(part.greater, clipped(cell, part.line, GREATER, rounding));
    return node;
  }

  /** `passed` have already refused this cell. Offering it to them again would never end. */
  function boundCell(
    triangle: PlanTriangle | undefined,
    cell: Polygon2,
    passed: readonly PlanTriangle[],
  ): Branch {
    const bound = triangle && nextCellBound(triangle, cell, whole, passed);
    if (!bound) return triangle;
    const beyond = clipped(cell, bound, GREATER, rounding);
    const passedBeyond = [...passed, triangle];
    const node = nodes.push({ line: bound, less: undefined, greater: undefined }) - 1;
    nodes[node].less = boundCell(triangle, clipped(cell, bound, LESS, rounding), passed);
    nodes[node].greater = boundCell(crackFiller(whole, beyond, passedBeyond), beyond, passedBeyond);
    return node;
  }

  const edge = reach + 100;
  branchOf(whole, [-edge, -edge, -edge, edge, edge, edge, edge, -edge]);
  const columns = groundNodeColumns.create(nodes.length);
  nodes.forEach(({ line, less, greater }, at) => {
    columns.a[at] = line[0];
    columns.b[at] = line[1];
    columns.c[at] = line[2];
    columns.less[at] = nodeOf(less);
    columns.lessTriangle[at] = triangleOf(less);
    columns.greater[at] = nodeOf(greater);
    columns.greaterTriangle[at] = triangleOf(greater);
  });
  return columns;
}
