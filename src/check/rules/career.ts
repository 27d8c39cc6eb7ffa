import { careerFormat } from '../../formats/viper/career.ts';
import { seasonFormat } from '../../formats/viper/season.ts';
import { upgradesFormat } from '../../formats/viper/upgrades.ts';
import { family } from '../rule.ts';
import { every, fileOf } from '../subjects.ts';

const MOST_EVENTS = 32;
const COUNTS = { careerClass: 4, nextEvent: MOST_EVENTS + 1 } as const;

export const career = family(
  fileOf(careerFormat),
  {
    'career/out-of-range': {
      severity: 'error',
      when: "A saved career's class is not 0 to 3, or its next event is not 0 to 32.",
      effect: 'The game reads past its tables when the career is opened.',
      evidence: 'engine',
      remedy: 'Convert the career to JSON, correct the number, and convert it back.',
    },
    'career/checksum': {
      severity: 'warning',
      when: "A saved career's checksum does not match its content.",
      effect: 'The game may refuse the career as damaged.',
      evidence: 'derived',
      remedy: 'Convert the career to JSON, set `checksumError` to 0, and convert it back.',
    },
  },
  ({ body, checksumError }, report) => {
    if (checksumError !== 0) report('career/checksum', `The checksum is out by ${checksumError}.`);
    for (const field of ['careerClass', 'nextEvent'] as const) {
      if (body[field] >= 0 && body[field] < COUNTS[field]) continue;
      report('career/out-of-range', `This is ${body[field]}.`, { field: `body.${field}` });
    }
  },
);

export const season = family(
  every(seasonFormat),
  {
    'career/long-season': {
      severity: 'error',
      when: `A season has more than ${MOST_EVENTS} events.`,
      effect: "The later results overrun each driver's record in the saved career.",
      evidence: 'derived',
      remedy: 'Remove some events.',
    },
  },
  ({ content: { events } }, report) => {
    if (events.length > MOST_EVENTS)
      report('career/long-season', `It has ${events.length} events.`, { field: 'events' });
  },
);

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
