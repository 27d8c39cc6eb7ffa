import { STRENGTHS, driversFormat } from '../../formats/viper/drivers.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

export const drivers = family(
  every(driversFormat),
  {
    'ai/driver-overrun': {
      severity: 'error',
      when: 'A group of AI drivers has a count that is negative or above 16.',
      effect: 'The game overruns its table of drivers.',
      evidence: 'engine',
      remedy: 'Set the count to 1 to 16.',
    },
    'ai/no-drivers': {
      severity: 'warning',
      when: 'A group of AI drivers is empty.',
      effect: 'The game divides by zero and crashes, if that strength is ever raced.',
      evidence: 'engine',
      remedy: 'Set the count to 1 to 16.',
    },
  },
  ({ content: { groups } }, report) => {
    groups.forEach(({ driverCount, drivers: slots }, index) => {
      if (driverCount >= 1 && driverCount <= slots.length) return;
      const code = driverCount === 0 ? 'ai/no-drivers' : 'ai/driver-overrun';
      report(code, `${STRENGTHS[index]} has ${driverCount} drivers.`, {
        field: `groups[${index}].driverCount`,
      });
    });
  },
);
