import * as z from 'zod';
import { omitUndefined } from '../../base/collections.ts';
import { inputLimits } from '../../base/limits.ts';
import { optionsIn, projectOption } from '../../base/project-options.ts';
import { editorSchemaOf, readStoredJson } from '../../base/stored-json.ts';
import {
  RUN_OFF_METRES,
  STEEPEST_BANK_DEGREES,
  SHORTEST_LAP_METRES,
  WIDTH_METRES,
} from '../centreline/dimensions.ts';
import { sceneFields } from '../import/options.ts';
import { TIMES_OF_DAY } from '../light/times.ts';
import { STYLE_NAMES } from '../outline/styles.ts';
import { propsSchema } from '../props/schema.ts';
import { stageFields } from '../stage/schema.ts';
import { TEXTURE_ROLES, type TextureRole, recipes } from '../themes/textures.ts';
import { THEME_NAMES } from '../themes/themes.ts';
import { pitLaneStretch, sectionSchema } from './section-schema.ts';

export const PROJECT_VERSION = 2;
export const VERSION_1_RUN_OFF_METRES = 10;

const METRES = { unit: 'm', operand: 'metres' };
const FACTOR = { unit: '×', operand: 'factor', usual: 1 };

const MOST_SECTIONS = 1000;

const path = z.string().min(1);
const width = z.number().min(WIDTH_METRES.least).max(WIDTH_METRES.most);

const point = z.strictObject({
  name: z.string().min(1).optional().describe('For sections to begin or end at.'),
  x: z.number().describe('Metres east.'),
  z: z.number().describe('Metres north.'),
  height: z
    .number()
    .optional()
    .describe('Metres. Without it, the road runs evenly between the heights given.'),
  width: width.optional().describe("Metres from edge to edge. Without it, the project's width."),
  bank: z
    .number()
    .min(-STEEPEST_BANK_DEGREES)
    .max(STEEPEST_BANK_DEGREES)
    .optional()
    .describe('Degrees; positive lowers the right edge. Once one point has a bank, those without are level.'),
});

const pictureFor = (about: string) => path.optional().describe(about);
const rolePictures = Object.fromEntries(TEXTURE_ROLES.map((role) => [role, pictureFor(recipes[role].about)]));
const textures = z.strictObject({
  ...(rolePictures as Record<TextureRole, ReturnType<typeof pictureFor>>),
  sky: pictureFor('A strip that covers 90 degrees and joins itself, with the horizon 89% of the way down.'),
});

/** How an outline file is read. */
const tracingFields = {
  line: projectOption(z.union([z.string(), z.int().positive()]), {
    label: 'Which line',
    operand: 'name',
    description: 'The number of the lap, or part of its name, in a source with several.',
  }),
  join: projectOption(z.boolean(), {
    label: 'Join the pieces',
    description: "Closes wider gaps between the source's pieces.",
  }),
  length: projectOption(z.number().min(SHORTEST_LAP_METRES).max(inputLimits.lapMetres.most), {
    label: 'Lap length',
    group: 'Road',
    ...METRES,
    description:
      'Resizes the outline and its heights, but not its widths, to a lap of this many metres. An SVG needs it.',
  }),
  width: projectOption(width, {
    label: 'Width',
    group: 'Road',
    ...METRES,
    description: "The road's width in metres. It replaces a source's own widths, and the style's.",
  }),
};

/** Where on Earth an outline is, and what is known of the place. */
const placeFields = {
  map: projectOption(path, {
    label: 'Map',
    operand: 'file',
    description:
      'OpenStreetMap data, for the real buildings, woods, water and tunnels. Without it, a source that is a map.',
  }),
  elevation: projectOption(z.union([path, z.array(path).min(1)], 'Give a path, or a list of them'), {
    label: 'Heights',
    operand: 'path',
    description:
      'The real heights of the land and the road: an SRTM .hgt or a GeoTIFF, zipped or not, or a folder of them.',
  }),
  origin: z
    .tuple([z.number().min(-90).max(90), z.number().min(-360).max(360)])
    .optional()
    .describe(
      'The [latitude, longitude] at which x and z are 0, for a lap in metres that has a map or real heights.',
    ),
};

