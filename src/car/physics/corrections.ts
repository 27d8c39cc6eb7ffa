// The small steps that cure each fault that a trial can find.
import type { HandlingFault } from '../../engine/trials/handling.ts';
import type { Physics, PhysicsField } from '../../formats/viper/physics.ts';
import { clamp } from '../../geometry/scalar.ts';
import { LOWEST_CENTRE_INCHES } from './chassis.ts';

export function scaled(physics: Physics, fields: RegExp, factor: number): Physics {
  const changed = { ...physics };
  for (const field of Object.keys(physics) as PhysicsField[])
    if (fields.test(field)) changed[field] *= factor;
  return changed;
}

export interface Correction {
  /** Ends the sentence "To cure that, ...". */
  told: string;
  /** One small step. */
  step(physics: Physics): Physics;
  mostSteps: number;
}

const lowerCentre: Correction = {
  told: 'its centre of mass is lower',
  step: (physics) => scaled(physics, /^cm_height$/, clamp(LOWEST_CENTRE_INCHES / physics.cm_height, 0.75, 1)),
  mostSteps: 8,
};

const MOST_FRONT_PERCENT = 62;

/** The springs and dampers follow the load. The rear bar is halved, or the lightened inner wheel would lift in bends. */
export const weightForward: Correction = {
  told: 'more of its weight is on the front',
  step(physics) {
    const old = physics.weight_distribution;
    if (old >= MOST_FRONT_PERCENT) return physics;
    const percent = Math.min(old + 3, MOST_FRONT_PERCENT);
    const front = scaled(physics, /^f(springs|bump|rebound)[12]/, percent / old);
    const both = scaled(front, /^r(springs|bump|rebound)[12]/, (100 - percent) / (100 - old));
    return { ...scaled(both, /^rsway/, 0.5), weight_distribution: percent };
  },
  mostSteps: 5,
};

/** The Viper's, for each lb·ft of torque. The clutch grows with the torque, and could rattle a lighter one. */
const LEAST_FLYWHEEL = 11 / 490;

/** On the grid it is revved to the limit, and the clutch then throws all that at the wheels. */
const lighterFlywheel: Correction = {
  told: 'its flywheel is lighter',
  step: (physics) =>
    scaled(
      physics,
      /^engine_inertia$/,
      clamp((LEAST_FLYWHEEL * physics.torque_max) / physics.engine_inertia, 0.35, 1),
    ),
  mostSteps: 1,
};

/** For each fault, in the order in which they are tried. */
export const corrections: Record<HandlingFault['kind'], Correction[]> = {
  'bottoms-out': [
    {
      told: 'it has stiffer springs and less downforce',
      step: (physics) => scaled(scaled(physics, /springs|sway/, 1.1), /_lift|spoiler[12]/, 0.8),
      mostSteps: 10,
    },
  ],
  // The game's wheels are heavy flywheels, which overpower a light body.
  shakes: [
    {
      told: 'it has more inertia and firmer dampers',
      step: (physics) => scaled(scaled(physics, /^m[xyz]$/, 1.3), /^[fr](bump|rebound)[12]/, 1.14),
      mostSteps: 10,
    },
  ],
  chatters: [
    {
      told: 'its tyres are softer',
      step: (physics) => scaled(physics, /tyre_stiffness/, 0.87),
      mostSteps: 9,
    },
  ],
  'cannot-stop': [
    { told: 'its brakes are stronger', step: (physics) => scaled(physics, /brake/, 1.3), mostSteps: 6 },
  ],
  'lifts-rear': [
    { told: 'its brakes are weaker', step: (physics) => scaled(physics, /brake/, 0.85), mostSteps: 10 },
    lowerCentre,
  ],
  'lifts-front': [
    lowerCentre,
    lighterFlywheel,
    weightForward,
    { told: 'its tyres have less grip', step: (physics) => scaled(physics, /grip_scale/, 0.9), mostSteps: 6 },
  ],
  rolls: [
    lowerCentre,
    // The air pushes very hard on the side of a sliding car.
    {
      told: 'its centre of pressure is lower',
      step: (physics) => ({ ...physics, cp_height: Math.min(physics.cp_height, physics.cm_height) }),
      mostSteps: 1,
    },
    // Less at the front, so that it runs wide rather than spins.
    {
      told: 'its tyres have less grip',
      step: (physics) => scaled(scaled(physics, /fgrip/, 0.92), /rgrip/, 0.97),
      mostSteps: 10,
    },
  ],
};
