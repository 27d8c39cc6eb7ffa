// The open road that becomes a stage: which line of a file it is, and which part of that.
import { advice, option } from '../../base/advice.ts';
import { maxBy, sumBy } from '../../base/collections.ts';
import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import {
  blend,
  column,
  loopDistances,
  pathLength,
  planDistance,
  resampledPath,
  withColumn,
} from '../../geometry/polyline.ts';
import { rangeOf, withGapsFilled } from '../../geometry/series.ts';
import { curveThrough } from '../../geometry/spline.ts';
import { type LapChoice, numberedLines, widestJointOf } from '../centreline/choose-lap.ts';
import { SPACING_METRES } from '../centreline/dimensions.ts';
import {
  Column,
  type Drawing,
  type OutlinePoint,
  type Points,
  withoutRepeats,
} from '../centreline/drawing.ts';
import { listOf, matching, noSuchLine } from '../centreline/layouts.ts';

/** Less the room for the grid, the run-out and the return road. */
const WIDEST_METRES = 2 * (gameLimits.worldMetres - 600);

const PART = /^([\d.,' ]+?)\s*(k?m)?\s*(?:[-–—:]|\.\.|to)\s*([\d.,' ]+?)?\s*(k?m)?$/i;

/** The pieces in the file's order, each turned to follow the last; nothing if they do not meet. */
function joinPieces(pieces: readonly Points[], widestJoint: number): OutlinePoint[] | undefined {
  const gapTo = (piece: Points, point: OutlinePoint) =>
    Math.min(planDistance(piece[0], point), planDistance(piece[piece.length - 1], point));
  const [first, ...rest] = pieces;
  const isBackward = rest.length > 0 && gapTo(rest[0], first[0]) < gapTo(rest[0], first[first.length - 1]);
  const road = isBackward ? first.toReversed() : [...first];
  for (const piece of rest) {
    const end = road[road.length - 1];
    if (gapTo(piece, end) > widestJoint) return undefined;
    for (const point of planDistance(piece[0], end) === gapTo(piece, end) ? piece : piece.toReversed())
      road.push(point);
  }
  return withoutRepeats(road);
}

/** The chosen lines joined end to end or, where they do not meet, the longest of them. */
export function chooseRoad(drawing: Drawing, choice: LapChoice, reporter: Reporter): OutlinePoint[] {
  const { scale } = drawing;
  const lines = numberedLines(drawing);
  const chosen = choice.line === undefined ? lines : matching(lines, choice.line);
  if (chosen.length === 0) throw noSuchLine(choice.line ?? '', lines, scale);
  const length = sumBy(chosen, (line) => line.length);
  const pieces = chosen.map(({ points }) => points);
  const whole = joinPieces(pieces, widestJointOf(length, choice.join));
  if (whole) return whole;
  const longest = maxBy(chosen, ({ length }) => length);
  reporter.warn(
    `The ${chosen.length} lines do not join in order, so the stage is the longest, line ${longest.number}.`,
    {
      code: 'stage/line-chosen',
      remedy: advice`Close wider gaps with ${option('join')}, or choose with ${option('line')}:${listOf(chosen, scale)}`,
    },
  );
  return longest.points;
}

/** Each missing height or width lies between its neighbours, and past the last one given it stays the same. */
export function withValuesFilled(road: Points): Points {
  return [Column.height, Column.width].reduce((points, index) => {
    const values = column(points, index);
    const known = values.filter((value) => !Number.isNaN(value));
    if (known.length === 0) return points;
    [values[0], values[values.length - 1]] = [known[0], known[known.length - 1]];
    return withColumn(points, index, withGapsFilled(values, loopDistances(points)));
  }, road);
}

