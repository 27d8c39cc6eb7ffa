// Anti-aliased drawing, in place. Coordinates are pixels from the top left corner, so (0.5, 0.5) is a pixel's middle.
import { clamp, mix } from '../geometry/scalar.ts';
import { type Colour, type Image, blankImage, pixelWords } from './image.ts';
import { laidOver, pixelOf } from './pixel.ts';

export type Point = readonly [x: number, y: number];

/** A box of whole pixels, which is cut to the picture. Its ends are exclusive. */
type Box = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** The pixels of the picture that lie within `margin` of the box round the points. */
function pixelsNear({ width, height }: Image, points: readonly Point[], margin: number): Box {
  const box = { left: width, top: height, right: 0, bottom: 0 };
  for (let index = 0; index < points.length; index++) {
    const point = points[index];
    box.left = clamp(Math.floor(point[0] - margin), 0, box.left) | 0;
    box.top = clamp(Math.floor(point[1] - margin), 0, box.top) | 0;
    box.right = clamp(Math.ceil(point[0] + margin), box.right, width) | 0;
    box.bottom = clamp(Math.ceil(point[1] + margin), box.bottom, height) | 0;
  }
  return box;
}

/** How much of each pixel in a box a shape covers, from 0 to 255. */
class Coverage {
  private readonly box: Box;
  private readonly pitch: number;
  readonly shares: Uint8ClampedArray;

  constructor(box: Box) {
    this.box = box;
    this.pitch = Math.max(0, box.right - box.left);
    this.shares = new Uint8ClampedArray(this.pitch * Math.max(0, box.bottom - box.top));
  }

  indexOf(x: number, y: number): number {
    return (y - this.box.top) * this.pitch + x - this.box.left;
  }

  layOn(image: Image, colour: Colour): void {
    const { left, top, bottom } = this.box;
    const pixels = pixelWords(image);
    const pixel = pixelOf(...colour);
    for (let y = top; y < bottom; y++)
      this.layRow(pixels, y * image.width + left, this.indexOf(left, y), pixel);
  }

  private layRow(pixels: Int32Array, to: number, from: number, pixel: number): void {
    for (let x = 0; x < this.pitch; x++) {
      const share = this.shares[from + x];
      if (share > 0)
        pixels[to + x] = laidOver(pixels[to + x], pixel, ((share * (pixel >>> 24)) / 255 + 0.5) | 0);
    }
  }
}

/** Covers the pixels of `box` that a round pen touches. `stroke` is x and y of its start, its way, and its width. */
function coverStroke(coverage: Coverage, box: Box, stroke: Float64Array): void {
  const alongX = stroke[2];
  const alongY = stroke[3];
  const width = stroke[4];
  const squaredLength = alongX * alongX + alongY * alongY + Number.MIN_VALUE;
  for (let row = box.top; row < box.bottom; row++) {
    const y = row + 0.5 - stroke[1];
    for (let column = box.left, at = coverage.indexOf(column, row); column < box.right; column++, at++) {
      const x = column + 0.5 - stroke[0];
      const nearest = Math.min(1, Math.max(0, (x * alongX + y * alongY) / squaredLength));
      const awayX = x - nearest * alongX;
      const awayY = y - nearest * alongY;
      const share = Math.min(width, width / 2 + 0.5 - Math.sqrt(awayX * awayX + awayY * awayY));
      coverage.shares[at] = Math.max(coverage.shares[at], 255 * share);
    }
  }
}

/** Polylines with round ends and joints. Where they cross, the colour is laid only once. */
export function drawLines(
  image: Image,
  lines: readonly (readonly Point[])[],
  width: number,
  colour: Colour,
): void {
  const reach = width / 2 + 0.5;
  const coverage = new Coverage(pixelsNear(image, lines.flat(), reach));
  const stroke = new Float64Array(5);
  for (const points of lines) {
    points.forEach((to, index) => {
      const from = points[Math.max(0, index - 1)];
      stroke.set([from[0], from[1], to[0] - from[0], to[1] - from[1], width]);
      coverStroke(coverage, pixelsNear(image, [from, to], reach), stroke);
    });
  }
  coverage.layOn(image, colour);
}

