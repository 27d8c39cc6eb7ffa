import { extensionOf } from '../../base/files.ts';
import { formatNumber } from '../../base/words.ts';
import { GRAVITY } from '../../engine/units.ts';
import { type LineNode, lineFormat } from '../../formats/viper/line.ts';
import { planLength } from '../../geometry/vector.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';
import { isCentreLine, placeOfNode } from '../track.ts';
import { remakeLines as remedy } from './remedies.ts';

/** Well above what tyres give, to leave room for banking and downforce. */
const MOST_G = 2.5;

/** A car that stays longer in one segment counts as stranded, give or take its driver's allowance. */
const STRANDED_SECONDS = 6;

/** From the tangents, because the stored curvature is NaN in some add-ons that race. */
function curvatureBetween(from: LineNode, to: LineNode): number {
  const fromSize = planLength(from.tangentX, from.tangentZ);
  const toSize = planLength(to.tangentX, to.tangentZ);
  const turn = planLength(
    to.tangentX / toSize - from.tangentX / fromSize,
    to.tangentZ / toSize - from.tangentZ / fromSize,
  );
  return turn / from.segmentLength;
}

export const racingSpeeds = family(
  every(lineFormat),
  {
    'ai/no-speed': {
      severity: 'error',
      when: "A racing line's target speed is not above 0.",
      effect: 'AI cars stop there, and are reset.',
      evidence: 'engine',
      remedy,
      blocks: true,
    },
    'ai/too-fast': {
      severity: 'warning',
      when: `A target speed needs over ${MOST_G} g in its bend.`,
      effect: 'AI drivers never work out a speed for themselves, so they slide off there.',
      evidence: 'derived',
      remedy,
    },
    'ai/too-slow': {
      severity: 'warning',
      when: `A segment takes over ${STRANDED_SECONDS} s at its target speed.`,
      effect: 'An AI car there counts as stranded, and is reset.',
      evidence: 'engine',
      remedy,
    },
    'ai/no-braking-ramp': {
      severity: 'warning',
      when: `The target speed drops so suddenly that it needs over ${MOST_G} g of braking.`,
      effect: 'AI cars brake too late, and overshoot the bend.',
      evidence: 'derived',
      remedy,
    },
  },
  ({ content: { nodes }, member }, report) => {
    // A centre line's speeds are never read, and a driver's own line is tuned to that driver's grip.
    if (extensionOf(member.name) !== '.ili' || isCentreLine(member)) return;
    const at = (index: number) => placeOfNode(nodes, index, 'speed');
    nodes.forEach((node, index) => {
      const { speed, segmentLength } = node;
      if (!(speed > 0 && Number.isFinite(speed)))
        return report('ai/no-speed', `The target speed is ${speed}.`, at(index));
      const next = nodes[(index + 1) % nodes.length];
      const sideways = (Math.min(speed, next.speed) ** 2 * curvatureBetween(node, next)) / GRAVITY;
      const braking = (speed ** 2 - next.speed ** 2) / (2 * segmentLength * GRAVITY);
      if (sideways > MOST_G)
        report(
          'ai/too-fast',
          `${formatNumber(speed)} m/s needs ${formatNumber(sideways, 1)} g here.`,
          at(index),
        );
      const seconds = (2 * segmentLength) / (speed + next.speed);
      if (seconds > STRANDED_SECONDS)
        report('ai/too-slow', `This segment takes ${formatNumber(seconds)} s.`, at(index));
      if (braking > MOST_G && next.speed > 0) {
        const message = `It drops from ${formatNumber(speed)} to ${formatNumber(next.speed)} m/s in ${formatNumber(segmentLength)} m.`;
        report('ai/no-braking-ramp', message, at(index));
      }
    });
  },
);
