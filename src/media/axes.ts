import { largest } from '../geometry/series.ts';
import { type Vec3, boundsOf } from '../geometry/vector.ts';
import { type Point, drawLine } from './draw.ts';
import type { Colour, Image } from './image.ts';
import { drawText } from './lettering.ts';

export const INK: Colour = [40, 44, 52];
const GRID: Colour = [222, 225, 230];

// prettier-ignore
const SERIES: Colour[] = [
  [0, 114, 178], [230, 159, 0], [0, 158, 115], [204, 121, 167], [86, 180, 233], [213, 94, 0], [120, 80, 200], [130, 140, 20],
];
export const seriesColour = (index: number): Colour => SERIES[index % SERIES.length];

/** Where a graph is in its picture, in pixels. */
type Plot = Record<'left' | 'top' | 'width' | 'height', number>;

/** Round numbers from 0 to `most` or just past it. */
function ticksUpTo(most: number): number[] {
  const steps = [1, 10, 100, 1000, 10_000].flatMap((decade) => [decade, 2 * decade, 5 * decade]);
  const step = steps.find((each) => most / each <= 9) ?? most / 9;
  return Array.from({ length: Math.max(1, Math.ceil(most / step) || 1) + 1 }, (_, index) => index * step);
}

/** The way from metres east and north to pixels, which fits `places` into the plot. */
export function mapProjection(plot: Plot, places: readonly Vec3[]): (x: number, z: number) => Point {
  const { min, max } = boundsOf(places);
  const scale = Math.min(plot.width / (max[0] - min[0] || 1), plot.height / (max[2] - min[2] || 1));
  return (x, z) => [
    plot.left + plot.width / 2 + scale * (x - (min[0] + max[0]) / 2),
    plot.top + plot.height / 2 - scale * (z - (min[2] + max[2]) / 2),
  ];
}

/** Draws a grid with its numbers, and gives the way from values to pixels. */
export function drawAxes(
  image: Image,
  plot: Plot,
  most: Point,
  caption: string,
): (x: number, y: number) => Point {
  const { left } = plot;
  const [across, up] = most.map(ticksUpTo);
  const [right, top] = [largest(across), largest(up)];
  const at = (x: number, y: number): Point => [
    left + (plot.width * x) / right,
    plot.top + plot.height * (1 - Math.max(0, y) / top),
  ];
  const label = { size: 9, colour: INK };
  for (const x of across) {
    drawLine(image, [at(x, 0), at(x, top)], 1, GRID);
    drawText(image, x.toFixed(0), [at(x, 0)[0], at(x, 0)[1] + 14], { ...label, align: 'centre' });
  }
  for (const y of up) {
    drawLine(image, [at(0, y), at(right, y)], 1, GRID);
    drawText(image, y.toFixed(0), [left - 8, at(0, y)[1]], { ...label, align: 'right' });
  }
  drawText(image, caption, [left + plot.width / 2, plot.top + plot.height + 38], {
    ...label,
    size: 11,
    align: 'centre',
  });
  return at;
}
