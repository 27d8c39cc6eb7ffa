import { formatNumber } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { type LineNode, lineFormat } from '../../formats/viper/line.ts';
import { planLength } from '../../geometry/vector.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';
import { placeOfNode } from '../track.ts';
import { remakeLines as remedy } from './remedies.ts';

const LEAST_NODES = 4;
const STALE_METRES = 2;
const WRONG_METRES = 20;

/** Beyond this ratio between neighbours the look-ahead lands far from where it should. */
const UNEVEN_RATIO = 3;

function nodeFault(
  { x, z, tangentX, tangentZ, segmentLength, distance }: LineNode,
  next: LineNode,
): string | undefined {
  if (!Number.isFinite(x + z + tangentX + tangentZ + segmentLength + distance)) {
    return 'Its place, tangent or distance is not a finite number.';
  }
  if (x === next.x && z === next.z) return 'The next node is in the same place.';
  if (segmentLength <= 0) return `The distance to the next node is ${segmentLength}.`;
  return tangentX === 0 && tangentZ === 0 ? 'Its tangent is zero.' : undefined;
}

export const lineNodes = family(
  every(lineFormat),
  {
    'line/node-count': {
      severity: 'error',
      when: `A line has fewer than ${LEAST_NODES} nodes, or more than ${formatNumber(gameLimits.lineNodes)}.`,
      effect: 'The game overruns its memory as the race starts.',
      evidence: 'derived',
      remedy,
      blocks: true,
    },
    'line/bad-node': {
      severity: 'error',
      when: 'A node is repeated, or has no length, no tangent, or a place that is not a number.',
      effect: 'The game hangs or crashes when a car gets there.',
      evidence: 'engine',
      remedy,
      blocks: true,
    },
    'line/out-of-world': {
      severity: 'error',
      when: `A node is ${formatNumber(gameLimits.worldMetres)} m or more from the origin, along x or z.`,
      effect: 'A car that gets there is reset, over and over.',
      evidence: 'engine',
      remedy: 'Move the track toward the origin, or make it smaller.',
    },
    'line/backward-tangent': {
      severity: 'error',
      when: "A node's tangent points against the order of the nodes.",
      effect: 'The game loses track of cars there, and tells them that they are going the wrong way.',
      evidence: 'derived',
      remedy,
    },
    'line/wrong-distance': {
      severity: 'error',
      when: `A node's distance from the start is over ${WRONG_METRES} m from the sum of the lengths before it.`,
      effect: 'The lap length, the race order and the places on the grid come out wrong.',
      evidence: 'derived',
      remedy,
    },
    'line/stale-length': {
      severity: 'warning',
      when: "A segment's stored length does not match the places of its nodes, or a distance from the start is a little out.",
      effect: 'The lap length comes out wrong, and AI drivers look too far ahead or not far enough.',
      evidence: 'derived',
      remedy,
    },
    'line/uneven': {
      severity: 'note',
      when: `A segment is over ${UNEVEN_RATIO} times as long as its neighbour.`,
      effect: 'AI drivers misjudge how far ahead they look, and cut in or weave there.',
      evidence: 'derived',
      remedy,
    },
  },
  ({ content: { nodes } }, report) => {
    if (nodes.length < LEAST_NODES || nodes.length > gameLimits.lineNodes) {
      return report('line/node-count', `It has ${formatNumber(nodes.length)} nodes.`);
    }
    const faults = nodes.map((node, index) => nodeFault(node, nodes[(index + 1) % nodes.length]));
    faults.forEach((fault, index) => fault && report('line/bad-node', fault, { field: `nodes[${index}]` }));
    if (faults.some(Boolean)) return;

    let travelled = 0;
    const reportRow = (code: Parameters<typeof report>[0], message: string, index: number) =>
      report(code, message, placeOfNode(nodes, index));
    nodes.forEach(({ x, z, tangentX, tangentZ, segmentLength, distance }, index) => {
      const next = nodes[(index + 1) % nodes.length];
      const previous = nodes[(index || nodes.length) - 1];
      if (Math.max(Math.abs(x), Math.abs(z)) >= gameLimits.worldMetres) {
        reportRow('line/out-of-world', 'This node is outside the world.', index);
      }
      if (tangentX * (next.x - previous.x) + tangentZ * (next.z - previous.z) < 0) {
        reportRow('line/backward-tangent', 'Its tangent points backward.', index);
      }
      // The length may be that of the curve, which is longer than the chord in a bend.
      const chord = planLength(next.x - x, next.z - z);
      if (Math.abs(segmentLength - chord) > 0.5 + 0.25 * chord) {
        const message = `The next node is ${formatNumber(chord, 1)} m away, not ${formatNumber(segmentLength, 1)} m.`;
        reportRow('line/stale-length', message, index);
      }
      const drift = Math.abs(distance - travelled);
      if (drift > STALE_METRES) {
        const message = `It is ${formatNumber(travelled, 1)} m into the lap, not ${formatNumber(distance, 1)} m.`;
        reportRow(drift > WRONG_METRES ? 'line/wrong-distance' : 'line/stale-length', message, index);
      }
      travelled += segmentLength;
      const ratio = segmentLength / next.segmentLength;
      if (Math.max(ratio, 1 / ratio) > UNEVEN_RATIO) {
        const message = `A segment of ${formatNumber(next.segmentLength, 1)} m follows one of ${formatNumber(segmentLength, 1)} m.`;
        reportRow('line/uneven', message, index);
      }
    });
  },
);
