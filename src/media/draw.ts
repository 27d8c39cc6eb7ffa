// Anti-aliased drawing, in place. Coordinates are pixels from the top left corner, so (0.5, 0.5) is a pixel's middle.
import { clamp, mix } from '../geometry/scalar.ts';
import { planLength } from '../geometry/vector.ts';
import { type Colour, type Image, blankImage } from './image.ts';

export type Point = readonly [x: number, y: number];

/** Lays `colour` over one pixel, of which it covers a share. */
function blend(data: Uint8Array, at: number, colour: ArrayLike<number | undefined>, coverage: number): void {
  const over = (coverage * (colour[3] ?? 255)) / 255;
  if (over <= 0) return;
  const under = (data[at + 3] / 255) * (1 - over);
  for (let channel = 0; channel < 3; channel++) {
    data[at + channel] = ((colour[channel] ?? 0) * over + data[at + channel] * under) / (over + under) + 0.5;
  }
  data[at + 3] = 255 * (over + under) + 0.5;
}

/** The pixels of the picture that lie within `margin` of the box round the points. Ends are exclusive. */
function pixelsNear({ width, height }: Image, points: readonly Point[], margin: number) {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (const [x, y] of points) {
    left = Math.min(left, Math.max(0, Math.floor(x - margin)));
    top = Math.min(top, Math.max(0, Math.floor(y - margin)));
    right = Math.max(right, Math.min(width, Math.ceil(x + margin)));
    bottom = Math.max(bottom, Math.min(height, Math.ceil(y + margin)));
  }
  return { left, top, right: Math.max(left, right), bottom: Math.max(top, bottom) };
}

function distanceToSegment(x: number, y: number, from: Point, to: Point): number {
  const alongX = to[0] - from[0];
  const alongY = to[1] - from[1];
  const share = ((x - from[0]) * alongX + (y - from[1]) * alongY) / (alongX * alongX + alongY * alongY || 1);
  const nearest = clamp(share, 0, 1);
  return planLength(x - from[0] - nearest * alongX, y - from[1] - nearest * alongY);
}

/** Polylines with round ends and joints. Where they cross, the colour is laid only once. */
export function drawLines(
  image: Image,
  lines: readonly (readonly Point[])[],
  width: number,
  colour: Colour,
): void {
  const reach = width / 2 + 0.5;
  const area = pixelsNear(image, lines.flat(), reach);
  const pitch = area.right - area.left;
  const coverage = new Float32Array(pitch * (area.bottom - area.top));
  for (const points of lines) {
    points.forEach((to, index) => {
      const from = points[Math.max(0, index - 1)];
      const { left, top, right, bottom } = pixelsNear(image, [from, to], reach);
      for (let y = top; y < bottom; y++) {
        for (let x = left, at = (y - area.top) * pitch + left - area.left; x < right; x++, at++) {
          coverage[at] = Math.max(coverage[at], reach - distanceToSegment(x + 0.5, y + 0.5, from, to));
        }
      }
    });
  }
  for (let y = area.top, at = 0; y < area.bottom; y++) {
    for (let x = area.left; x < area.right; x++, at++) {
      if (coverage[at] > 0)
        blend(image.data, 4 * (y * image.width + x), colour, Math.min(1, width, coverage[at]));
    }
  }
}

export function drawLine(image: Image, points: readonly Point[], width: number, colour: Colour): void {
  drawLines(image, [points], width, colour);
}

export function fillCircle(image: Image, centre: Point, radius: number, colour: Colour): void {
  drawLines(image, [[centre]], 2 * radius, colour);
}

/** How much of a pixel's width or height lies between two coordinates. */
const overlap = (pixel: number, from: number, to: number) => Math.min(pixel + 1, to) - Math.max(pixel, from);

/** Where a polygon's edges cross the level line at `y`, from left to right. */
function crossings(points: readonly Point[], y: number): number[] {
  const found: number[] = [];
  let from = points[points.length - 1];
  for (const to of points) {
    if (from[1] <= y !== to[1] <= y) found.push(mix(from[0], to[0], (y - from[1]) / (to[1] - from[1])));
    from = to;
  }
  return found.sort((a, b) => a - b);
}

export function fillPolygon(image: Image, points: readonly Point[], colour: Colour): void {
  const SLICES = 4;
  const { left, top, right, bottom } = pixelsNear(image, points, 0);
  const coverage = new Float32Array(image.width);
  for (let y = top; y < bottom; y++) {
    coverage.fill(0);
    for (let slice = 0; slice < SLICES; slice++) {
      const edges = crossings(points, y + (slice + 0.5) / SLICES).map((x) => clamp(x, left, right));
      for (let i = 0; i < edges.length; i += 2) {
        for (let x = Math.floor(edges[i]); x < edges[i + 1]; x++) {
          coverage[x] += overlap(x, edges[i], edges[i + 1]) / SLICES;
        }
      }
    }
    for (let x = left; x < right; x++) blend(image.data, 4 * (y * image.width + x), colour, coverage[x]);
  }
}

export function fillRectangle(
  image: Image,
  [x, y]: Point,
  width: number,
  height: number,
  colour: Colour,
): void {
  // prettier-ignore
  const { left, top, right, bottom } = pixelsNear(image, [[x, y], [x + width, y + height]], 0);
  for (let row = top; row < bottom; row++) {
    const down = overlap(row, y, y + height);
    for (let column = left; column < right; column++)
      blend(image.data, 4 * (row * image.width + column), colour, down * overlap(column, x, x + width));
  }
}

/** Lays `source` over the picture, with its top left corner at a whole pixel. */
export function drawImage(image: Image, source: Image, [left, top]: Point): void {
  const colour = [0, 0, 0, 0];
  for (let y = Math.max(0, top); y < Math.min(image.height, top + source.height); y++) {
    for (let x = Math.max(0, left); x < Math.min(image.width, left + source.width); x++) {
      const from = 4 * ((y - top) * source.width + x - left);
      for (let channel = 0; channel < 4; channel++) colour[channel] = source.data[from + channel];
      blend(image.data, 4 * (y * image.width + x), colour, 1);
    }
  }
}

export function filledImage(width: number, height: number, [red, green, blue, alpha = 255]: Colour): Image {
  const image = blankImage(width, height);
  const [word] = new Uint32Array(Uint8ClampedArray.of(red, green, blue, alpha).buffer);
  new Uint32Array(image.data.buffer).fill(word);
  return image;
}

/** A copy shown over a plain background. */
export function flattened(image: Image, background: Colour): Image {
  const result = filledImage(image.width, image.height, background);
  drawImage(result, image, [0, 0]);
  return result;
}
