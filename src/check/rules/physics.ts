import { action, advice } from '../../base/advice.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import { tyreRadius } from '../../engine/car-wheels.ts';
import {
  type Physics,
  type PhysicsField,
  physicsFieldNames,
  physicsFormat,
} from '../../formats/viper/physics.ts';
import { tyreFormat } from '../../formats/viper/tyre.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const DIVISORS = ['mass', 'mx', 'my', 'mz', 'power_max', 'power_rpm', 'redline', 'engine_inertia'] as const;

// prettier-ignore
const SIZES = [
  'width', 'wheelbase', 'ftrack', 'torque_max', 'wheel_lock', 'ftyre_width', 'rtyre_width',
  'fgrip_scale', 'rgrip_scale', 'ftyre_stiffness_scale', 'rtyre_stiffness_scale',
] as const;

type Fault = [field: PhysicsField, message: string];

const valuesWhere = (
  physics: Physics,
  fields: readonly PhysicsField[],
  isWrong: (value: number) => boolean,
) =>
  fields.filter((name) => isWrong(physics[name])).map((name): Fault => [name, `This is ${physics[name]}.`]);

function zeroDivisors(physics: Physics): Fault[] {
  const { front, rear, finalDrive } = resolveSetup(physics);
  const faults = valuesWhere(physics, DIVISORS, (value) => value === 0);
  if (physics.power_rpm === physics.torque_rpm)
    faults.push(['torque_rpm', 'Torque and power peak at the same rpm.']);
  if (front.springs === 0) faults.push(['fsprings1', 'The front spring rate comes to 0.']);
  if (rear.springs === 0) faults.push(['rsprings1', 'The rear spring rate comes to 0.']);
  if (finalDrive === 0) faults.push(['rear_end_ratio1', 'The final drive comes to 0.']);
  if ([0, 100].includes(physics.weight_distribution))
    faults.push(['weight_distribution', 'One axle carries all the weight.']);
  return faults;
}

function impossibleValues(physics: Physics): Fault[] {
  const faults = valuesWhere(physics, [...DIVISORS, ...SIZES], (value) => value <= 0);
  const { front, rear, finalDrive, massPounds } = resolveSetup(physics);
  if (physics.mass > 0 && massPounds <= 0) faults.push(['mass_add1', `The mass comes to ${massPounds}.`]);
  if (front.springs < 0) faults.push(['fsprings1', 'The front spring rate is negative.']);
  if (rear.springs < 0) faults.push(['rsprings1', 'The rear spring rate is negative.']);
  if (finalDrive < 0) faults.push(['rear_end_ratio1', 'The final drive is negative.']);
  const share = physics.weight_distribution;
  if (share < 0 || share > 100) faults.push(['weight_distribution', `The front axle carries ${share}%.`]);
  if (tyreRadius(physics, 'front') <= 0) faults.push(['ftyre_rim', 'The front tyres have no radius.']);
  if (tyreRadius(physics, 'rear') <= 0) faults.push(['rtyre_rim', 'The rear tyres have no radius.']);
  return faults;
}

const remedy = advice`Correct the value with ${action('car set')}.`;

export const physics = family(
  every(physicsFormat),
  {
    'physics/not-finite': {
      severity: 'error',
      when: 'A value is infinite or not a number.',
      effect: "The car's physics breaks down as the race starts.",
      evidence: 'derived',
      remedy,
      blocks: true,
    },
    'physics/divisor': {
      severity: 'error',
      when: 'A mass, an inertia, the power, its rpm, the redline, a spring rate or the final drive is 0; the two peaks share an rpm; or one axle carries all the weight.',
      effect: 'The physics divides by zero and crashes.',
      evidence: 'derived',
      remedy,
      blocks: true,
    },
    'physics/impossible': {
      severity: 'warning',
      when: 'A mass, an inertia, the power, its rpm, the redline, a spring rate or the final drive is negative, or the width, the wheelbase, the front track, the torque, the steering lock, a tyre or its grip is 0 or less.',
      effect: 'The car is likely to fly apart, sink or be undrivable.',
      evidence: 'derived',
      remedy,
      blocks: true,
    },
    'physics/aeroplane': {
      severity: 'note',
      when: 'The rear track is negative.',
      effect: 'The game makes the car an aeroplane.',
      evidence: 'engine',
      remedy: 'Make it positive, unless that is meant.',
    },
  },
  ({ content }, report) => {
    const kinds = [
      ['physics/not-finite', valuesWhere(content, physicsFieldNames, (value) => !Number.isFinite(value))],
      ['physics/divisor', zeroDivisors(content)],
      ['physics/impossible', impossibleValues(content)],
    ] as const;
    const [code, faults] = kinds.find(([, found]) => found.length > 0) ?? kinds[0];
    for (const [field, message] of faults) report(code, message, { field });
    if (content.rtrack < 0) report('physics/aeroplane', 'The rear track is negative.', { field: 'rtrack' });
  },
);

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
