import { type GraphicsNode, graphicsFormat, isMeshNode } from '../../formats/viper/graphics.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { isEverShown } from '../drawn.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

/** Less than this is never noticed. */
const OVERHANG_METRES = 2;

/** Spheres nested deeper than this are not measured, which keeps the work in proportion to the file. */
const DEEPEST_SPHERE = 32;

function reachOf(positions: Float32Array, centre: Vec3): number {
  let most = 0;
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at] - centre[0];
    const y = positions[at + 1] - centre[1];
    const z = positions[at + 2] - centre[2];
    most = Math.max(most, x * x + y * y + z * z);
  }
  return Math.sqrt(most);
}

interface Sphere {
  index: number;
  centre: Vec3;
  radius: number;
  /** To the furthest vertex below it. */
  reach: number;
}

function measuredSpheres(nodes: readonly GraphicsNode[]): Sphere[] {
  const spheres: Sphere[] = [];
  const pending = [{ index: 0, above: [] as Sphere[] }];
  for (let next; (next = pending.pop());) {
    const { index, above } = next;
    const node = nodes[index];
    if (node.sibling !== -1) pending.push({ index: node.sibling, above });
    if (node.kind === 'mesh') {
      for (const sphere of above)
        sphere.reach = Math.max(sphere.reach, reachOf(node.vertices.positions, sphere.centre));
    }
    if (isMeshNode(node) || node.child === -1) continue;
    const culls = node.kind === 'sphere' && node.culls !== 0 && above.length < DEEPEST_SPHERE;
    const own = culls ? [{ index, centre: node.centre, radius: node.radius, reach: 0 }] : [];
    spheres.push(...own);
    pending.push({ index: node.child, above: [...above, ...own] });
  }
  return spheres;
}

export const graphicsCulling = family(
  every(graphicsFormat),
  {
    'graphics/sphere-too-small': {
      severity: 'warning',
      when: 'A culling sphere does not enclose the meshes below it.',
      effect: 'They vanish while still in view, as the camera passes.',
      evidence: 'derived',
      remedy: 'Enlarge the sphere, or build the track again.',
    },
    'graphics/empty-band': {
      severity: 'note',
      when: 'A distance band ends before it starts.',
      effect: 'What is below it is never drawn.',
      evidence: 'engine',
      remedy: 'Make `far` greater than `near`.',
    },
  },
  ({ content: { nodes } }, report) => {
    for (const { index, centre, radius, reach } of measuredSpheres(nodes)) {
      if (!(reach > radius + OVERHANG_METRES)) continue;
      const message = `Its radius is ${radius.toFixed(1)} m, and its meshes reach ${reach.toFixed(1)} m.`;
      report('graphics/sphere-too-small', message, { field: `nodes[${index}].radius`, position: centre });
    }
    nodes.forEach((node, index) => {
      if (node.kind !== 'band' || node.near === -1 || isEverShown(node)) return;
      const message = `It runs from ${node.near.toFixed(0)} m to ${node.far.toFixed(0)} m.`;
      report('graphics/empty-band', message, { field: `nodes[${index}]`, position: node.centre });
    });
  },
);
