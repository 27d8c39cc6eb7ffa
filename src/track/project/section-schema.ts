import * as z from 'zod';
import { withLabel } from '../../base/project-options.ts';
import { BARRIERS, VERGES } from '../outline/roadside.ts';

const namesOf = <Name extends string>(table: Record<Name, unknown>) =>
  Object.keys(table) as [Name, ...Name[]];

const end = z.union(
  [z.number(), z.string().min(1), z.tuple([z.number(), z.number()])],
  'Give metres from the start line, the name of a point, or [east, north]',
);

const ends = {
  from: end.describe('Where it begins: the name of a point, [east, north], or metres after the start line.'),
  to: end.describe('Where it ends, further on in the order of the points.'),
};

export const pitLaneStretch = z.strictObject({
  ...ends,
  side: withLabel(z.enum(['left', 'right', 'inside', 'outside']).optional(), 'Side'),
});

export const sectionSchema = z
  .strictObject({
    ...ends,
    side: withLabel(
      z
        .enum(['both', 'left', 'right', 'inside', 'outside'])
        .optional()
        .meta({ default: 'both', description: 'Left and right are as seen in the order of the points.' }),
      'Side',
    ),
    verge: withLabel(
      z
        .number()
        .min(0.5)
        .max(60)
        .optional()
        .describe("Metres from the road's edge to the barrier, where there is room."),
      'Verge width',
      'm',
    ),
    surface: withLabel(z.enum(namesOf(VERGES)).optional().describe('What the verge is.'), 'Verge'),
    kerbs: withLabel(
      z
        .union([z.boolean(), z.literal('corners')], 'Give true, false or "corners"')
        .optional()
        .describe('All along, nowhere, or at apexes and exits.'),
      'Kerbs',
    ),
    barrier: withLabel(
      z
        .enum([...namesOf(BARRIERS), 'none'])
        .optional()
        .describe('What stands at the far edge of the verge.'),
      'Barrier',
    ),
    catchFence: withLabel(
      z.number().min(0).max(10).optional().describe('Metres of wire fence on top of the barrier.'),
      'Catch fence',
      'm',
    ),
    adverts: z
      .array(z.string().min(1))
      .min(1)
      .optional()
      .describe('Your own pictures, in turn on boards along the barrier.'),
    pavement: withLabel(
      z.number().min(0).max(30).optional().describe('Metres of pavement behind the barrier.'),
      'Pavement',
      'm',
    ),
    trees: withLabel(
      z.number().min(0).max(10).optional().describe("Multiplies the theme's number of trees."),
      'Trees',
      '×',
    ),
    buildings: withLabel(
      z.enum(['stands', 'town', 'none']).optional().describe('What is built behind the barrier.'),
      'Buildings',
    ),
    tunnel: withLabel(z.boolean().optional().describe('A tunnel over the road.'), 'Tunnel'),
  })
  .refine(({ tunnel, side = 'both' }) => !tunnel || side === 'both', {
    message: 'A tunnel covers both sides, so leave this out',
    path: ['side'],
  });

export type Section = z.output<typeof sectionSchema>;
