import * as z from 'zod';
import { withLabel } from '../../base/project-options.ts';

const metres = z.number().positive().max(1000);

const place = z
  .union([
    z.tuple([z.number(), z.number()]),
    z.strictObject({
      lap: z.number().describe('Metres after the start line; negative is before it.'),
      right: z.number().default(0).describe('Metres right of the middle of the road; negative is left.'),
    }),
  ])
  .describe('[east, north] in metres, or { "lap": 250, "right": 12 }.');

const yawFrom = (direction: string) =>
  withLabel(
    z.number().default(0).describe(`Degrees clockwise, seen from above, from ${direction}.`),
    'Turned by',
    '°',
  );
const yaw = yawFrom('the direction of the nearest road');

const above = withLabel(
  z.number().default(0).describe('Metres between the ground and its underside.'),
  'Above the ground',
  'm',
);

const colour = z
  .string()
  .regex(/^#[0-9a-fA-F]{6}$/, 'Write a colour as "#rrggbb"')
  .optional();

const sign = z.strictObject({
  at: place,
  text: withLabel(z.string().min(1).max(40), 'Text'),
  yaw,
});

const obstacle = z.strictObject({
  at: place,
  shape: withLabel(
    z.enum(['ball', 'cube', 'prism']).default('cube').describe('How it meets the ground.'),
    'Shape',
  ),
  mass: withLabel(z.number().positive().max(100_000).default(20).describe('Kilograms.'), 'Mass', 'kg'),
  size: withLabel(
    metres.optional().describe('Its height in metres. Without it, 1, or that of the model.'),
    'Size',
    'm',
  ),
  model: z.string().optional().describe('A 3D model to draw in place of the plain shape.'),
  colour,
  yaw,
});

const solidFields = {
  at: place,
  above,
  hidden: withLabel(z.boolean().default(false).describe('Solid, but not drawn.'), 'Invisible'),
  colour,
};

const solid = z.discriminatedUnion('shape', [
  z.strictObject({
    shape: z.literal('box'),
    size: z.tuple([metres, metres, metres]).describe('Width, height and length in metres.'),
    yaw,
    ...solidFields,
  }),
  z.strictObject({ shape: z.literal('sphere'), radius: withLabel(metres, 'Radius', 'm'), ...solidFields }),
  z.strictObject({
    shape: z.literal('tube'),
    radius: withLabel(metres, 'Radius', 'm'),
    height: withLabel(metres, 'Height', 'm'),
    ...solidFields,
  }),
]);

const camera = z.strictObject({
  at: place,
  above: withLabel(z.number().default(6).describe('Metres above the ground.'), 'Above the ground', 'm'),
  lookAt: place.optional().describe('Fixes the camera on this place. Without it, it follows the car.'),
});

const SCENERY_KINDS = ['model', 'picture', 'building'] as const;

const scenery = z
  .strictObject({
    model: z.string().min(1).optional().describe('A 3D model, which stands on its lowest point.'),
    picture: z.string().min(1).optional().describe('A picture, on a board with legs.'),
    building: z
      .enum(['grandstand', 'house', 'offices'])
      .optional()
      .describe("One of Paddock's own buildings."),
    at: place,
    yaw: yawFrom('facing the road'),
    size: withLabel(
      z
        .union([metres, z.tuple([metres, metres, metres])], 'Give a height, or [width, height, depth]')
        .optional()
        .describe('Its height, or [width, height, depth], in metres.'),
      'Height',
      'm',
    ),
    above,
    solid: withLabel(z.boolean().default(true).describe('Cars hit the box round it.'), 'Solid'),
    count: withLabel(
      z.int().min(1).max(1000).default(1).describe('How many there are, in a row along the road.'),
      'How many',
    ),
    every: withLabel(
      metres.optional().describe('Metres from each to the next. Without it, they stand side by side.'),
      'One every',
      'm',
    ),
  })
  .refine(
    (item) => SCENERY_KINDS.filter((kind) => item[kind] !== undefined).length === 1,
    'Give one of "model", "picture" and "building"',
  );

/** The `props` field of a track project. */
export const propsSchema = z
  .strictObject({
    scenery: z.array(scenery).default([]).describe('Models, picture boards, grandstands and buildings.'),
    signs: z.array(sign).default([]).describe('Lettered boards that cars knock down.'),
    obstacles: z
      .array(obstacle)
      .default([])
      .describe('Loose bodies that cars push about: up to 32, each felt as a ball as wide as it is tall.'),
    solids: z.array(solid).default([]).describe('Fixed boxes, spheres and upright tubes.'),
    cameras: z.array(camera).default([]).describe('TV cameras.'),
  })
  .describe('Things placed on the track.');

export type Props = z.output<typeof propsSchema>;
export type SceneryProp = z.output<typeof scenery>;
export type PropPlace = z.output<typeof place>;
