import type { Reporter } from '../../base/reporter.ts';
import { gridSlots } from '../../engine/grid.ts';
import { claimMargin, fieldAt, offsetsFromCentre, reversedLine } from '../../engine/line-query.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { type Line, lapLength, lineFormat } from '../../formats/viper/line.ts';
import { reversedLoop } from '../../geometry/polyline.ts';
import { clamp } from '../../geometry/scalar.ts';
import { largest } from '../../geometry/series.ts';
import { evenlyRound } from '../../geometry/spline.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { AiSettings } from '../track-scene.ts';
import { laidOnTrack } from './given-line.ts';
import { FINE_SPACING_METRES, lineThrough, pointsOf } from './nodes.ts';
import { racingPath } from './racing-line.ts';
import { type Course, type Span, drivableSpans } from './road.ts';
import { setSchedule, setSpeeds } from './speeds.ts';

const SPAN_SPACING_METRES = 6;

export interface AiLines {
  forward: Line;
  reverse: Line;
}

/** Several of the AI's rules count nodes, and were made for lines about this coarse. */
function spacingFor(fine: Line): number {
  const lap = lapLength(fine);
  const wanted = clamp(0.8 / largest(fine.nodes.map(({ curvature }) => curvature)), 10, 30);
  return lap / Math.floor(lap / wanted);
}

/** The line that is stored: a fine one with fewer nodes, and its offsets from the centre line. */
function thinLine(fine: Line, centre: Line, phase: number): Line {
  const samples = evenlyRound(pointsOf(fine), spacingFor(fine), phase);
  const line = lineThrough(samples.map(({ position }) => position));
  const offsets = offsetsFromCentre(line, centre);
  line.nodes.forEach((node, i) => {
    const { from, t } = samples[i];
    const { toApex, toBrakingPoint } = fine.nodes[(from + Math.round(t)) % fine.nodes.length];
    const speed = fieldAt(fine, { segment: from, t }, 'speed');
    Object.assign(node, { speed, toApex, toBrakingPoint, offset: offsets[i] });
  });
  setSchedule(line);
  return line;
}

/** A car on the boundary between two segments is claimed by neither, and that crashes the game. */
function lineClaimingGrid(fine: Line, centre: Line): Line {
  const slots = gridSlots(centre);
  const linesTried: Line[] = [];
  for (const phase of [0.03, 0.07, 0.11, 0.17, 0.23]) {
    const line = thinLine(fine, centre, phase);
    if (slots.every(({ position }) => claimMargin(line, ...position) > 0.05)) return line;
    linesTried.push(line);
  }
  return linesTried[0];
}

const facingBack = ({ position, heading, left, right }: Span): Span => ({
  position,
  heading: [-heading[0], -heading[1]],
  left: -right,
  right: -left,
});

/** A racing line for each direction, with its speeds. */
export function aiLinesFor(
  course: Course,
  { pace = 1, line: given }: AiSettings,
  reporter: Reporter,
): AiLines {
  const { centre, ground } = course;
  const paced = (line: Line) => {
    setSpeeds(line, ground, pace);
    return line;
  };

  let paths: Vec2[][];
  if (given) {
    const path = laidOnTrack(given, centre, reporter);
    paths = [path, reversedLoop(path)];
  } else {
    const spans = drivableSpans(course, SPAN_SPACING_METRES);
    paths = [racingPath(spans, paced), racingPath(reversedLoop(spans).map(facingBack), paced)];
  }
  const [forward, reverse] = [centre, reversedLine(centre)].map((way, i) => {
    const points = evenlyRound(paths[i], FINE_SPACING_METRES).map(({ position }) => position);
    return lineClaimingGrid(paced(lineThrough(points)), way);
  });
  // As in shipped tracks.
  for (const node of reverse.nodes) node.sector = 1;
  return { forward, reverse };
}

export function aiLineMembers({ forward, reverse }: AiLines): Member[] {
  return [lineFormat.toMember('default.ili', forward), lineFormat.toMember('rdefault.ili', reverse)];
}
