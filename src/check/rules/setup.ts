import { SAVED_SETUP_BYTES, type Setup, savedSetupFormat, setupFormat } from '../../formats/viper/setup.ts';
import { type Subject, family } from '../rule.ts';
import { either, fileOf, single } from '../subjects.ts';

type AnySetup = Omit<Setup, 'trailing'>;
const everySetup: Subject<AnySetup> = either(setupFormat, fileOf(savedSetupFormat));

const savedFile = single(({ format, file }) => (format === savedSetupFormat ? file.bytes : undefined));

export const savedSetupSize = family(
  savedFile,
  {
    'setup/size': {
      severity: 'warning',
      when: `A saved set-up does not have exactly ${SAVED_SETUP_BYTES} bytes.`,
      effect: 'The game passes it over, and takes the next set-up that it finds.',
      evidence: 'engine',
      remedy: 'Delete it, and save the set-up again in the garage.',
      blocks: true,
    },
  },
  ({ length }, report) => {
    if (length !== SAVED_SETUP_BYTES) report('setup/size', `It has ${length} bytes.`);
  },
);

const WHEEL_LOCK = { least: Math.fround(0.01), most: Math.fround(1.01) };
const LEAST_GEAR = 0.01;

function firstNotFinite(setup: AnySetup): string | undefined {
  const isBroken = (value: unknown) => typeof value === 'number' && !Number.isFinite(value);
  return Object.entries(setup).find(
    ([field, value]) => !field.startsWith('damperGraph') && [value].flat().some(isBroken),
  )?.[0];
}

export const setup = family(
  everySetup,
  {
    'setup/wheel-lock': {
      severity: 'error',
      when: 'The wheel lock is outside 0.01 to 1.01, as in a file of zeros.',
      effect: 'The game quits as the race starts.',
      evidence: 'engine',
      remedy: 'Set `wheelLock` to 1, or remove the set-up.',
    },
    'setup/not-finite': {
      severity: 'error',
      when: 'A setting that the car uses is infinite or not a number.',
      effect: "The car's physics breaks down as the race starts.",
      evidence: 'derived',
      remedy: 'Give it a value from 0 to 1.',
    },
    'setup/no-drive': {
      severity: 'warning',
      when: 'First gear or the power scale is 0.',
      effect: 'A car with this set-up cannot move, unless it brings its own gears.',
      evidence: 'engine',
      remedy: 'Give first gear a ratio such as 2.66, and set `powerScale` to 1.',
    },
  },
  (content, report) => {
    const { wheelLock, gears, powerScale } = content;
    if (!(wheelLock >= WHEEL_LOCK.least && wheelLock <= WHEEL_LOCK.most)) {
      return report('setup/wheel-lock', `The wheel lock is ${wheelLock.toFixed(3)}.`, { field: 'wheelLock' });
    }
    const field = firstNotFinite(content);
    if (field) report('setup/not-finite', 'This is not a finite number.', { field });
    if (gears[0] <= LEAST_GEAR) report('setup/no-drive', 'It has no first gear.', { field: 'gears[0]' });
    if (powerScale <= 0) report('setup/no-drive', 'It gives no power.', { field: 'powerScale' });
  },
);
