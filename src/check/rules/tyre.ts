import { tyreFormat } from '../../formats/viper/tyre.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

export const tyre = family(
  every(tyreFormat),
  {
    'physics/tyre-width': {
      severity: 'error',
      when: "A tyre model's reference width is 0.",
      effect: 'The physics divides by it, and crashes.',
      evidence: 'engine',
      remedy: 'Give it a width in millimetres, or leave the `.tir` out.',
    },
  },
  ({ content }, report) => {
    if (content.referenceWidth === 0)
      report('physics/tyre-width', 'The reference width is 0.', { field: 'referenceWidth' });
  },
);
