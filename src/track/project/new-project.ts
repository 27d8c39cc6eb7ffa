// The files that `track new` writes.
import { type NamedFile, baseName } from '../../base/files.ts';
import { type ProjectOption, valueOfOption } from '../../base/project-options.ts';
import { encodeJson, encodeText } from '../../base/text.ts';
import { formatList } from '../../base/words.ts';
import { column, simplifiedPath } from '../../geometry/polyline.ts';
import { tenths } from '../../geometry/scalar.ts';
import { median, rangeOf } from '../../geometry/series.ts';
import { Column } from '../centreline/drawing.ts';
import type { StyleName } from '../outline/styles.ts';
import type { RealPlace } from '../place/real-place.ts';
import { placeFolderOf } from '../place/saved-place.ts';
import type { ProjectLoop } from './project-loop.ts';
import { PROJECT_FILE, SCHEMA_FILE } from './recognise.ts';
import {
  PROJECT_VERSION,
  type ProjectPoint,
  type TrackProject,
  projectJsonSchema,
  trackOptions,
} from './schema.ts';

interface Layout extends Pick<TrackProject, 'start' | 'stage' | 'origin' | 'map' | 'elevation'> {
  points: ProjectPoint[];
  width?: number;
  length?: number;
  style?: StyleName;
}

/** A short lap with a straight, a hill and some bends, to be pulled into shape. */
const STARTER_POINTS: ProjectPoint[] = [
  { x: 0, z: 0, height: 0 },
  { x: 240, z: 0, height: 0 },
  { x: 310, z: 50 },
  { x: 290, z: 130 },
  { x: 200, z: 170 },
  { x: 130, z: 250, height: 8 },
  { x: 30, z: 260, height: 9 },
  { x: -50, z: 180 },
  { x: -160, z: 170 },
  { x: -290, z: 190, height: 3 },
  { x: -350, z: 140 },
  { x: -330, z: 50 },
  { x: -240, z: 0, height: 0 },
];

const STRAY_METRES = 0.6;
const LONGEST_SPAN_METRES = 120;

export function starterLayout(options: Omit<Layout, 'points'>): Layout {
  return { ...options, points: STARTER_POINTS };
}

/** Few enough control points to edit, through which the road stays close to the loop. */
export function layoutAlong({ points, isWidthAssumed, finish }: ProjectLoop, factor = 1): Layout {
  const loop = finish ? points.slice(0, finish + 1) : points;
  const varies = (index: number) => rangeOf(column(loop, index)) > 0.1;
  const [hasHeights, hasWidths, hasBanks] = [Column.height, Column.width, Column.bank].map(varies);
  const path = simplifiedPath(finish ? loop : [...loop, loop[0]], STRAY_METRES, LONGEST_SPAN_METRES);
  const kept = finish ? path : path.slice(0, -1);
  return {
    stage: finish ? true : undefined,
    width: isWidthAssumed ? undefined : tenths(median(column(loop, Column.width))),
    points: kept.map(([x, height, z, width, bank]) => ({
      x: tenths(x * factor),
      z: tenths(z * factor),
      ...(hasHeights && { height: tenths(height * factor) }),
      ...(hasWidths && !isWidthAssumed && { width: tenths(width) }),
      ...(hasBanks && { bank: tenths(bank) }),
    })),
  };
}

/** Copies of a place's files for the project `file`, and the fields that name them. */
export function keptPlace({ origin, features, files }: RealPlace, source: NamedFile, file: string) {
  const copy = ({ name, bytes }: NamedFile) => ({ name: `${placeFolderOf(file)}/${baseName(name)}`, bytes });
  const [map, heights] = [features && copy(files.map ?? source), files.elevation.map(copy)];
  const fields: Partial<Layout> = {
    origin: [origin[1], origin[0]],
    map: map?.name,
    elevation: heights.length > 0 ? heights.map(({ name }) => name) : undefined,
  };
  return { fields, files: map ? [map, ...heights] : heights };
}

/** The options that a new project spells out, each under its description. */
const SHOWN = [
  'title',
  'style',
  'width',
  'length',
  'reverse',
  'start',
  'banking',
  'runOff',
  'walls',
  'theme',
];
/** For those that are commented out, having no value. */
const EXAMPLES: Record<string, unknown> = { width: 12, length: 3000, runOff: 10, walls: 'corners' };

const quoted = (word: string) => `"${word}"`;

function optionText(
  { name, kind, description, words, usual }: ProjectOption,
  given: unknown = usual,
): string {
  const choices = kind === 'choice' ? ` ${formatList(words.map(quoted), 'or')}.` : '';
  const field =
    given === undefined
      ? `// "${name}": ${JSON.stringify(EXAMPLES[name])}`
      : `"${name}": ${JSON.stringify(given)}`;
  return `  // ${description}${choices}\n  ${field},`;
}

function pointText(point: ProjectPoint): string {
  const fields = Object.entries(point).map(([name, value]) => `${quoted(name)}: ${value}`);
  return `    { ${fields.join(', ')} }`;
}

function projectText(file: string, title: string, { points, ...layout }: Layout): string {
  const options = trackOptions
    .filter(({ name }) => SHOWN.includes(name) || (name === 'stage' && layout.stage))
    .map((option) => optionText(option, valueOfOption({ title, ...layout }, option)));
  const place = (['origin', 'map', 'elevation'] as const).flatMap((name) =>
    layout[name] ? `  "${name}": ${JSON.stringify(layout[name])},` : [],
  );
  if (place.length > 0)
    options.push(
      '  // The real place: the latitude and longitude at which x and z are 0, its map and its heights.',
      ...place,
    );
  return `// A Paddock track. "paddock track build ${file} --watch" rebuilds it each time you save.
{
  "$schema": "./${SCHEMA_FILE}",
  "formatVersion": ${PROJECT_VERSION},
${options.join('\n')}
  // Your own pictures, as in { "road": "my-road.png", "banner": "my-banner.png" }.
  "textures": {},
  // Stretches that differ from the style, as in { "from": "mill", "to": "bridge", "side": "left", "barrier": "hedge" }.
  // Ends at named points stay in place when other points move. Ends in metres from the start line do not.
  "sections": [],
  // The road passes through these in order and back to the first: x is metres east, and z north.
  // Three in a row make a straight. Each may also have a "height", a "width", a "bank" and a "name".
  "points": [
${points.map(pointText).join(',\n')}
  ]
}
`;
}

export function newProjectFiles(
  title: string,
  layout: Layout,
  file = PROJECT_FILE,
): [project: NamedFile, schema: NamedFile] {
  return [
    { name: file, bytes: encodeText(projectText(file, title, layout)) },
    { name: SCHEMA_FILE, bytes: encodeJson(projectJsonSchema()) },
  ];
}
