import { claimMargin } from '../../engine/line-query.ts';
import type { Line, LineNode } from '../../formats/viper/line.ts';
import { planLength } from '../../geometry/vector.ts';

const MARGIN_METRES = 0.25;

/** The least turn of a node's tangent that puts the origin ahead of it (`side` 1) or behind it (-1). */
function aimed(node: LineNode, side: 1 | -1): { node: LineNode; turn: number } {
  const size = planLength(node.tangentX, node.tangentZ);
  const [x, z] = [node.tangentX / size, node.tangentZ / size];
  const ahead = -(node.x * x + node.z * z);
  const right = -(node.x * z - node.z * x);
  if (side * ahead >= MARGIN_METRES) return { node, turn: 0 };
  const turn = (side * 2 * MARGIN_METRES - ahead) / right;
  const tangentX = Math.fround(node.tangentX + turn * node.tangentZ);
  const tangentZ = Math.fround(node.tangentZ - turn * node.tangentX);
  return { node: { ...node, tangentX, tangentZ }, turn: Math.abs(turn) };
}

/**
 * The race crashes unless some segment of the centre line claims (0, 0). Where none clearly does, as on
 * a circle round the origin, two tangents are turned by a fraction of a degree. No node moves.
 */
export function claimOrigin(line: Line): Line {
  if (claimMargin(line, 0, 0) >= MARGIN_METRES) return line;
  const nodes = [...line.nodes];
  const options = nodes.map((node, segment) => {
    const [start, end] = [aimed(node, 1), aimed(nodes[(segment + 1) % nodes.length], -1)];
    return { segment, start, end, turn: Math.max(start.turn, end.turn) };
  });
  const { segment, start, end } = options.reduce((best, option) => (option.turn < best.turn ? option : best));
  nodes[segment] = start.node;
  nodes[(segment + 1) % nodes.length] = end.node;
  return { ...line, nodes };
}
