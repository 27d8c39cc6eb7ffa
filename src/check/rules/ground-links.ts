import { groundFormat } from '../../formats/viper/ground.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const remedy = 'Rebuild the tree from the triangles.';

export const groundLinks = family(
  every(groundFormat),
  {
    'ground/bad-link': {
      severity: 'error',
      when: 'The root, a child or a leaf of the ground tree names a node or triangle that does not exist.',
      effect: 'The game quits as the track loads, or crashes when a wheel gets there.',
      evidence: 'engine',
      remedy,
      fix: 'safe',
      blocks: true,
    },
    'ground/shared-node': {
      severity: 'error',
      when: 'A node of the ground tree has two parents, or the links run in a circle.',
      effect: 'The game rewrites the node twice, and crashes or hangs as the track loads.',
      evidence: 'engine',
      remedy,
      fix: 'safe',
      blocks: true,
    },
  },
  ({ content: { root, nodes, triangles } }, report) => {
    const nodeCount = nodes.a.length;
    const triangleCount = triangles.surfaces.length;
    if (root < 0 || root >= nodeCount) {
      return report('ground/bad-link', `The root is node ${root} of ${nodeCount}.`, { field: 'root' });
    }
    // Shipped trees hold unreachable nodes, and stale triangles beside children; the game reads neither.
    const reached = new Uint8Array(nodeCount);
    reached[root] = 1;
    const pending = [root];
    function follow(node: number, side: 'less' | 'greater', child: number, triangle: number): void {
      if (child === -1) {
        if (triangle >= -1 && triangle < triangleCount) return;
        const field = `nodes[${node}].${side}Triangle`;
        report('ground/bad-link', `It names triangle ${triangle} of ${triangleCount}.`, { field });
      } else if (reached[child] === 0) {
        reached[child] = 1;
        pending.push(child);
      } else {
        const at = { field: `nodes[${node}].${side}` };
        if (reached[child] === 1) report('ground/shared-node', `Another link leads to node ${child}.`, at);
        else report('ground/bad-link', `It names node ${child} of ${nodeCount}.`, at);
      }
    }
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      follow(node, 'less', nodes.less[node], nodes.lessTriangle[node]);
      follow(node, 'greater', nodes.greater[node], nodes.greaterTriangle[node]);
    }
  },
);
