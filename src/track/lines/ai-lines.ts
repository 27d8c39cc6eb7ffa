import { PaddockError } from '../../base/error.ts';
import { gridSlots } from '../../engine/grid.ts';
import { claimMargin, claimingPlace, distanceOfPlace, reversedLine } from '../../engine/line-query.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { type Line, lapLength, lineFormat } from '../../formats/viper/line.ts';
import { wrap } from '../../geometry/scalar.ts';
import { evenlyRound, planDistance, turnedRound } from '../../geometry/smooth-loop.ts';
import type { Vec2 } from '../../geometry/vector.ts';
import type { AiSettings } from '../track-scene.ts';
import { NODE_SPACING_METRES, lineThrough, pointsOf } from './nodes.ts';
import { racingPath } from './racing-line.ts';
import { type Course, type Span, drivableSpans } from './road.ts';
import { setSpeeds } from './speeds.ts';

const SPAN_SPACING_METRES = 6;
const FARTHEST_FROM_CENTRE_METRES = 40;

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

/** The author's line, turned to run with the track and to begin at its start line. */
function alongCentre(given: readonly Vec2[], centre: Line): Vec2[] {
  const points = evenlyRound(given, NODE_SPACING_METRES).map(({ position }) => position);
  const centrePoints = pointsOf(centre);
  const lap = lapLength(centre);
  const probes = points.filter((_, i) => i % Math.ceil(points.length / 60) === 0);
  const stray = probes.find((probe) =>
    centrePoints.every((point) => planDistance(point, probe) > FARTHEST_FROM_CENTRE_METRES),
  );
  if (stray) {
    throw new PaddockError('The racing line that you gave does not follow the road.', {
      position: [stray[0], 0, stray[1]],
      remedy: 'Give it in the same frame and units as the track.',
    });
  }
  const distances = probes.map((probe) =>
    distanceOfPlace(centre, claimingPlace(centre, ...probe) ?? { segment: 0, t: 0 }),
  );
  const forwardSteps = distances.filter(
    (distance, i) => wrap(distance - (distances.at(i - 1) ?? 0), lap) < lap / 2,
  );
  const ordered = forwardSteps.length > distances.length / 2 ? points : turnedRound(points);
  const gaps = ordered.map((point) => planDistance(point, centrePoints[0]));
  const start = gaps.reduce((best, gap, i) => (gap < gaps[best] ? i : best), 0);
  return [...ordered.slice(start), ...ordered.slice(0, start)];
}

const facingBack = ({ position, heading, left, right }: Span): Span => ({
  position,
  heading: [-heading[0], -heading[1]],
  left: -right,
  right: -left,
});

/** A racing line for each direction, with its speeds. */
export function aiLinesFor(course: Course, { pace = 1, line: given }: AiSettings): AiLines {
  const { centre, ground } = course;
  const paced = (line: Line) => {
    setSpeeds(line, ground, pace);
    return line;
  };

  let paths: Vec2[][];
  if (given) {
    const path = alongCentre(given, centre);
    paths = [path, turnedRound(path)];
  } else {
    const spans = drivableSpans(course, SPAN_SPACING_METRES);
    paths = [racingPath(spans, paced), racingPath(turnedRound(spans).map(facingBack), paced)];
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
