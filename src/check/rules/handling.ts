import { action, advice, field } from '../../base/advice.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { standInParts } from '../../engine/physics/stand-ins.ts';
import { handlingFaults } from '../../engine/trials/handling.ts';
import { physicsFormat } from '../../formats/viper/physics.ts';
import { tyreFormat } from '../../formats/viper/tyre.ts';
import { carIn } from '../car.ts';
import { family } from '../rule.ts';
import { every } from '../subjects.ts';

const simulated = { severity: 'warning', evidence: 'derived' } as const;
const set = action('car set');

/** These drive the car in the simulator, with the built-in set-up, and on the stand-in tyre unless it has its own. */
export const handling = family(
  every(physicsFormat),
  {
    'handling/bottoms-out': {
      ...simulated,
      when: 'The car rides on its bump stops on a level road.',
      effect: 'It has no suspension left, and every bump throws it.',
      remedy: advice`With ${set}, raise ${field('springs')} or ${field('ground_clearance')}, or lower the downforce. An axle holds 8,000 lb at most.`,
    },
    'handling/shakes': {
      ...simulated,
      when: "The car's body does not settle after a jolt on a level road.",
      effect: 'It shakes itself off the road.',
      remedy: advice`With ${set}, raise ${field('mx')}, ${field('my')} and ${field('mz')}, and make ${field('bump')} and ${field('rebound')} suit the mass.`,
    },
    'handling/chatters': {
      ...simulated,
      when: "The wheels' speed swings back and forth at about 40 km/h.",
      effect: "It has less grip in slow corners, if the game's tyre is like the stand-in.",
      remedy: advice`With ${set}, lower ${field('tyre_stiffness_scale')}, the mass or the size of the tyres.`,
    },
    'handling/cannot-stop': {
      ...simulated,
      when: 'Full brakes give less than half of what the Viper has.',
      effect: 'It runs off the road at the first braking point.',
      remedy: advice`With ${set}, raise ${field('brake')}, ${field('tyre_width')} or ${field('grip_scale')}.`,
    },
    'handling/lifts-rear': {
      ...simulated,
      when: 'Full brakes lift both rear wheels for over half a second.',
      effect: 'It spins or turns over at the first braking point.',
      remedy: advice`With ${set}, lower ${field('brake')} or ${field('cm_height')}.`,
    },
    'handling/lifts-front': {
      ...simulated,
      when: 'A standing start takes most of the load off the front wheels for over a third of a second.',
      effect: 'It cannot be steered, and may turn over backward.',
      remedy: advice`With ${set}, lower ${field('cm_height')} or the power, or raise ${field('weight_distribution')}.`,
    },
    'handling/rolls': {
      ...simulated,
      when: 'A hard swerve on a level road rolls the car over.',
      effect: 'It turns over in corners.',
      remedy: advice`With ${set}, lower ${field('cm_height')}, ${field('ground_clearance')} or ${field('grip_scale')}.`,
    },
  },
  ({ content: physics }, report, examination) => {
    // An aeroplane has laws of its own.
    if (physics.rtrack < 0) return;
    const parts = standInParts(physics);
    const car = carIn(examination);
    for (const tyre of ['frontTyre', 'rearTyre'] as const)
      parts[tyre] = car?.read(car.names[tyre], tyreFormat) ?? parts[tyre];
    // What the simulator refuses, an earlier rule has reported.
    const faults = unlessRefused(() => handlingFaults(parts)) ?? [];
    for (const { kind, message } of faults) report(`handling/${kind}`, message);
  },
);
