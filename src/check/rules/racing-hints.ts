import { formatNumber } from '../../base/words.ts';
import { offsetsFromCentre } from '../../engine/line-query.ts';
import { trackMembers } from '../../engine/track-file.ts';
import { median } from '../../geometry/series.ts';
import { family } from '../rule.ts';
import { placeOfNode, wholeTrack } from '../track.ts';
import { remakeLines as remedy } from './remedies.ts';

/** A little under the advised 10 m, since a segment's chord is shorter than its curve. */
const CLOSEST_METRES = 9;
const OFFSET_TOLERANCE_METRES = 2;

export const racingHints = family(
  wholeTrack,
  {
    'ai/nodes-too-close': {
      severity: 'warning',
      when: `Most nodes of a racing line are under ${CLOSEST_METRES} m apart.`,
      effect: 'AI drivers can pull the handbrake past the start line, and overcorrect after a mistake.',
      evidence: 'derived',
      remedy,
    },
    'ai/no-apexes': {
      severity: 'warning',
      when: "A racing line's distance to the next apex is 0 throughout.",
      effect: 'Timid AI drivers lift all round the lap.',
      evidence: 'engine',
      remedy,
    },
    'ai/wrong-offset': {
      severity: 'warning',
      when: `A racing line's stored offset from the centre line is over ${OFFSET_TOLERANCE_METRES} m out at a tenth of its nodes.`,
      effect: 'AI drivers misjudge where the road is, and pass on the verge.',
      evidence: 'engine',
      remedy,
    },
  },
  ({ ways }, report) => {
    for (const { centre, racing } of ways) {
      // A missing rdefault.ili has a rule of its own.
      if (!racing || (racing.member === trackMembers.forward && centre !== ways[0].centre)) continue;
      const { line, member } = racing;
      const { nodes } = line;
      const spacing = median(nodes.map(({ segmentLength }) => segmentLength));
      if (spacing < CLOSEST_METRES)
        report('ai/nodes-too-close', `Its nodes are ${formatNumber(spacing, 1)} m apart.`, { member });
      if (nodes.every(({ toApex }) => toApex === 0)) report('ai/no-apexes', 'It marks no apex.', { member });

      const offsets = offsetsFromCentre(line, centre);
      const wrong = nodes.flatMap(({ offset }, index) =>
        Math.abs(offset - offsets[index]) <= OFFSET_TOLERANCE_METRES ? [] : index,
      );
      if (wrong.length <= nodes.length / 10) continue;
      const message = `The offset is wrong at ${formatNumber(wrong.length)} of ${formatNumber(nodes.length)} nodes.`;
      report('ai/wrong-offset', message, { member, ...placeOfNode(nodes, wrong[0], 'offset') });
    }
  },
);
