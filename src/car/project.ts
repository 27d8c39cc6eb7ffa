// The car project file. Every part is optional, and a bare model is built as an empty project.
import * as z from 'zod';
import { optionsIn, projectOption } from '../base/project-options.ts';
import { editorSchemaOf, readStoredJson } from '../base/stored-json.ts';
import { validated } from '../base/validation.ts';
import { defaultEngine, engineIds, engineNamed } from '../engine/builds.ts';
import { AI_DRIVERS, carLimits } from '../engine/car-members.ts';
import { fileAxisNames } from './fit/orientation.ts';
import { liveriesSchema } from './livery/schema.ts';
import { driveAliases, presetNames } from './physics/presets.ts';

export const CAR_FORMAT_VERSION = 1;

const withUnit = z.union([z.string(), z.number()], 'Give a number or a text');
const figure = (meaning: string) => withUnit.optional().describe(meaning);
const figureOption = (group: string, label: string, description: string, name?: string) =>
  projectOption(withUnit, { label, description, group, operand: 'figure', ...(name && { name }) });
const text = (meaning: string) => z.string().optional().describe(meaning);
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
  return z.preprocess(tidy, z.enum(words));
}

const unsigned = { x: '+x', y: '+y', z: '+z' } as const;

const body = z.strictObject({
  length: figureOption(
    'body',
    'Length',
    'From nose to tail. Without it, a model of implausible size is made 4.4 m long.',
  ),
  nose: projectOption(word([...fileAxisNames, 'flip'], unsigned), {
    label: 'Nose in the model',
    description:
      "The model file's axis that the nose points along, or `flip` for the other end than the one found.",
    operand: 'axis',
    hasAliases: true,
  }),
  up: projectOption(word(fileAxisNames, unsigned), {
    label: 'Up in the model',
    description: "The model file's axis that points up.",
    operand: 'axis',
    hasAliases: true,
    group: 'body',
  }),
  leaveOut: projectOption(z.array(z.string()), {
    label: 'Objects to leave out',
    description: 'Objects of the model that are no part of the car.',
    operand: 'names',
  }),
  skin: projectOption(word(['auto', 'keep', 'bake']), {
    label: 'Skin',
    description:
      "`keep` uses the model's own textures at every level of detail, `bake` paints the car on a simple hull, and `auto` takes whichever looks more like the model.",
    usual: 'auto',
    operand: 'how',
    group: 'extras',
  }),
  shine: projectOption(z.boolean(), {
    label: 'Paint that reflects',
    description: 'Makes the paint reflect, at every level of detail.',
    group: 'extras',
  }),
});

const wheels = z.strictObject({
  objects: projectOption(
    z.union([z.literal('none'), z.array(z.string())], 'Give a list of names, or "none"'),
    {
      label: "The model's wheels",
      description:
        'The objects or model files that are the road wheels, or `none`. Found by name and shape when absent.',
      name: 'wheels',
      operand: 'names',
    },
  ),
  own: projectOption(z.boolean(), {
    label: "The model's own wheels, for every car",
    description: "Ships the model's wheel. Every car in the race then gets it.",
    name: 'ownWheels',
    opposite: "Keeps the game's wheels. A TORCS car otherwise ships its own.",
    group: 'extras',
  }),
  wheelbase: figureOption('wheels', 'Wheelbase', 'Between the axles.'),
  frontOverhang: figureOption('wheels', 'Nose to front axle', 'From the nose to the front axle.'),
  track: figureOption('wheels', 'Track', 'Between the middles of the left and right tyres.'),
  diameter: figureOption('wheels', 'Tyre diameter', 'The height of the tyres.', 'tyreDiameter'),
  width: figureOption('wheels', 'Tyre width', 'The width of the tyres.', 'tyreWidth'),
  rideHeight: figureOption('wheels', 'Ride height', 'From the road to the underside.'),
});

