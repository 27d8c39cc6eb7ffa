import { boxesOverlap, planBoxOf } from '../../geometry/plan-index.ts';
import { resampledLoop, loopLength } from '../../geometry/polyline.ts';
import { type Point, drawLine, filledImage } from '../../media/draw.ts';
import type { Image } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import type { Points } from './drawing.ts';

const PANEL_PIXELS = 260;
const MARGIN_PIXELS = 28;
export const MOST_COLUMNS = 5;

/** A square panel for each layout, in rows, north up. Others in the same place show faintly behind it. */
export function drawLayouts(layouts: readonly { points: Points; caption: string }[]): Image {
  const columns = Math.min(MOST_COLUMNS, layouts.length);
  const image = filledImage(
    columns * PANEL_PIXELS,
    Math.ceil(layouts.length / columns) * PANEL_PIXELS,
    [250, 250, 247],
  );
  const lines = layouts.map(({ points }) =>
    points.length > 300 ? resampledLoop(points, loopLength(points) / 300) : points,
  );
  const boxes = lines.map((line) => planBoxOf(line));
  layouts.forEach(({ caption }, index) => {
    const near = lines.filter((_, other) => boxesOverlap(boxes[index], boxes[other]));
    const [west, south, east, north] = planBoxOf(near.flat());
    const zoom = (PANEL_PIXELS - 2 * MARGIN_PIXELS) / Math.max(east - west, north - south);
    const [x, y] = [index % columns, Math.floor(index / columns)].map(
      (place) => (place + 0.5) * PANEL_PIXELS,
    );
    const inPixels = (line: Points) =>
      [...line, line[0]].map((point): Point => [
        x + zoom * (point[0] - (west + east) / 2),
        y - 10 - zoom * (point[2] - (south + north) / 2),
      ]);
    for (const line of near.slice(0, 8)) drawLine(image, inPixels(line), 2, [200, 200, 200]);
    drawLine(image, inPixels(lines[index]), 4, [200, 36, 30]);
    drawText(image, caption, [x, y + PANEL_PIXELS / 2 - 18], {
      size: 14,
      colour: [30, 30, 30],
      align: 'centre',
    });
  });
  return image;
}