/** The open curve through control points. It leaves each end in line with the point next to it. */
export function curveAlong(controls: Points): OutlinePoint[] {
  const [first, last] = [controls[0], controls[controls.length - 1]];
  const beyond = (end: OutlinePoint, inner: OutlinePoint, steps: number[]) =>
    steps.map((step): OutlinePoint => {
      const [x, , z] = blend(end, inner, -step);
      return [x, end[Column.height], z, end[Column.width], end[Column.bank]];
    });
  const padded = [
    ...beyond(first, controls[1], [2, 1]),
    ...controls,
    ...beyond(last, controls[controls.length - 2], [1, 2]),
  ];
  const curve = curveThrough(padded, SPACING_METRES);

  // The road may pass an end more than once, so each point is sought after the one before.
  let at = -1;
  const indices = padded.map(
    (control) => (at = curve.findIndex((point, i) => i > at && planDistance(point, control) < 1e-6)),
  );
  return curve.slice(indices[2], indices[indices.length - 3] + 1);
}

export function endsOfPart(part: string, length: number): [from: number, to: number] {
  const [, from = '', fromUnit, to, toUnit] = PART.exec(part.trim()) ?? ([] as (string | undefined)[]);
  const metres = (text: string, unit = '') => {
    const isKilometres = unit.toLowerCase() === 'km';
    const plain = isKilometres ? text : text.replace(/[.,' ](?=\d{3}(\D|$))/g, '');
    return parseFloat(plain.replace(',', '.')) * (isKilometres ? 1000 : 1);
  };
  const ends: [number, number] = [metres(from, fromUnit ?? toUnit), to ? metres(to, toUnit) : length];
  if (ends[0] < ends[1] && ends[0] < length && ends[1] <= 1.01 * length + 1) return ends;
  throw new PaddockError(`"${part}" is no part of this road, which is ${formatNumber(length)} m long.`, {
    code: 'stage/bad-part',
    field: 'part',
    remedy: advice`Give metres from its beginning, the lesser first, as in ${option('part', `0-${Math.floor(length)}`)}.`,
  });
}

function refuseTooWide(road: Points, part: Points): void {
  const acrossOf = (points: Points) =>
    Math.max(...[Column.x, Column.z].map((axis) => rangeOf(column(points, axis))));
  if (acrossOf(part) <= WIDEST_METRES) return;
  const step = Math.max(100, 100 * Math.ceil(pathLength(road) / 1e5));
  const probes = resampledPath(road, step);
  let best = [0, 0];
  for (let from = 0, to = 0; to < probes.length; to++) {
    while (acrossOf(probes.slice(from, to + 1)) > WIDEST_METRES - 2 * step) from++;
    if (to - from > best[1] - best[0]) best = [from, to];
  }
  const [from, to] = best.map((i) => Math.floor((i * pathLength(road)) / (probes.length - 1) / 10) * 10);
  throw new PaddockError(
    `The stage is ${formatNumber(acrossOf(part))} m across, and the game's world has room for ${formatNumber(WIDEST_METRES)} m.`,
    {
      code: 'stage/too-wide',
      remedy: advice`The longest part that fits is ${option('part', `${from}-${to}`)}.`,
    },
  );
}

/** The road between two distances from its beginning. */
export function slicePath(road: Points, from: number, to: number): Points {
  const distances = loopDistances(road).slice(0, -1);
  const pointAt = (metres: number) => {
    const i = distances.findLastIndex((distance) => distance <= metres);
    if (i === road.length - 1 || metres - distances[i] < 0.5) return road[i];
    return blend(road[i], road[i + 1], (metres - distances[i]) / (distances[i + 1] - distances[i]));
  };
  const inner = road.filter((_, i) => distances[i] > from + 0.5 && distances[i] < to - 0.5);
  return withoutRepeats([pointAt(from), ...inner, pointAt(to)]);
}

/** `part` is FROM-TO in metres. It is refused if it does not fit the game's world. */
export function partOf(road: Points, part = '0-'): Points {
  const points = slicePath(road, ...endsOfPart(part, pathLength(road)));
  refuseTooWide(road, points);
  return points;
}

/** An open road as a loop, for what works only on loops. */
export const thereAndBack = (road: Points): Points => [...road, ...road.slice(1, -1).reverse()];
