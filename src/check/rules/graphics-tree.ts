import { gameLimits } from '../../engine/limits.ts';
import { type GraphicsNode, PlacedMode, graphicsFormat, isMeshNode } from '../../formats/viper/graphics.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const MODES: readonly number[] = Object.values(PlacedMode);

/** The numbers of a node's header that the draw walk reads. */
function numbersOf(node: GraphicsNode): number[] {
  if (node.kind === 'sphere') return node.culls ? [...node.centre, node.radius] : [];
  if (node.kind === 'band') return [...node.centre, node.near, node.far];
  return node.kind === 'placed' ? node.position : [];
}

export const graphicsTree = family(
  every(graphicsFormat),
  {
    'graphics/shared-node': {
      severity: 'error',
      when: 'Two links lead to one node, or the links run in a circle.',
      effect: 'The game relocates the node twice, and crashes or hangs as the track loads.',
      evidence: 'engine',
      remedy: 'Build the track again.',
      blocks: true,
    },
    'graphics/mode': {
      severity: 'error',
      when: 'A placed mesh has a mode other than 1, 2 or 4.',
      effect: 'The game quits when it comes to draw it.',
      evidence: 'engine',
      remedy: 'Use 1 or 2 for a billboard, and 4 for the model of a wobble.',
    },
    'graphics/wobble-id': {
      severity: 'error',
      when: `A wobble's model has an id outside 0 to ${gameLimits.wobbles - 1}, or one that another has.`,
      effect: 'The game quits as the track loads.',
      evidence: 'engine',
      remedy: 'Give each wobble an id of its own.',
    },
    'graphics/not-finite': {
      severity: 'error',
      when: 'The centre, radius or range of a node is not a number.',
      effect: 'What is below it is drawn as garbage, or never.',
      evidence: 'derived',
      remedy: 'Correct the number, or build the track again.',
    },
    'graphics/child-of-mesh': {
      severity: 'warning',
      when: 'A mesh node has children.',
      effect: 'They are never drawn.',
      evidence: 'engine',
      remedy: 'Link them as siblings.',
    },
  },
  ({ content: { nodes } }, report) => {
    const linked = new Set<number>();
    const wobbleIds = new Set<number>();
    nodes.forEach((node, index) => {
      const at = (field: string) => ({ field: `nodes[${index}].${field}` });
      for (const link of ['sibling', 'child'] as const) {
        if (linked.has(node[link]))
          report('graphics/shared-node', `Another link leads to node ${node[link]}.`, at(link));
        if (node[link] !== -1) linked.add(node[link]);
      }
      if (isMeshNode(node) && node.child !== -1) {
        report('graphics/child-of-mesh', `Node ${node.child} hangs under a mesh.`, at('child'));
      }
      if (numbersOf(node).some(Number.isNaN))
        return report('graphics/not-finite', `This ${node.kind} node holds NaN.`, {
          field: `nodes[${index}]`,
        });
      if (node.kind !== 'placed') return;

      const { mode, id, position } = node;
      if (!MODES.includes(mode)) report('graphics/mode', `The mode is ${mode}.`, { ...at('mode'), position });
      if (mode !== PlacedMode.wobble) return;
      const fault = wobbleIds.has(id) ? 'taken' : (id < 0 || id >= gameLimits.wobbles) && 'out of range';
      if (fault) report('graphics/wobble-id', `The id ${id} is ${fault}.`, { ...at('id'), position });
      wobbleIds.add(id);
    });
  },
);
