// Filters for the depths of an ID buffer, which are -Infinity where nothing is seen.
interface DepthMap {
  width: number;
  height: number;
  depths: Float32Array;
}

/** Each pixel becomes the nearest (`sign` 1) or the farthest (-1) within `reach` steps along a row or a column. */
function extremes(
  from: Float32Array,
  length: number,
  step: number,
  reach: number,
  sign: number,
): Float32Array {
  const result = from.slice();
  for (let pixel = 0; pixel < from.length; pixel++) {
    const place = ((pixel / step) | 0) % length;
    // A slope that runs off the edge is no pit.
    if (sign < 0 && (place < reach || place >= length - reach)) {
      result[pixel] = -Infinity;
      continue;
    }
    const last = pixel + step * Math.min(reach, length - 1 - place);
    let best = sign * from[pixel];
    for (let at = pixel - step * Math.min(reach, place); at <= last; at += step)
      if (sign * from[at] > best) best = sign * from[at];
    result[pixel] = sign * best;
  }
  return result;
}

/** Morphological closing: slits and pits up to twice `reach` pixels wide are filled to their rims. */
export function closedDepths({ width, height, depths }: DepthMap, reach: number): Float32Array {
  const closed = [1, -1].reduce(
    (now, sign) => extremes(extremes(now, width, 1, reach, sign), height, width, reach, sign),
    depths,
  );
  for (let pixel = 0; pixel < closed.length; pixel++) closed[pixel] = Math.max(closed[pixel], depths[pixel]);
  return closed;
}

/** Neighbouring pixels that differ by more see different parts. */
const STEP_METRES = 0.06;

/** Half as wide and high. Where its four pixels see different parts, a pixel takes the nearest, so thin parts stay. */
export function halvedDepths({ width, height, depths }: DepthMap): DepthMap {
  const halved = new Float32Array(depths.length / 4).map((_, pixel) => {
    const first = 2 * (pixel % (width / 2)) + 2 * width * Math.floor(pixel / (width / 2));
    const four = [depths[first], depths[first + 1], depths[first + width], depths[first + width + 1]];
    const [nearest, farthest] = [Math.max(...four), Math.min(...four)];
    return nearest - farthest > STEP_METRES ? nearest : (nearest + farthest) / 2;
  });
  return { width: width / 2, height: height / 2, depths: halved };
}

/** Fills each empty stretch of a row to the farther of its two ends. */
export function bridgeGaps(row: Float32Array): void {
  let last = -1;
  row.forEach((depth, at) => {
    if (depth === -Infinity) return;
    if (last >= 0) row.fill(Math.min(depth, row[last]), last + 1, at);
    last = at;
  });
}
