import { worldPlaneFormat } from '../../formats/viper/world-plane.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

export const worldPlane = family(
  every(worldPlaneFormat),
  {
    'track/world-plane': {
      severity: 'error',
      when: '`track.bsp` has a node without a triangle, or a link that leads outside it.',
      effect: 'The game quits or crashes as the track loads.',
      evidence: 'engine',
      remedy: 'Replace it with the one that every track shares.',
      fix: 'safe',
    },
  },
  ({ content, member }, report) => {
    for (const field of ['triangleOffset', 'frontOffset', 'backOffset'] as const) {
      const offset = content[field];
      if (offset >= member.payload.length || (offset === 0 && field === 'triangleOffset')) {
        report('track/world-plane', `This link is ${offset}.`, { field });
      }
    }
  },
);