export function drawLine(image: Image, points: readonly Point[], width: number, colour: Colour): void {
  drawLines(image, [points], width, colour);
}

export function fillCircle(image: Image, centre: Point, radius: number, colour: Colour): void {
  drawLines(image, [[centre]], 2 * radius, colour);
}

/** Where a polygon's edges cross the level line at `y`, from left to right. */
function crossings(points: readonly Point[], y: number): number[] {
  const found: number[] = [];
  for (let index = 0, from = points[points.length - 1]; index < points.length; from = points[index++]) {
    const to = points[index];
    if (from[1] <= y !== to[1] <= y) found.push(mix(from[0], to[0], (y - from[1]) / (to[1] - from[1])));
  }
  return found.sort((a, b) => a - b);
}

/** Adds `amount` to the shares between two places, which may lie within pixels. */
function coverSpan(shares: Uint8ClampedArray, from: number, to: number, amount: number): void {
  for (let at = from | 0; at < to; at++) shares[at] += amount * (Math.min(at + 1, to) - Math.max(at, from));
}

export function fillPolygon(image: Image, points: readonly Point[], colour: Colour): void {
  const SLICES = 4;
  const box = pixelsNear(image, points, 0);
  const coverage = new Coverage(box);
  for (let slice = SLICES * box.top; slice < SLICES * box.bottom; slice++) {
    const edges = crossings(points, (slice + 0.5) / SLICES);
    const placeOf = (x: number) =>
      coverage.indexOf(clamp(x, box.left, box.right), Math.floor(slice / SLICES));
    for (let i = 0; i < edges.length; i += 2)
      coverSpan(coverage.shares, placeOf(edges[i]), placeOf(edges[i + 1]), 256 / SLICES);
  }
  coverage.layOn(image, colour);
}

/** Its edges move to the nearest whole pixels. */
export function fillRectangle(
  image: Image,
  corner: Point,
  width: number,
  height: number,
  colour: Colour,
): void {
  const left = clamp(Math.round(corner[0]), 0, image.width);
  const right = clamp(Math.round(corner[0] + width), left, image.width);
  const top = clamp(Math.round(corner[1]), 0, image.height);
  const bottom = clamp(Math.round(corner[1] + height), top, image.height);
  const pixel = pixelOf(...colour);
  if (pixel >>> 24 < 255)
    return drawImage(image, filledImage(right - left, bottom - top, colour), [left, top]);
  const pixels = pixelWords(image);
  for (let y = top; y < bottom; y++) pixels.fill(pixel, y * image.width + left, y * image.width + right);
}

function layPixels(pixels: Int32Array, to: number, source: Int32Array, from: number, count: number): void {
  for (let x = 0; x < count; x++)
    pixels[to + x] = laidOver(pixels[to + x], source[from + x], source[from + x] >>> 24);
}

/** Lays `source` over the picture, with its top left corner at a whole pixel. */
export function drawImage(image: Image, source: Image, [x, y]: Point): void {
  const { left, top, right, bottom } = pixelsNear(
    image,
    [
      [x, y],
      [x + source.width, y + source.height],
    ],
    0,
  );
  const [to, from] = [pixelWords(image), pixelWords(source)];
  for (let row = top; row < bottom; row++)
    layPixels(to, row * image.width + left, from, (row - y) * source.width + left - x, right - left);
}

export function filledImage(width: number, height: number, colour: Colour): Image {
  const image = blankImage(width, height);
  pixelWords(image).fill(pixelOf(...colour));
  return image;
}

/** A copy shown over a plain background. */
export function flattened(image: Image, background: Colour): Image {
  const result = filledImage(image.width, image.height, background);
  drawImage(result, image, [0, 0]);
  return result;
}