const physics = z.strictObject({
  preset: projectOption(word(presetNames, { sedan: 'saloon' }), {
    label: 'Kind of car',
    description: 'Supplies the figures that are left out. `sports` when absent.',
    usual: 'sports',
    operand: 'kind',
    hasAliases: true,
    group: 'physics',
  }),
  mass: figureOption('physics', 'Mass', 'In kg, lb or t.'),
  power: figureOption(
    'physics',
    'Power',
    'In kW, hp or PS. It may end with its revs, as in `300 kW @ 6500`.',
  ),
  powerRpm: figure('The revs of peak power.'),
  torque: figureOption('physics', 'Torque', 'In Nm or lb-ft. It may end with its revs.'),
  torqueRpm: figure('The revs of peak torque.'),
  redline: figureOption('physics', 'Redline', 'The revs at which the engine cuts out.'),
  idle: figure('The revs at rest.'),
  cylinders: projectOption(z.int().min(1).max(16), {
    label: 'Cylinders',
    description: 'Shapes the synthesised sound.',
    operand: 'count',
    group: 'physics',
  }),
  displacement: figure('In l, cc or cu in, for the spec sheet.'),
  drive: projectOption(word(['front', 'rear', 'all'], driveAliases), {
    label: 'Driven wheels',
    description: 'The driven wheels.',
    operand: 'wheels',
    hasAliases: true,
    group: 'physics',
  }),
  gears: projectOption(
    z.union(
      [z.number(), z.string(), z.array(z.union([z.number(), z.string()]))],
      'Give a number of gears or a list of ratios',
    ),
    {
      label: 'Gears, or their ratios',
      description: 'How many, or their ratios from first to top.',
      operand: 'gears',
      group: 'physics',
    },
  ),
  finalDrive: figure('The axle ratio. Chosen for the highest top speed when absent.'),
  frontWeight: figureOption(
    'physics',
    'Weight on the front',
    'The share on the front axle, as in `48%` or `48/52`.',
  ),
  drag: figureOption('physics', 'Drag coefficient', 'The drag coefficient.'),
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
  slot: projectOption(z.boolean(), {
    label: 'Works with the Paint Kit',
    description:
      "Puts the main texture in the game's paint slot, for the Paint Kit and damage. The other paint options imply it.",
    name: 'paintSlot',
    group: 'extras',
  }),
  skin: text('A picture to wear in the paint slot, in place of the main texture.'),
  damage: fileOrFlag('A picture with transparency that dents reveal; `true` draws scratches.'),
  canvas: fileOrFlag("The Paint Kit's starting picture; `true` uses the skin."),
  ai: z
    .union([z.boolean(), z.array(z.string()).max(AI_DRIVERS)], 'Give true or up to seven pictures')
    .optional()
    .describe(
      "Pictures for the AI's seven drivers; `true`, or a shorter list, gives the rest liveries of Paddock's own.",
    ),
  liveries: liveriesSchema
    .optional()
    .describe("Up to seven: the car's own, then the other AI drivers'. Two or more imply `ai`."),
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
  eye: point(
    "The driver's eye, in body coordinates. Keep z at -0.1 or less, or the game hides the interior.",
  ),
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
  title: projectOption(z.string(), {
    label: 'Players see',
    description: 'The name that players see.',
    group: 'name',
  }),
  engine: projectOption(
    z.preprocess((given) => engineNamed(String(given))?.id ?? given, z.enum(engineIds)),
    {
      label: 'Made for',
      description: 'The build of the game whose vertex limit applies. The default runs on all.',
      usual: defaultEngine.id,
      operand: 'build',
      hasAliases: true,
      group: 'extras',
    },
  ),
  credit: projectOption(z.string().max(1000), {
    label: 'Credit for the model',
    description:
      "The model's author and licence, for the readme of a release. A glTF file's own when absent.",
    group: 'name',
  }),
  body: body.optional(),
  wheels: wheels.optional(),
  physics: physics.optional(),
  sound: sound.optional(),
  paint: paint.optional(),
  cockpit: projectOption(z.union([z.boolean(), cockpit], 'Give true, or the fields of a cockpit'), {
    label: 'A cockpit, with a wheel and dials',
    description: 'A cockpit view. `true` makes a plain one, with a wheel and dials.',
    group: 'extras',
  }),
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

export const carOptions = optionsIn(carProjectSchema);

export const readCarProject = (bytes: Uint8Array): CarProject =>
  readStoredJson(bytes, carProjectSchema, CAR_FORMAT_VERSION);

/** Options that come from elsewhere than a project file, such as a command line or a form. */
export const checkedCarOptions = (value: unknown): CarOptions =>
  validated(value, carProjectSchema.omit({ model: true, formatVersion: true }));

/** For editors. Draft 7 is what most of them understand. */
export const carJsonSchema = (): object => editorSchemaOf(carProjectSchema);
