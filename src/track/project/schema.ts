import * as z from 'zod';
import { inputLimits } from '../../base/limits.ts';
import { editorSchemaOf, readStoredJson } from '../../base/stored-json.ts';
import { SHORTEST_LAP_METRES, WIDTH_METRES } from '../centreline/dimensions.ts';
import { sceneFields } from '../import/options.ts';
import { RUN_OFF_METRES, STEEPEST_BANK_DEGREES, WALL_CHOICES, defaultSettings } from '../outline/settings.ts';
import { propsSchema } from '../props/schema.ts';
import { TEXTURE_ROLES, type TextureRole, recipes } from '../themes/textures.ts';
import { THEME_NAMES } from '../themes/themes.ts';

export const PROJECT_VERSION = 1;

const path = z.string().min(1);
const width = z.number().min(WIDTH_METRES.least).max(WIDTH_METRES.most);

const point = z.strictObject({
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

/** A field that may be left out, whose default an editor then shows. */
const setting = <Type extends z.ZodType>(
  name: keyof typeof defaultSettings,
  type: Type,
  description: string,
) => type.optional().meta({ description, default: defaultSettings[name] });

const projectSchema = z
  .strictObject({
    $schema: z.string().optional().describe('Lets an editor complete and check the file.'),
    formatVersion: z
      .literal(PROJECT_VERSION, 'Begin the project with "formatVersion": 1')
      .describe('Always 1.'),
    title: z
      .string()
      .max(100)
      .optional()
      .describe("The name on the start gantry. Without it, the file's name."),
    points: z
      .array(point)
      .min(3, 'A lap needs at least three points')
      .max(inputLimits.outlinePoints.most)
      .optional()
      .describe('The road passes through these in order, and back to the first.'),
    source: path.optional().describe('An outline or a model to build from, in place of points.'),
    line: z
      .union([z.string(), z.int().positive()])
      .optional()
      .describe('The name or number of the lap, in a source with several.'),
    join: z
      .boolean()
      .optional()
      .describe("Joins the source's pieces end to end, in whatever order they are."),
    length: z
      .number()
      .min(SHORTEST_LAP_METRES)
      .max(inputLimits.lapMetres.most)
      .optional()
      .describe('Resizes the outline and its heights, but not its widths, to a lap of this many metres.'),
    width: width
      .optional()
      .describe("The road's width in metres; 12 without it. It replaces a source's own widths."),
    reverse: setting('reverse', z.boolean(), 'Drives the lap the other way round.'),
    start: setting(
      'start',
      z.union(
        [z.literal('auto'), z.number(), z.tuple([z.number(), z.number()])],
        'Give "auto", metres along the lap, or [east, north]',
      ),
      'The start line: metres from the first point, or [east, north]. "auto" is the first point, if it is on a straight.',
    ),
    banking: setting(
      'banking',
      z.union(
        [z.literal('auto'), z.number().min(0).max(STEEPEST_BANK_DEGREES)],
        `Give "auto" or degrees from 0 to ${STEEPEST_BANK_DEGREES}`,
      ),
      'Degrees that corners lean in by. "auto" uses the banks of the points, or else a slight lean.',
    ),
    runOff: setting(
      'runOff',
      z.number().min(RUN_OFF_METRES.least).max(RUN_OFF_METRES.most),
      'Metres from the road to the barrier on a straight. The outside of a corner gets about twice as much.',
    ),
    walls: setting(
      'walls',
      z.enum(WALL_CHOICES),
      'Barriers on both sides, only outside corners, only round the outside of the circuit, or nowhere.',
    ),
    kerbs: setting('kerbs', z.boolean(), 'Kerbs at apexes and corner exits.'),
    theme: setting('theme', z.enum(THEME_NAMES), 'The colours, planting, hills and sky.'),
    trees: setting('trees', z.number().min(0).max(5), "Multiplies the theme's number of trees."),
    buildings: setting('buildings', z.boolean(), 'Pits and grandstands.'),
    brakingBoards: setting(
      'brakingBoards',
      z.boolean(),
      'Knock-down boards 150, 100 and 50 m before slow corners.',
    ),
    textures: textures.optional().describe("Your own pictures, in place of the theme's."),
    ai: z
      .strictObject({
        pace: z.number().min(0.3).max(2).optional().describe("Multiplies the AI's target speeds."),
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

export const readProject = (bytes: Uint8Array): TrackProject =>
  readStoredJson(bytes, projectSchema, PROJECT_VERSION);

/** Draft 7 is what most editors understand. */
export const projectJsonSchema = (): object => editorSchemaOf(projectSchema);
