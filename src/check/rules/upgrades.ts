import { upgradesFormat } from '../../formats/viper/upgrades.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

export const upgrades = family(
  every(upgradesFormat),
  {
    'career/upgrade-offset': {
      severity: 'error',
      when: 'An upgrade changes an offset where no `.cf` field starts.',
      effect: "Owning it corrupts the car's physics, or the memory beyond.",
      evidence: 'engine',
      remedy: 'Name a field of the `.cf`.',
    },
  },
  ({ content }, report) => {
    content.upgrades.forEach(({ name, changes }, index) => {
      for (const { field } of changes.filter((change) => typeof change.field === 'number')) {
        report('career/upgrade-offset', `"${name}" changes offset ${field}.`, {
          field: `upgrades[${index}].changes`,
        });
      }
    });
  },
);
