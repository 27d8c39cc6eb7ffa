// Which nodes of `track.grf` the game draws from where (docs/formats/viper-tracks.md).
import { type Graphics, type GraphicsNode, type MeshNode, PlacedMode } from '../formats/viper/graphics.ts';
import { type Vec3, distance, dot, subtract } from '../geometry/vector.ts';

/** In metres, with the game's default options. */
const USUAL_DRAW_DISTANCE = 1150;
const FARTHEST_BILLBOARD = 300;
const NEVER = -1;

export type PlacedNode = Extract<MeshNode, { kind: 'placed' }>;

export interface Viewpoint {
  position: Vec3;
  /** Of unit length. */
  forward: Vec3;
  /** In metres; the default option when absent. */
  drawDistance?: number;
}

const depthOf = (point: Vec3, { position, forward }: Viewpoint) => dot(subtract(point, position), forward);

function showsChildren(node: GraphicsNode, viewpoint: Viewpoint | undefined): boolean {
  if (node.kind === 'sphere') {
    if (!viewpoint || node.culls === 0) return true;
    const depth = depthOf(node.centre, viewpoint);
    return depth >= -node.radius && depth < (viewpoint.drawDistance ?? USUAL_DRAW_DISTANCE) + node.radius;
  }
  if (node.kind === 'band') {
    if (node.near === NEVER) return false;
    if (!viewpoint) return node.near === 0;
    const away = distance(node.centre, viewpoint.position);
    // At full detail, and not in the mirror.
    const squared = away * away + 4;
    return node.near * node.near <= squared && squared < node.far * node.far;
  }
  return node.kind === 'group';
}

/**
 * The mesh nodes that the walk reaches, in its order, with billboards and the models of wobbles among them.
 * With no viewpoint, the whole track at full detail.
 */
export function reachedMeshes({ nodes }: Graphics, viewpoint?: Viewpoint): MeshNode[] {
  const reached: MeshNode[] = [];
  // A damaged file may link back to an earlier node.
  const isSeen = new Uint8Array(nodes.length);
  const waiting = [0];
  for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
    if (isSeen[index] !== 0) continue;
    isSeen[index] = 1;
    const node = nodes[index];
    waiting.push(node.sibling);
    if (node.kind === 'mesh' || node.kind === 'placed') reached.push(node);
    else if (showsChildren(node, viewpoint)) waiting.push(node.child);
  }
  return reached;
}

export const isBillboard = (node: MeshNode): node is PlacedNode & { mode: 1 | 2 } =>
  node.kind === 'placed' && (node.mode === PlacedMode.billboard || node.mode === PlacedMode.uprightBillboard);

/** Whether a billboard that the walk has queued is then drawn. */
export function showsBillboard({ position }: PlacedNode, viewpoint: Viewpoint): boolean {
  const reach = Math.min(FARTHEST_BILLBOARD, (viewpoint.drawDistance ?? USUAL_DRAW_DISTANCE) / 4);
  return depthOf(position, viewpoint) >= 0 && distance(position, viewpoint.position) < reach;
}

/** The models of wobbles. They are registered on load, wherever they hang in the tree. */
export function wobbleModels({ nodes }: Graphics): PlacedNode[] {
  return nodes.filter(
    (node): node is PlacedNode => node.kind === 'placed' && node.mode === PlacedMode.wobble,
  );
}

/** Where the x, y and z of a standing wobble's model point in the world. */
// prettier-ignore
export const WOBBLE_AXES: readonly Vec3[] = [[1, 0, 0], [0, 0, 1], [0, -1, 0]];
