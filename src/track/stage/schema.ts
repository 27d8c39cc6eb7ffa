import * as z from 'zod';
import { projectOption } from '../../base/project-options.ts';

/** The fields of a project that make an open road raceable. */
export const stageFields = {
  stage: projectOption(z.boolean(), {
    label: 'Stage',
    group: 'Road',
    usual: false,
    description: 'An open road, from a start to a finish. A return road closes the lap that the game needs.',
  }),
  part: projectOption(z.string().max(40), {
    label: 'Part',
    unit: 'm',
    operand: 'from-to',
    description: 'The piece of a long road that is the stage, in metres from its beginning, as in 2000-6500.',
  }),
  endAtFinish: projectOption(z.boolean(), {
    label: 'End the race at the finish (unconfirmed)',
    usual: false,
    description:
      'Unconfirmed in the game: a one-lap race ends at the finish of the stage. Longer and reversed races then do not work.',
  }),
};
