import * as z from 'zod';
import { ROLE_WORDS } from './roles.ts';

/** The fields of a track project that apply when its source is a model. */
export const sceneFields = {
  scale: z.number().positive().optional().describe('Multiplies every size in the model.'),
  mirror: z
    .boolean()
    .optional()
    .describe('Swaps east and west, for a model whose lettering reads backwards.'),
  names: z
    .record(z.string(), z.union([z.string(), z.int().min(0).max(32_767)]))
    .optional()
    .describe(
      'What objects or materials are, by name; * stands for any text. Each is a surface code or one of ' +
        `${ROLE_WORDS.join(', ')}. Example: { "Plane*": "road", "tile*": "auto" }.`,
    ),
};

export interface SceneOptions extends z.output<z.ZodObject<typeof sceneFields>> {
  /** Drive the other way round. */
  reverse?: boolean;
}
