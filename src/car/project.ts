// The car project file. Every part is optional, and a bare model is built as an empty project.
import * as z from 'zod';
import { editorSchemaOf, readStoredJson } from '../base/stored-json.ts';
import { validated } from '../base/validation.ts';
import { engineIds } from '../engine/builds.ts';
import { AI_DRIVERS, carLimits } from '../engine/car-members.ts';
import { fileAxisNames } from './fit/orientation.ts';
import { driveAliases, presetNames } from './physics/presets.ts';

export const CAR_FORMAT_VERSION = 1;

const figure = (meaning: string) =>
  z.union([z.string(), z.number()], 'Give a number or a text').optional().describe(meaning);
const text = (meaning: string) => z.string().optional().describe(meaning);
const flag = (meaning: string) => z.boolean().optional().describe(meaning);
const fileOrFlag = (meaning: string) =>
  z.union([z.boolean(), z.string()], 'Give true or the name of a file').optional().describe(meaning);
const xyz = z.tuple([z.number(), z.number(), z.number()]);
const point = (meaning: string) => xyz.optional().describe(meaning);

/** One of some words, or of their aliases, in any letter case. */
function word<const Word extends string>(words: readonly Word[], aliases: Record<string, Word> = {}) {
  const tidy = (given: unknown) => {
    const plain = typeof given === 'string' ? given.trim().toLowerCase() : given;
    return typeof plain === 'string' && Object.hasOwn(aliases, plain) ? aliases[plain] : plain;
  };
  return z.preprocess(tidy, z.enum(words)).optional();
}

const unsigned = { x: '+x', y: '+y', z: '+z' } as const;

const body = z.strictObject({
  length: figure('From nose to tail. Without it, a model of implausible size is made 4.4 m long.'),
  nose: word([...fileAxisNames, 'flip'], unsigned).describe(
    "The model file's axis that the nose points along, or `flip` for the other end than the one found.",
  ),
  up: word(fileAxisNames, unsigned).describe("The model file's axis that points up."),
  leaveOut: z.array(z.string()).optional().describe('Objects of the model that are no part of the car.'),
  skin: word(['auto', 'keep', 'bake']).describe(
    "`keep` uses the model's own textures at every level of detail, `bake` one picture of the car from six sides, and `auto` the first nearby and whichever looks better farther off.",
  ),
  shine: flag('Makes the paint reflect, at every level of detail.'),
});

const wheels = z.strictObject({
  objects: z
    .union([z.literal('none'), z.array(z.string())], 'Give a list of names, or "none"')
    .optional()
    .describe('The objects that are the road wheels, or `none`. Found by name and shape when absent.'),
  own: flag("Ships the model's wheel. Every car in the race then gets it."),
  wheelbase: figure('Between the axles.'),
  frontOverhang: figure('From the nose to the front axle.'),
  track: figure('Between the middles of the left and right tyres.'),
  diameter: figure('Of the tyres.'),
  width: figure('Of the tyres.'),
  rideHeight: figure('From the road to the underside.'),
});

const physics = z.strictObject({
  preset: word(presetNames, { sedan: 'saloon' }).describe(
    'Supplies the figures that are left out. `sports` when absent.',
  ),
  mass: figure('In kg, lb or t.'),
  power: figure('In kW, hp or PS. It may end with its revs, as in `300 kW @ 6500`.'),
  powerRpm: figure('The revs of peak power.'),
  torque: figure('In Nm or lb-ft. It may end with its revs.'),
  torqueRpm: figure('The revs of peak torque.'),
  redline: figure('The revs at which the engine cuts out.'),
  idle: figure('The revs at rest.'),
  cylinders: z.int().min(1).max(16).optional().describe('Shapes the synthesised sound.'),
  displacement: figure('In l, cc or cu in, for the spec sheet.'),
  drive: word(['front', 'rear', 'all'], driveAliases).describe('The driven wheels.'),
  gears: z
    .union(
      [z.number(), z.string(), z.array(z.union([z.number(), z.string()]))],
      'Give a number of gears or a list of ratios',
    )
    .optional()
    .describe('How many, or their ratios from first to top.'),
  finalDrive: figure('The axle ratio. Chosen for the highest top speed when absent.'),
  frontWeight: figure('The share on the front axle, as in `48%` or `48/52`.'),
  drag: figure('The drag coefficient.'),
  frontalArea: figure('In m² or ft². Taken from the body when absent.'),
  fields: z
    .record(z.string(), z.union([z.string(), z.number()]))
    .optional()
    .describe('Any `.cf` fields, as `car set` takes them. Applied last.'),
});

