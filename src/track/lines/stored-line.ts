// From a fine line to the one that the game is given.
import { gridSlots } from '../../engine/grid.ts';
import { claimMargin, fieldAt, offsetsFromCentre, pointsOf } from '../../engine/line-query.ts';
import { type Line, lapLength } from '../../formats/viper/line.ts';
import { clamp } from '../../geometry/scalar.ts';
import { largest } from '../../geometry/series.ts';
import { resampleSpline } from '../../geometry/spline.ts';
import { lineThrough } from './nodes.ts';
import { scheduleBySpeeds } from './schedule.ts';

/** Several of the AI's rules count nodes, and were made for lines about this coarse. */
function spacingFor(fine: Line): number {
  const lap = lapLength(fine);
  const wanted = clamp(0.8 / largest(fine.nodes.map(({ curvature }) => curvature)), 10, 30);
  return lap / Math.floor(lap / wanted);
}

function thinLine(fine: Line, centre: Line, phase: number): Line {
  const samples = resampleSpline(pointsOf(fine), spacingFor(fine), phase);
  const line = lineThrough(samples.map(({ position }) => position));
  const offsets = offsetsFromCentre(line, centre);
  line.nodes.forEach((node, i) => {
    const { from, t } = samples[i];
    const { toApex, toBrakingPoint } = fine.nodes[(from + Math.round(t)) % fine.nodes.length];
    // A car that takes 6 s over a segment is reset.
    const speed = Math.max(node.segmentLength / 5, fieldAt(fine, { segment: from, t }, 'speed'));
    Object.assign(node, { speed, toApex, toBrakingPoint, offset: offsets[i] });
  });
  scheduleBySpeeds(line);
  return line;
}

/** Its nodes keep clear of the grid: a car on the boundary between two segments is claimed by neither. */
export function storedLine(fine: Line, centre: Line): Line {
  const slots = gridSlots(centre);
  const linesTried: Line[] = [];
  for (const phase of [0.03, 0.07, 0.11, 0.17, 0.23]) {
    const line = thinLine(fine, centre, phase);
    if (slots.every(({ position }) => claimMargin(line, ...position) > 0.05)) return line;
    linesTried.push(line);
  }
  return linesTried[0];
}
