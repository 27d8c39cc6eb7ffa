import { action, advice } from '../../../base/advice.ts';
import { formatCount } from '../../../base/words.ts';
import {
  type CarRow,
  type CircuitRow,
  FEWEST_CARS,
  MOST_CIRCUITS,
  carListFormat,
  circuitListFormat,
  mostCarsIn,
} from '../../../formats/pod/lists.ts';
import { type Rules, family } from '../../rule.ts';
import { fileOf, single } from '../../subjects.ts';

const MOST_LAPS = 8;
const MOST_SECTORS = 5;

const rowRules = {
  'pod/row-unnamed': {
    severity: 'error',
    when: "A row's file name is empty, or it or the menu name fills its field with no zero.",
    effect: 'The game looks for a file that is not there, or shows stray text.',
    evidence: 'reported',
    remedy: 'Give it a file name of 1 to 19 characters and a menu name of at most 63.',
  },
  'pod/row-repeated': {
    severity: 'warning',
    when: 'Two rows of a list name the same file.',
    effect: 'It is in the menu twice.',
    evidence: 'derived',
    remedy: 'Remove one of the rows.',
  },
  'pod/row-junk': {
    severity: 'warning',
    when: 'A text field of a list has bytes after its zero.',
    effect: "The game should not mind, but its own files have none and other tools' readers refuse them.",
    evidence: 'reported',
    remedy: 'Convert the list to JSON, delete the row\'s "kept", and convert it back.',
  },
} satisfies Rules;

const anyList = single<['circuits' | 'cars', (CircuitRow | CarRow)[]]>((examination) => {
  const [circuits, cars] = [examination.as(circuitListFormat)?.circuits, examination.as(carListFormat)?.cars];
  return circuits ? ['circuits', circuits] : cars && ['cars', cars];
});

export const podRows = family(anyList, rowRules, ([field, rows], report) => {
  const stems = new Set<string>();
  for (const [index, { stem, name, kept }] of rows.entries()) {
    const place = { field: `${field}[${index}]` };
    if (stem === '' || stem.length >= 20 || name.length >= 64)
      report(
        'pod/row-unnamed',
        `Its file name has ${stem.length} characters, and its menu name ${name.length}.`,
        place,
      );
    if (kept) report('pod/row-junk', `${stem} has junk in ${Object.keys(kept).join(', ')}.`, place);
    if (stems.has(stem.toLowerCase())) report('pod/row-repeated', `${stem} is listed again.`, place);
    stems.add(stem.toLowerCase());
  }
});

export const podCircuitList = family(
  fileOf(circuitListFormat),
  {
    'pod/circuit-count': {
      severity: 'error',
      when: `The list has no circuit, or more than the ${MOST_CIRCUITS.retail} that the game reads.`,
      effect: 'There is nothing to race, or the last circuits are missing.',
      evidence: 'engine',
      remedy: advice`Use ${action('pod circuits add')} or \`remove\`.`,
    },
    'pod/circuit-number': {
      severity: 'error',
      when: 'Two circuits have the same group and number.',
      effect: 'The game finds a circuit by those two, so it takes one for the other.',
      evidence: 'engine',
      remedy: advice`Give one another number with ${action('pod circuits set', { options: { number: true } })}.`,
    },
    'pod/circuit-laps': {
      severity: 'warning',
      when: `A circuit has no laps, or more than ${MOST_LAPS}.`,
      effect: 'The race does not work properly.',
      evidence: 'reported',
      remedy: advice`Set them with ${action('pod circuits set', { options: { laps: true } })}.`,
    },
    'pod/circuit-sectors': {
      severity: 'warning',
      when: `A circuit has no timing sectors, or more than the ${MOST_SECTORS} that a circuit file has times for.`,
      effect: 'Split times may be wrong. The shipped circuits have 2 to 4.',
      evidence: 'derived',
      remedy: advice`Set them with ${action('pod circuits set', { options: { sectors: true } })}.`,
    },
  },
  ({ edition, circuits }, report) => {
    if (circuits.length === 0 || circuits.length > MOST_CIRCUITS[edition])
      report('pod/circuit-count', `It has ${formatCount(circuits.length, 'circuit')}.`);
    const stemById = new Map<string, string>();
    for (const [index, { stem, group, number, laps, sectors }] of circuits.entries()) {
      const place = { field: `circuits[${index}]` };
      const id = `group ${group}, number ${number}`;
      const first = stemById.get(id);
      if (first === undefined) stemById.set(id, stem);
      else report('pod/circuit-number', `${stem} and ${first} are both ${id}.`, place);
      if (laps < 1 || laps > MOST_LAPS) report('pod/circuit-laps', `${stem} has ${laps} laps.`, place);
      if (sectors < 1 || sectors > MOST_SECTORS)
        report('pod/circuit-sectors', `${stem} has ${sectors} sectors.`, place);
    }
  },
);

export const podCarList = family(
  fileOf(carListFormat),
  {
    'pod/car-count': {
      severity: 'error',
      when: `A car list has fewer than ${FEWEST_CARS} cars, or more than 8 (32 in \`VOITURE2.BIN\`).`,
      effect: 'A race with opponents crashes, or the game has no room for the last cars.',
      evidence: 'reported',
      remedy: advice`Use ${action('pod cars add')} or \`remove\`.`,
    },
  },
  ({ cars }, report, { file }) => {
    const most = mostCarsIn(file.name);
    if (cars.length < FEWEST_CARS || cars.length > most)
      report(
        'pod/car-count',
        `It has ${formatCount(cars.length, 'car')}, and may have ${FEWEST_CARS} to ${most}.`,
      );
  },
);