const recording = z.union(
  [z.string(), z.strictObject({ file: z.string(), rpm: z.number().min(300).max(25_000).optional() })],
  'Give a file name, or { "file": ..., "rpm": ... }',
);

const sound = z.strictObject({
  engine: z
    .union(
      [
        recording,
        z
          .array(recording)
          .min(1)
          .max(carLimits.soundBands - 1),
      ],
      'Give up to six recordings, each a file name or { "file": ..., "rpm": ... }',
    )
    .optional()
    .describe(
      'Recordings of the engine at steady revs: a file name, or `{ "file", "rpm" }`, or a list of up to six. Synthesised when absent.',
    ),
  idle: text('A recording of the engine at rest.'),
  horn: text('A horn for this car alone.'),
});

const paint = z.strictObject({
  slot: flag(
    "Puts the main texture in the game's paint slot, for the Paint Kit and damage. The other paint options imply it.",
  ),
  skin: text('A picture to wear in the paint slot, in place of the main texture.'),
  damage: fileOrFlag('A picture with transparency that dents reveal; `true` draws scratches.'),
  canvas: fileOrFlag("The Paint Kit's starting picture; `true` uses the skin."),
  ai: z
    .union([z.boolean(), z.array(z.string()).max(AI_DRIVERS)], 'Give true or up to seven pictures')
    .optional()
    .describe(
      "Pictures for the AI's seven drivers; `true`, or a shorter list, recolours the skin for the rest.",
    ),
});

const gauge = z.strictObject({
  pivot: xyz,
  zeroDegrees: z.number(),
  fullDegrees: z.number(),
  fullScale: z.number().positive(),
});

const cockpit = z.strictObject({
  interior: text('A part that is drawn in place of the body. A dashboard is made when absent.'),
  steeringWheel: text('A part, modelled in its place. One is made when absent.'),
  needle: text('A model file of a needle that points up from its origin, in metres.'),
  eye: point("The driver's eye, in body coordinates."),
  tachometer: gauge
    .optional()
    .describe(
      'For a dial that the interior has: `pivot`, `zeroDegrees` and `fullDegrees` clockwise from the top, and `fullScale` in rpm.',
    ),
  speedometer: gauge.optional().describe('The same, with `fullScale` in mph.'),
});

const carProjectSchema = z.strictObject({
  $schema: z.string().optional(),
  formatVersion: z
    .literal(CAR_FORMAT_VERSION)
    .default(CAR_FORMAT_VERSION)
    .describe('The version of this file format.'),
  model: z.string('Name the model file').describe('A 3D model.'),
  name: text(
    "The car's file name without `.car`, when the command gives none: up to 10 letters, digits and underscores.",
  ),
  title: text('The name that players see.'),
  engine: word(engineIds).describe(
    'The build of the game whose vertex limit applies. The default runs on all.',
  ),
  body: body.optional(),
  wheels: wheels.optional(),
  physics: physics.optional(),
  sound: sound.optional(),
  paint: paint.optional(),
  cockpit: z
    .union([z.boolean(), cockpit], 'Give true, or the fields of a cockpit')
    .optional()
    .describe('`true` makes a plain one.'),
  wing: text('A part that the game draws only on fast cars in a career.'),
  shared: z
    .record(z.string(), z.string())
    .optional()
    .describe("Files to replace the game's own assets, by member name. They apply to every car in the race."),
});

export type CarProject = z.output<typeof carProjectSchema>;
export type CarOptions = Omit<CarProject, '$schema' | 'formatVersion' | 'model'>;
export type BodyOptions = z.output<typeof body>;
export type WheelOptions = z.output<typeof wheels>;
export type PhysicsOptions = z.output<typeof physics>;
export type SoundOptions = z.output<typeof sound>;
export type PaintOptions = z.output<typeof paint>;
export type CockpitOptions = z.output<typeof cockpit>;

export const readCarProject = (bytes: Uint8Array): CarProject =>
  readStoredJson(bytes, carProjectSchema, CAR_FORMAT_VERSION);

/** Options that come from elsewhere than a project file, such as a command line or a form. */
export const checkedCarOptions = (value: unknown): CarOptions =>
  validated(value, carProjectSchema.omit({ model: true, formatVersion: true }));

/** For editors. Draft 7 is what most of them understand. */
export const carJsonSchema = (): object => editorSchemaOf(carProjectSchema);
