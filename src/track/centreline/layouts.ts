// Choosing among the laps that a file holds, and asking when that is not clear.
import { advice, option } from '../../base/advice.ts';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatCount, formatNumber, searchKey, formatSome } from '../../base/words.ts';
import { loopLength, pathLength, planDistance } from '../../geometry/polyline.ts';
import { encodePng } from '../../media/png.ts';
import { type Degrees, type OutlinePoint, type Points, type Scale, gapOf } from './drawing.ts';
import { drawLayouts } from './layout-picture.ts';
import { WIDEST_GAP } from './one-lap.ts';
import { trueToScale } from './projection.ts';

/** Enough for a file of all the world's circuits, whose user has to choose from the list. */
const MOST_LISTED = 200;
/** A layout shorter than this share of the longest is a club or kart circuit beside it. */
const RIVAL_SHARE = 0.7;
/** Laps that begin this many of their lengths apart are different circuits, and not layouts of one. */
const OTHER_SITE_LAPS = 1;

/** A line or a lap that the user can choose. */
export interface Listed {
  number: number;
  name?: string;
  length: number;
  points: OutlinePoint[];
}

export const lengthText = (length: number, scale: Scale): string =>
  `${formatNumber(length)} ${scale === 'none' ? 'units' : 'm'}`;

/** A name comes from a stranger's file, and control characters would act on a terminal. */
export const quotedName = (name: string): string =>
  `"${name.replace(/[\p{Cc}\p{Cf}]+/gu, ' ').slice(0, 100)}"`;

const labelOf = ({ name, length }: Listed, scale: Scale) =>
  `${name ? `${quotedName(name)}, ` : ''}${lengthText(length, scale)}`;

const longestOf = (lines: readonly Listed[]) =>
  lines
    .toSorted((a, b) => b.length - a.length)
    .slice(0, MOST_LISTED)
    .sort((a, b) => a.number - b.number);

export function listOf(lines: readonly Listed[], scale: Scale): string {
  const rows = longestOf(lines).map((line) => `\n  ${line.number}: ${labelOf(line, scale)}`);
  return (
    rows.join('') + (lines.length > MOST_LISTED ? `\n  and ${lines.length - MOST_LISTED} shorter ones` : '')
  );
}

export const withTrueLength = <Lap extends Listed>(lap: Lap, origin?: Degrees): Lap => ({
  ...lap,
  length: loopLength(trueToScale(lap, origin).points),
});

/** The name that most of a lap's pieces have, if there is one. */
export function sharedName(names: readonly (string | undefined)[]): string | undefined {
  const middle = names.map((name) => name ?? '').sort()[names.length >> 1];
  return names.filter((name) => name === middle).length > names.length / 2 ? middle : undefined;
}

const plain = (text: string) => searchKey(text).trim();

/** Those with that name, or else that number, or else a name with that in it. Case and accents do not count. */
export function matching<Line extends { name?: string; number?: number }>(
  lines: readonly Line[],
  wanted: string | number,
): Line[] {
  const text = plain(String(wanted));
  const tests: ((line: Line) => boolean)[] = [
    ({ name }) => name !== undefined && plain(name) === text,
    ({ number }) => String(number) === text,
    ({ name }) => name !== undefined && /\D/.test(text) && plain(name).includes(text),
  ];
  return tests.map((test) => lines.filter(test)).find((found) => found.length > 0) ?? [];
}

function question(problem: string, code: string, lines: readonly Listed[], scale: Scale): PaddockError {
  const shown = longestOf(lines);
  const captionOf = ({ number, length }: Listed) => `${number}: ${lengthText(length, scale)}`;
  return new PaddockError(problem, {
    code,
    remedy: advice`Choose one by its number or part of its name, with ${option('line')}:${listOf(lines, scale)}`,
    choices: shown.map((line) => ({ option: 'line', value: line.number, label: labelOf(line, scale) })),
    picture: encodePng(drawLayouts(shown.map((line) => ({ points: line.points, caption: captionOf(line) })))),
  });
}

export const askWhich = (layouts: readonly Listed[], scale: Scale): PaddockError =>
  question(`This holds ${formatCount(layouts.length, 'circuit')}.`, 'outline/several-lines', layouts, scale);

export const noSuchLine = (wanted: string | number, lines: readonly Listed[], scale: Scale): PaddockError =>
  question(`There is no line "${wanted}".`, 'outline/no-such-line', lines, scale);

/** The longest layout, unless another is nearly as long or is a circuit somewhere else. */
export function mainLayout<Layout extends Listed>(
  layouts: readonly Layout[],
  scale: Scale,
  reporter: Reporter,
): Layout {
  const [longest, ...others] = layouts.toSorted((a, b) => b.length - a.length);
  const isRival = ({ length, points }: Listed) =>
    length > RIVAL_SHARE * longest.length ||
    (length > longest.length / 5 &&
      planDistance(points[0], longest.points[0]) > OTHER_SITE_LAPS * longest.length);
  if (others.some(isRival)) throw askWhich(layouts, scale);
  if (others.length > 0)
    reporter.note(`Took the longest of ${layouts.length} layouts, ${labelOf(longest, scale)}.`, {
      code: 'outline/line-chosen',
      remedy: advice`${option('line')} chooses another: ${formatSome(others.map((other) => `${other.number} (${labelOf(other, scale)})`))}.`,
    });
  return longest;
}

export function notALoop(points: Points, scale: Scale): PaddockError {
  const [length, gap] = [pathLength(points), gapOf(points)];
  return new PaddockError(
    `The line is not a loop: it is ${lengthText(length, scale)} long and its ends are ${lengthText(gap, scale)} apart.`,
    {
      code: 'outline/not-a-loop',
      remedy: advice`Race it from end to end with ${option('stage')}, or record or draw the whole lap; a gap under ${100 * WIDEST_GAP}% of it is closed for you.`,
    },
  );
}

export const tooManyRoutes = (): PaddockError =>
  new PaddockError('These roads join in too many ways for the lap to be found among them.', {
    code: 'outline/too-many-routes',
    remedy: 'Keep only the roads of the lap in the file.',
  });
