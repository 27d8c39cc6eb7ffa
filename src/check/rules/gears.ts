import { action, advice, field } from '../../base/advice.ts';
import { formatCount, formatNumber } from '../../base/words.ts';
import { carLimits } from '../../engine/car-members.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import { type PhysicsField, physicsFormat } from '../../formats/viper/physics.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

/** A real gearbox has 2 at most between one gear and the next. */
const WIDEST_STEP = 5;

const fieldOf = (gear: number) => `gear_ratio${gear}` as PhysicsField;
const remedy = advice`Give all the ratios at once, from first to top, as ${field('gears')} in ${action('car set')}.`;

export const gears = family(
  every(physicsFormat),
  {
    'physics/no-gears': {
      severity: 'warning',
      when: "The car's own first gear is neither 0 nor above 0.01.",
      effect: 'It has no forward gears.',
      evidence: 'engine',
      remedy: advice`Give ${field('gear_ratio1')} a ratio, or 0 to use the gears of the set-up.`,
    },
    'physics/gears-ignored': {
      severity: 'warning',
      when: 'The car has gear ratios of its own, but its first is 0.',
      effect: "The game uses the set-up's gears, and none of the car's.",
      evidence: 'engine',
      remedy,
    },
    'physics/gears-lost': {
      severity: 'warning',
      when: "The car's own ratios end, at one that is 0 or negative, before `num_gears` do.",
      effect: "It has no gears from there up, not even the set-up's.",
      evidence: 'engine',
      remedy,
    },
    'physics/gear-step': {
      severity: 'warning',
      when: `A gear's ratio is not below that of the one before, or is under 1/${WIDEST_STEP} of it.`,
      effect: 'The gear is of no use, or the engine drops to its idle when it is selected.',
      evidence: 'derived',
      remedy,
    },
  },
  ({ content: physics }, report) => {
    const say = (code: Parameters<typeof report>[0], gear: number, more = '') =>
      report(code, `Gear ${gear} is ${formatNumber(physics[fieldOf(gear)], 2)}${more}.`, {
        field: fieldOf(gear),
      });
    const numbers = Array.from({ length: carLimits.gears }, (_, index) => index + 1);
    if (physics.gear_ratio1 === 0) {
      const ignored = numbers.find((gear) => physics[fieldOf(gear)] !== 0);
      return ignored ? say('physics/gears-ignored', ignored, ', but gear 1 is 0') : undefined;
    }
    const ratios = resolveSetup(physics).gears;
    if (ratios.length === 0) return say('physics/no-gears', 1);
    if (ratios.length < Math.min(physics.num_gears, carLimits.gears)) {
      const kept = `, so the car has only ${formatCount(ratios.length, 'gear')} of its ${physics.num_gears}`;
      return say('physics/gears-lost', ratios.length + 1, kept);
    }
    const step = ratios.findIndex(
      (ratio, i) => i > 0 && (ratio >= ratios[i - 1] || ratio * WIDEST_STEP < ratios[i - 1]),
    );
    if (step > 0)
      say('physics/gear-step', step + 1, `, after ${formatNumber(ratios[step - 1], 2)} in gear ${step}`);
  },
);
