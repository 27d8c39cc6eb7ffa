// A livery as a project describes it. Places are percentages of the body, so that one livery suits any car.
import * as z from 'zod';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { COLOUR_ADVICE, colourNamed } from './colours.ts';

const colour = z.string(COLOUR_ADVICE).refine((text) => colourNamed(text) !== undefined, COLOUR_ADVICE);
const percent = z.number().min(0).max(100);

export const DECAL_SIDES = ['sides', 'left', 'right', 'top', 'front', 'rear'] as const;
export const MOST_STRIPES_OR_DECALS = 24;

const stripe = z.strictObject({
  colour: colour.describe('A name, or `#rrggbb`.'),
  runs: z
    .enum(['over', 'side', 'across'])
    .default('over')
    .describe('`over` the top from nose to tail, level along the `side`, or `across` the car like a hoop.'),
  at: percent
    .default(0)
    .describe(
      'Its middle, in %: from the centre line outwards (which gives a pair), upwards, or from the nose.',
    ),
  width: z.number().positive().max(200).default(20).describe('In the same %.'),
  slant: z
    .number()
    .min(-75)
    .max(75)
    .default(0)
    .describe('In degrees. It then widens, rises or leans to the tail.'),
});

const decal = z
  .strictObject({
    picture: z.string().optional().describe('A picture, whose transparency is kept.'),
    text: z.string().min(1).max(40).optional().describe('Lettering, in place of a picture.'),
    colour: colour.optional().describe('Of lettering. Black or white, to suit the body, when absent.'),
    on: z.enum(DECAL_SIDES).default('sides').describe('The side from which it is laid on, never mirrored.'),
    along: percent
      .optional()
      .describe('Its middle, in % from the nose. With no place, it finds clear paint.'),
    up: percent.optional().describe('Its middle, in % from the underside.'),
    across: percent.optional().describe("Its middle, in % from the car's left."),
    width: z.number().min(0.02).max(20).default(0.6).describe('In metres.'),
    turn: z.number().min(-360).max(360).default(0).describe('Clockwise, in degrees.'),
  })
  .refine(
    ({ picture, text }) => (picture === undefined) !== (text === undefined),
    'Give a picture or a text',
  );

const livery = z.strictObject({
  colour: colour
    .optional()
    .describe("Of the body: a name, or `#rrggbb`. The model's paint stays when absent."),
  number: z
    .union([z.int().min(0).max(999), z.string().min(1).max(3)], 'Give up to three digits or letters')
    .optional()
    .describe('Goes in a white disc on each door and on the bonnet.'),
  stripes: z.array(stripe).max(MOST_STRIPES_OR_DECALS).default([]).describe('Later ones lie on top.'),
  decals: z.array(decal).max(MOST_STRIPES_OR_DECALS).default([]).describe('Pictures and lettering.'),
});

export const liveriesSchema = z.array(livery).max(AI_DRIVERS, 'The game has seven paints for a car');

export type Livery = z.output<typeof livery>;
export type Stripe = z.output<typeof stripe>;
export type Decal = z.output<typeof decal>;