/** How the road is laid and what stands round it. */
const outlineFields = {
  style: projectOption(z.enum(STYLE_NAMES), {
    label: 'Style',
    group: 'Surroundings',
    operand: 'name',
    usual: 'circuit',
    description: 'The kind of track: its road, verges, barriers and scenery.',
  }),
  start: projectOption(
    z.union(
      [z.literal('auto'), z.number(), z.tuple([z.number(), z.number()])],
      'Give "auto", metres along the lap, or [east, north]',
    ),
    {
      label: 'Start line',
      ...METRES,
      usual: 'auto',
      description:
        'The start line: metres from the first point, or in a project [east, north]. "auto" is the first point, if it is on a straight.',
    },
  ),
  banking: projectOption(
    z.union(
      [z.literal('auto'), z.number().min(0).max(STEEPEST_BANK_DEGREES)],
      `Give "auto" or degrees from 0 to ${STEEPEST_BANK_DEGREES}`,
    ),
    {
      label: 'Banking',
      group: 'Road',
      unit: '°',
      operand: 'degrees',
      usual: 'auto',
      description:
        'Degrees that corners lean in by. "auto" uses the banks of the points, or else the style\'s.',
    },
  ),
  corners: projectOption(z.enum(['open', 'keep']), {
    label: 'Tight corners',
    group: 'Road',
    operand: 'how',
    usual: 'open',
    description:
      '"open" widens tight corners, swings them out and evens their slopes, as far as AI cars need. "keep" leaves them.',
  }),
  runOff: projectOption(z.number().min(RUN_OFF_METRES.least).max(RUN_OFF_METRES.most), {
    label: 'Run-off',
    group: 'Road',
    ...METRES,
    description:
      'Metres from the road to the barrier on a straight. The outside of a corner may get more. Without it, a circuit has 10, and 19 near slow corners.',
  }),
  walls: projectOption(z.enum(['all', 'corners', 'outside', 'none']), {
    label: 'Barriers',
    group: 'Surroundings',
    operand: 'where',
    description:
      'Barriers on both sides, only outside corners, only round the outside of the circuit, or nowhere.',
  }),
  trees: projectOption(z.number().min(0).max(5), {
    label: 'Trees',
    group: 'Surroundings',
    ...FACTOR,
    description: "Multiplies the theme's number of trees.",
  }),
  kerbs: projectOption(z.boolean(), {
    label: 'Kerbs',
    group: 'Surroundings',
    usual: true,
    description: 'Kerbs at apexes and corner exits.',
  }),
  buildings: projectOption(z.boolean(), {
    label: 'Buildings',
    group: 'Surroundings',
    usual: true,
    description: "The pits, grandstands and a town's buildings.",
  }),
  pitLane: projectOption(
    z.union([z.boolean(), pitLaneStretch], 'Give true, false, or { "from": ..., "to": ..., "side": ... }'),
    {
      label: 'Pit lane',
      group: 'Surroundings',
      usual: true,
      description:
        'A pit lane by the grid, where there is room and the style has one. A project may place it with "from", "to" and "side".',
    },
  ),
  brakingBoards: projectOption(z.boolean(), {
    label: 'Braking boards',
    group: 'Surroundings',
    usual: true,
    description: 'Knock-down boards 150, 100 and 50 m before slow corners.',
  }),
  sections: z
    .array(sectionSchema)
    .max(MOST_SECTIONS)
    .optional()
    .describe('Stretches that differ from the style. A later one overrides an earlier.'),
  measuredOn: z
    .number()
    .positive()
    .optional()
    .describe(
      'The length of the lap on which the places and distances of sections and props were measured. Without it, the lap before any resizing.',
    ),
};

