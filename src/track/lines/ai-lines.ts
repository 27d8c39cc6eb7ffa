import type { Reporter } from '../../base/reporter.ts';
import { gridSlots } from '../../engine/grid.ts';
import { claimMargin, reversedLine } from '../../engine/line-query.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { type Line, lineFormat } from '../../formats/viper/line.ts';
import { reversedLoop } from '../../geometry/polyline.ts';
import { evenlyRound } from '../../geometry/spline.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { AiSettings } from '../track-scene.ts';
import { laidOnTrack } from './given-line.ts';
import { NODE_SPACING_METRES, lineThrough } from './nodes.ts';
import { racingPath } from './racing-line.ts';
import { type Course, type Span, drivableSpans } from './road.ts';
import { setSpeeds } from './speeds.ts';

const SPAN_SPACING_METRES = 6;

export interface AiLines {
  forward: Line;
  reverse: Line;
}

/** A car on the boundary between two segments is claimed by neither, and that crashes the game. */
function lineClaimingGrid(path: readonly Vec2[], centre: Line): Line {
  const slots = gridSlots(centre);
  const linesTried: Line[] = [];
  for (const phase of [0.23, 0.31, 0.43, 0.53, 0.67]) {
    const line = lineThrough(evenlyRound(path, NODE_SPACING_METRES, phase).map(({ position }) => position));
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
  const forward = paced(lineClaimingGrid(paths[0], centre));
  const reverse = paced(lineClaimingGrid(paths[1], reversedLine(centre)));
  // As in shipped tracks.
  for (const node of reverse.nodes) node.sector = 1;
  return { forward, reverse };
}

export function aiLineMembers({ forward, reverse }: AiLines): Member[] {
  return [lineFormat.toMember('default.ili', forward), lineFormat.toMember('rdefault.ili', reverse)];
}
