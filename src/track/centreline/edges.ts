// A road drawn as a filled shape, or surveyed along both sides, is two loops with the lap between them.
import { indexPoints } from '../../geometry/point-index.ts';
import { blend, loopLength, planDistance, resampledLoop, sizeOf } from '../../geometry/polyline.ts';
import { median } from '../../geometry/series.ts';
import type { OutlinePoint, Points } from './drawing.ts';

const SAMPLES = 10_000;
const PROBES = 200;
/** Of the circuit's size. Loops any closer are one line drawn or driven twice. */
const WIDTH_SHARE = { least: 0.003, most: 0.08 };
const WIDEST_METRES = 35;

function nearestOn(loop: Points): (point: OutlinePoint) => OutlinePoint {
  const samples = resampledLoop(loop, loopLength(loop) / SAMPLES);
  const index = indexPoints(samples);
  return (point) => samples[index.nearest(point) ?? 0];
}

/**
 * The middle of the road, if the two loops keep a road's width apart all the way round.
 * The thickness of a road in a drawing says nothing of its width.
 */
export function midwayBetween(one: Points, other: Points, hasScale: boolean): OutlinePoint[] | undefined {
  const [onOne, onOther] = [one, other].map(nearestOn);
  const widthsFrom = (loop: Points, across: typeof onOne) =>
    resampledLoop(loop, loopLength(loop) / PROBES).map((probe) => planDistance(probe, across(probe)));
  const widths = [...widthsFrom(one, onOther), ...widthsFrom(other, onOne)];
  const usual = median(widths);
  const share = usual / sizeOf(one);
  const oddOnes = widths.filter((width) => width < 0.5 * usual || width > 2 * usual);
  const isRoadWide =
    share > WIDTH_SHARE.least && (hasScale ? usual < WIDEST_METRES : share < WIDTH_SHARE.most);
  if (!isRoadWide || oddOnes.length > 0.02 * widths.length) return undefined;

  return one.map((point) => {
    const opposite = onOther(point);
    const [x, y, z, , bank] = blend(point, opposite, 0.5);
    return [x, y, z, hasScale ? planDistance(point, opposite) : NaN, bank];
  });
}
