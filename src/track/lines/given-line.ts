import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatNumber } from '../../base/words.ts';
import { claimingPlace, distanceOfPlace, fieldAt, pointOnLine, pointsOf } from '../../engine/line-query.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import { reversedLoop } from '../../geometry/polyline.ts';
import { wrap } from '../../geometry/scalar.ts';
import { rotated, smallest } from '../../geometry/series.ts';
import { resampleSpline } from '../../geometry/spline.ts';
import { type Vec2, boundsOf, centreOfBounds, distanceBetween } from '../../geometry/vector.ts';
import { FINE_SPACING_METRES } from './nodes.ts';

const PROBES = 120;
const FITTING_ROUNDS = 25;
const MOST_OFF_ROAD_SHARE = 0.15;

const shifted = (points: readonly Vec2[], [dx, dz]: Vec2) => points.map(([x, z]): Vec2 => [x + dx, z + dz]);
const placeOf = (centre: Line, point: Vec2) => claimingPlace(centre, ...point) ?? { segment: 0, t: 0 };

/** For each point that is not `inset` metres inside the corridor, the move that would bring it in. */
function waysIn(points: readonly Vec2[], centre: Line, inset: number): { point: Vec2; move: Vec2 }[] {
  return points.flatMap((point) => {
    const place = placeOf(centre, point);
    const { position } = pointOnLine(centre, place);
    const share =
      1 - (Math.max(fieldAt(centre, place, 'width'), 6) / 2 - inset) / distanceBetween(point, position);
    return share > 0
      ? { point, move: [share * (position[0] - point[0]), share * (position[1] - point[1])] }
      : [];
  });
}

/** Tracks are centred when they are built, so a line in the outline's own frame lies some way off. */
function shiftOntoRoad(probes: readonly Vec2[], centre: Line): Vec2 {
  const [from, to] = [probes, pointsOf(centre)].map((points) =>
    centreOfBounds(boundsOf(points.map(([x, z]) => [x, 0, z]))),
  );
  const shift: Vec2 = [to[0] - from[0], to[2] - from[2]];
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    const strays = waysIn(shifted(probes, shift), centre, 1.5);
    for (const { move } of strays) for (const axis of [0, 1]) shift[axis] += move[axis] / strays.length;
  }
  return shift;
}

/** The author's racing line, laid on the road, running with the track and beginning at its start line. */
export function laidOnTrack(given: readonly Vec2[], centre: Line, reporter: Reporter): Vec2[] {
  let points = resampleSpline(given, FINE_SPACING_METRES).map(({ position }) => position);
  const probes = () => points.filter((_, i) => i % Math.ceil(points.length / PROBES) === 0);
  const firstStray = () => {
    const strays = waysIn(probes(), centre, -1);
    return strays.length > MOST_OFF_ROAD_SHARE * probes().length ? strays[0].point : undefined;
  };

  if (firstStray()) {
    const shift = shiftOntoRoad(probes(), centre);
    points = shifted(points, shift);
    const stray = firstStray();
    if (stray) {
      throw new PaddockError('The racing line that you gave does not follow the road.', {
        code: 'line/given-off-road',
        position: [stray[0], 0, stray[1]],
        remedy: 'Give a line of this circuit, in metres and with the same north.',
      });
    }
    reporter.note(
      `Moved your racing line ${formatNumber(shift[0], 1)} m east and ${formatNumber(shift[1], 1)} m north, onto the road.`,
      { code: 'line/given-moved' },
    );
  }

  const lap = lapLength(centre);
  const distances = probes().map((probe) => distanceOfPlace(centre, placeOf(centre, probe)));
  const forwardSteps = distances.filter(
    (distance, i) => wrap(distance - (distances.at(i - 1) ?? 0), lap) < lap / 2,
  );
  if (forwardSteps.length < distances.length / 2) points = reversedLoop(points);

  const [startLine] = pointsOf(centre);
  const gaps = points.map((point) => distanceBetween(point, startLine));
  const start = gaps.indexOf(smallest(gaps));
  return rotated(points, start);
}
