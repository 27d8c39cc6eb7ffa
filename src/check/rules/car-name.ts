import { action, advice } from '../../base/advice.ts';
import { stemOf } from '../../base/files.ts';
import { carLimits, carNameOf } from '../../engine/car-members.ts';
import { formerName, wholeCar } from '../car.ts';
import { family } from '../rule.ts';

const remedy = advice`Give the car another name with ${action('car rename')}.`;

export const carName = family(
  wholeCar,
  {
    'car/renamed': {
      severity: 'error',
      when: "A car's members are named for another file name.",
      effect: "The game forms their names from the file's, finds none, and quits in the car chooser.",
      evidence: 'engine',
      remedy: 'Give the file its old name again, or rename the members too.',
      fix: 'safe',
    },
    'car/name-has-dot': {
      severity: 'error',
      when: "A car's file name has a second dot.",
      effect: 'The game cuts the name at the first dot, fails to open that file, and quits.',
      evidence: 'engine',
      remedy: 'Take the dot out of the name, or move the file out of the game folder.',
    },
    'car/name-too-long': {
      severity: 'error',
      when: `A car's name has more than ${carLimits.nameLength} characters.`,
      effect: 'The game cannot find its members, and quits.',
      evidence: 'engine',
      remedy,
    },
    'car/name-characters': {
      severity: 'warning',
      when: "A car's name has characters other than letters, digits and underscores.",
      effect: 'Such names are not known to work.',
      evidence: 'reported',
      remedy,
    },
  },
  ({ members }, report, { file }) => {
    const name = carNameOf(file.name);
    if (stemOf(file.name) !== name)
      return report('car/name-has-dot', `The game takes this car for "${name}".`);
    if (name.length > carLimits.nameLength)
      report('car/name-too-long', `"${name}" has ${name.length} characters.`);
    if (!/^\w+$/.test(name)) report('car/name-characters', `"${name}" is not a plain name.`);
    const former = formerName(file.name, members);
    if (former !== undefined) report('car/renamed', `Its members are those of ${former}.car.`);
  },
);
