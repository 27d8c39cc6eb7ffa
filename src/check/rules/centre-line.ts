import { action, advice } from '../../base/advice.ts';
import { formatCount, formatNumber } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { claimMargin, hasWidth } from '../../engine/line-query.ts';
import { lineFormat } from '../../formats/viper/line.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';
import { isCentreLine, placeOfNode } from '../track.ts';

const { leastSectors, mostSectors } = gameLimits;

/** A reset car is put 2.5 m inside the edge, which in a narrower corridor is past the middle. */
export const NARROWEST_METRES = 5;
const ORIGIN_MARGIN_METRES = 0.001;

const moveNodes = {
  evidence: 'engine',
  remedy: 'Move a node a little along the line.',
  fix: 'safe',
} as const;

export const centreLine = family(
  every(lineFormat),
  {
    'line/sectors': {
      severity: 'error',
      when: `The centre line's sectors are not numbered 1, 2, ... in ${leastSectors} or more unbroken runs from node 0.`,
      effect: 'Laps are never counted, or are counted in the wrong place, one way round or both.',
      evidence: 'engine',
      remedy: advice`Number the sectors again in the folder from ${action('unpack')}, or build the track again.`,
    },
    'line/point-to-point': {
      severity: 'warning',
      when: 'The sectors run 1, 2, 1, 2, so two laps are counted each time round.',
      effect:
        'A one-lap race should end at the second sector 1, which is unconfirmed. Longer and reversed races do not work.',
      evidence: 'derived',
      remedy: 'Race one lap, forward.',
    },
    'line/too-many-sectors': {
      severity: 'error',
      when: `The centre line has over ${mostSectors} sectors.`,
      effect: 'The list of split times can fill up late in a race, and the game then quits.',
      evidence: 'engine',
      remedy: 'Join the sectors between the first and the last.',
      fix: 'safe',
    },
    'line/origin-unclaimed': {
      severity: 'error',
      when: 'No segment of the centre line has the point (0, 0) beside it.',
      effect: 'The game crashes as the race starts.',
      ...moveNodes,
    },
    'line/origin-marginal': {
      severity: 'warning',
      when: 'The point (0, 0) is beside a segment of the centre line by less than a millimetre.',
      effect: 'Rounding decides whether the game crashes as the race starts.',
      ...moveNodes,
    },
    'line/corridor-negative': {
      severity: 'error',
      when: "The centre line's width is not above 0, as when an AI line is used for it.",
      effect: 'Cars count as off the track everywhere, and a reset throws them off the map.',
      evidence: 'reported',
      remedy: 'Set the width to that of the road.',
      fix: 'safe',
    },
    'line/corridor-narrow': {
      severity: 'warning',
      when: `The centre line's width is under ${NARROWEST_METRES} m.`,
      effect: 'Cars that are on the road can be reset.',
      evidence: 'derived',
      remedy: 'Give the full width of the road, not half of it.',
    },
  },
  ({ content: line, member }, report) => {
    if (!isCentreLine(member)) return;
    const runs = line.nodes
      .map(({ sector }) => sector)
      .filter((sector, index, all) => sector !== all[index - 1]);
    const count = `It has ${formatCount(runs.length, 'sector')}.`;
    if (runs.join() === '1,2,1,2') report('line/point-to-point', 'The sectors run 1, 2, 1, 2.');
    else if (runs.some((sector, index) => sector !== index + 1))
      report(
        'line/sectors',
        `The sectors run ${runs.slice(0, 8).join(', ')}${runs.length > 8 ? ' and so on' : ''}.`,
      );
    else if (runs.length < leastSectors) report('line/sectors', count);
    else if (runs.length > mostSectors) report('line/too-many-sectors', count);

    const margin = claimMargin(line, 0, 0);
    const origin = { position: [0, 0, 0] } as const;
    if (margin === 0) report('line/origin-unclaimed', 'No segment claims the origin.', origin);
    else if (margin < ORIGIN_MARGIN_METRES)
      report('line/origin-marginal', 'The origin is barely claimed.', origin);

    line.nodes.forEach((node, index) => {
      if (hasWidth(node) && node.width >= NARROWEST_METRES) return;
      const code = hasWidth(node) ? 'line/corridor-narrow' : 'line/corridor-negative';
      report(
        code,
        `The corridor is ${formatNumber(node.width, 1)} m wide.`,
        placeOfNode(line.nodes, index, 'width'),
      );
    });
  },
);
