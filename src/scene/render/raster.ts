import { type Image, blankImage } from '../../media/image.ts';
import { type Paint, mixedPixel, sample } from './paint.ts';

/**
 * The numbers of one corner. After projection X and Y are pixels, DEPTH grows toward the viewer, and
 * U onward are multiplied by WEIGHT (1 / distance), which makes all of them linear across the picture.
 */
export const [X, Y, DEPTH, WEIGHT, U, V, RED, GREEN, BLUE, ALPHA, CORNER_SIZE] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];

/** Of two faces in one plane, the later is drawn. */
const DEPTH_TOLERANCE = 1e-6;
/** A blended pixel hides what is drawn behind it later only if it is nearly opaque. */
const HIDING_ALPHA = 224;

/** Pixels, with colours multiplied by alpha, and the filling of triangles into them. */
export class Raster {
  readonly width: number;
  readonly height: number;
  readonly pixels: Int32Array;
  readonly depths: Float32Array;
  /** For the triangle being filled: each number at the start of the row, and its change for one pixel right and down. */
  private readonly atRow = new Float64Array(CORNER_SIZE);
  private readonly perX = new Float64Array(CORNER_SIZE);
  private readonly perY = new Float64Array(CORNER_SIZE);

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.pixels = new Int32Array(width * height);
    this.depths = new Float32Array(width * height);
  }

  /** Fills the triangle whose corners start at `a`, `b` and `c`, if they run clockwise. */
  fillTriangle(corners: Float64Array, a: number, b: number, c: number, paint: Paint): void {
    const abX = corners[b + X] - corners[a + X];
    const abY = corners[b + Y] - corners[a + Y];
    const acX = corners[c + X] - corners[a + X];
    const acY = corners[c + Y] - corners[a + Y];
    const area = abX * acY - abY * acX;
    if (!(area > 0)) return;
    const top = Math.max(0, Math.ceil(Math.min(corners[a + Y], corners[b + Y], corners[c + Y]) - 0.5));
    const bottom = Math.min(
      this.height,
      Math.ceil(Math.max(corners[a + Y], corners[b + Y], corners[c + Y]) - 0.5),
    );
    if (top >= bottom) return;

    const { atRow, perX, perY } = this;
    for (let i = DEPTH; i < CORNER_SIZE; i++) {
      const toB = corners[b + i] - corners[a + i];
      const toC = corners[c + i] - corners[a + i];
      perX[i] = (toB * acY - toC * abY) / area;
      perY[i] = (toC * abX - toB * acX) / area;
    }
    for (let row = top; row < bottom; row++) {
      const y = row + 0.5;
      const fromX = Math.min(
        crossing(corners, b, a, y),
        crossing(corners, c, b, y),
        crossing(corners, a, c, y),
      );
      const toX = Math.min(
        crossing(corners, a, b, y),
        crossing(corners, b, c, y),
        crossing(corners, c, a, y),
      );
      const left = Math.max(0, Math.ceil(fromX - 0.5));
      const right = Math.min(this.width, Math.ceil(toX - 0.5));
      if (!(left < right)) continue;
      for (let i = DEPTH; i < CORNER_SIZE; i++) {
        atRow[i] = corners[a + i] + (left + 0.5 - corners[a + X]) * perX[i] + (y - corners[a + Y]) * perY[i];
      }
      this.fillRow((row * this.width + left) | 0, (right - left) | 0, paint);
    }
  }

  /** A picture in which each pixel is the mean of `samples` by `samples` of these. */
  toImage(samples: number): Image {
    const image = blankImage(this.width / samples, this.height / samples);
    const means = new Int32Array(image.data.buffer);
    for (let y = 0, to = 0; y < this.height; y += samples) {
      for (let x = 0; x < this.width; x += samples) means[to++] = this.meanFrom(y * this.width + x, samples);
    }
    return image;
  }

  private meanFrom(start: number, samples: number): number {
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    for (let row = 0; row < samples; row++) {
      for (let column = 0; column < samples; column++) {
        const pixel = this.pixels[start + row * this.width + column];
        red += pixel & 255;
        green += (pixel >> 8) & 255;
        blue += (pixel >> 16) & 255;
        alpha += pixel >>> 24;
      }
    }
    const gain = 255 / (alpha || 1);
    const colour = (red * gain + 0.5) | ((green * gain + 0.5) << 8) | ((blue * gain + 0.5) << 16);
    return colour | ((alpha / (samples * samples) + 0.5) << 24);
  }

  private fillRow(start: number, count: number, paint: Paint): void {
    const { atRow, perX, pixels, depths } = this;
    const isKeyed = paint.transparency === 'keyed';
    const isBlended = paint.transparency === 'alpha';
    let step = 0;
    for (let x = 0, nextStepAt = 0; x < count; x++) {
      const depth = atRow[DEPTH] + x * perX[DEPTH];
      if (depth * (1 + DEPTH_TOLERANCE) < depths[start + x]) continue;
      const distance = 1 / (atRow[WEIGHT] + x * perX[WEIGHT]);
      const u = (atRow[U] + x * perX[U]) * distance;
      const v = (atRow[V] + x * perX[V]) * distance;
      if (x >= nextStepAt) {
        step = this.mipStep(paint, u, v, distance);
        nextStepAt = x + 4;
      }
      const texel = sample(paint, step, u, v);
      const texelAlpha = texel >>> 24;
      if (texelAlpha < (isKeyed ? 128 : 1)) continue;

      const gain = distance / texelAlpha;
      const red = ((texel & 255) * (atRow[RED] + x * perX[RED]) * gain + 0.5) | 0;
      const green = (((texel >> 8) & 255) * (atRow[GREEN] + x * perX[GREEN]) * gain + 0.5) | 0;
      const blue = (((texel >> 16) & 255) * (atRow[BLUE] + x * perX[BLUE]) * gain + 0.5) | 0;
      const colour =
        Math.min(255, red) | (Math.min(255, green) << 8) | (Math.min(255, blue) << 16) | (255 << 24);
      const alpha = isBlended
        ? ((texelAlpha * (atRow[ALPHA] + x * perX[ALPHA]) * distance) / 255 + 0.5) | 0
        : 255;
      pixels[start + x] = alpha >= 255 ? colour : mixedPixel(pixels[start + x], colour, alpha);
      if (alpha >= HIDING_ALPHA) depths[start + x] = depth;
    }
  }

  /** How many halvings down the level lies whose texels are about the size of a pixel here. */
  private mipStep({ levels, sideBits }: Paint, u: number, v: number, distance: number): number {
    const { perX, perY } = this;
    const across = Math.abs(perX[U] - u * perX[WEIGHT]) + Math.abs(perX[V] - v * perX[WEIGHT]);
    const down = Math.abs(perY[U] - u * perY[WEIGHT]) + Math.abs(perY[V] - v * perY[WEIGHT]);
    // Going by the longer way alone would blur a road's markings away.
    const span = Math.max(Math.min(across, down), Math.max(across, down) / 3);
    return Math.max(0, Math.min(levels.length - 1, 31 - Math.clz32(span * distance * (1 << sideBits))));
  }
}

/** Where an edge passes height `y` on its way down, or Infinity. Both faces of a shared edge get the same answer. */
function crossing(corners: Float64Array, from: number, to: number, y: number): number {
  const fromY = corners[from + Y];
  const toY = corners[to + Y];
  if (y < fromY || y >= toY) return Infinity;
  return corners[from + X] + ((y - fromY) / (toY - fromY)) * (corners[to + X] - corners[from + X]);
}