const projectSchema = z
  .strictObject({
    $schema: z.string().optional().describe('Lets an editor complete and check the file.'),
    formatVersion: z
      .literal([1, PROJECT_VERSION], `Begin the project with "formatVersion": ${PROJECT_VERSION}`)
      .describe('2. A project of version 1 has other defaults, with which it builds the lap that it had.'),
    title: projectOption(z.string().max(100), {
      label: 'Title',
      group: 'Road',
      description: "The name on the start gantry. Without it, the file's name.",
    }),
    points: z
      .array(point)
      .min(2, 'A road needs at least two points')
      .max(inputLimits.outlinePoints.most)
      .optional()
      .describe('The road passes through these in order and, unless it is a stage, back to the first.'),
    source: path.optional().describe('An outline or a model to build from, in place of points.'),
    ...tracingFields,
    ...stageFields,
    ...placeFields,
    reverse: projectOption(z.boolean(), {
      label: 'Reversed',
      group: 'Road',
      usual: false,
      description: 'Drives the lap the other way round.',
    }),
    theme: projectOption(z.enum(THEME_NAMES), {
      label: 'Theme',
      group: 'Surroundings',
      operand: 'name',
      usual: 'parkland',
      description: 'The colours, planting, hills and sky.',
    }),
    time: projectOption(z.enum(TIMES_OF_DAY), {
      label: 'Time of day',
      group: 'Surroundings',
      operand: 'name',
      usual: 'afternoon',
      description: 'Where the sun stands, and the colours of the light and the sky.',
    }),
    shadows: projectOption(z.boolean(), {
      label: 'Shadows',
      group: 'Surroundings',
      usual: true,
      description: 'The shadows of buildings, trees, bridges and tunnels.',
    }),
    ...outlineFields,
    textures: textures.optional().describe("Your own pictures, in place of the theme's."),
    underlay: z
      .strictObject({
        picture: path,
        width: z.number().min(1).max(100_000).describe('Metres.'),
        x: z.number().describe('Metres east, of its middle.'),
        z: z.number().describe('Metres north, of its middle.'),
      })
      .optional()
      .describe('A picture to trace over, which the designer shows under its plan. It is not built.'),
    ai: z
      .strictObject({
        pace: projectOption(z.number().min(0.3).max(2), {
          label: 'AI pace',
          group: 'Road',
          ...FACTOR,
          description: "Multiplies the AI's target speeds.",
        }),
        line: path.optional().describe('An outline file with your own racing line.'),
      })
      .optional()
      .describe('How the AI drives.'),
    props: propsSchema.optional(),
    ...sceneFields,
  })
  .refine(
    ({ points, source }) => !points !== !source,
    'A project needs either "points" or "source", and not both',
  )
  .meta({ title: 'Paddock track project' });

export type TrackProject = z.output<typeof projectSchema>;
export type ProjectPoint = z.output<typeof point>;

export type OutlineFields = Pick<TrackProject, keyof typeof outlineFields | 'reverse' | 'theme'>;

type LoopField = keyof (typeof tracingFields & typeof stageFields & typeof placeFields);
/** The fields that decide where the road runs. */
export type LoopOptions = Pick<TrackProject, LoopField | 'points' | 'style' | 'corners'>;

// These hold no options, and are most of the schema, which every run would otherwise convert.
const WITHOUT_OPTIONS = {
  points: true,
  sections: true,
  textures: true,
  underlay: true,
  props: true,
} as const;

export const trackOptions = optionsIn(z.object(projectSchema.shape).omit(WITHOUT_OPTIONS));
export const placeOptions = trackOptions.filter(({ name }) => name in placeFields);
export const tracingOptions = trackOptions.filter(
  ({ name }) => name in tracingFields || ['style', 'stage', 'part'].includes(name),
);

/** The fields that only one kind of source has a use for. */
export const FIELDS_ONLY_FOR = {
  'an outline': Object.keys({ ...tracingFields, ...stageFields, ...placeFields, ...outlineFields }),
  'a model': Object.keys(sceneFields),
};

const storedProject = (bytes: Uint8Array) => readStoredJson(bytes, projectSchema, PROJECT_VERSION);

/** The fields that an older project needs, to mean in this version what it meant in its own. */
function migrationOf(project: TrackProject): Partial<TrackProject> {
  if (project.formatVersion === PROJECT_VERSION) return {};
  // Version 1 gave the places of props on the lap as resized.
  const { props, length, measuredOn = props && length, corners = 'keep' } = project;
  // Props were placed by barriers that did not step back near slow corners.
  const { runOff = props && VERSION_1_RUN_OFF_METRES } = project;
  return omitUndefined({ formatVersion: PROJECT_VERSION, corners, measuredOn, runOff });
}

/** The fields to write into a project's file, to bring it up to date. */
export const upgradeFor = (bytes: Uint8Array): Partial<TrackProject> => migrationOf(storedProject(bytes));

/** A track project's file, read and checked. */
export function readProject(bytes: Uint8Array): TrackProject {
  const project = storedProject(bytes);
  return { ...project, ...migrationOf(project) };
}

/** Draft 7 is what most editors understand. */
export const projectJsonSchema = (): object => editorSchemaOf(projectSchema);
