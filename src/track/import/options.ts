import * as z from 'zod';
import { projectOption } from '../../base/project-options.ts';
import { ROLE_WORDS } from '../names.ts';

export const DIRECTIONS = ['clockwise', 'anticlockwise'] as const;

/** The fields of a track project that apply when its source is a model. */
export const sceneFields = {
  scale: projectOption(z.number().min(0.0001).max(10_000), {
    label: 'Scale',
    group: 'Model',
    operand: 'factor',
    description: 'Multiplies every size in a model.',
  }),
  mirror: projectOption(z.boolean(), {
    label: 'Mirror',
    group: 'Model',
    description: 'Swaps east and west, for a model whose lettering reads backwards.',
  }),
  names: projectOption(z.record(z.string(), z.union([z.string(), z.int().min(0).max(32_767)])), {
    label: 'Names',
    name: 'name',
    operand: 'pattern=role',
    description: `What a model's objects or materials are, by name, in which * stands for any text. Each is a surface code or one of ${ROLE_WORDS.join(', ')}.`,
  }),
  loop: projectOption(z.int().positive(), {
    label: 'Which loop',
    group: 'Model',
    operand: 'number',
    description: 'The number of the road, in a model that names none and has several loops.',
  }),
  direction: projectOption(z.enum(DIRECTIONS), {
    label: 'Direction',
    group: 'Model',
    description: "The way round a model's lap, seen from above.",
  }),
};

export interface SceneOptions extends z.output<z.ZodObject<typeof sceneFields>> {
  /** Drive the other way round. */
  reverse?: boolean;
}
