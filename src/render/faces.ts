import { type Paint, levelFor, sample } from './paint.ts';

/**
 * The numbers of one corner. After projection X and Y count samples, DEPTH grows toward the viewer, and
 * U onward are multiplied by WEIGHT (1 / distance), which makes all of them linear across the picture.
 */
export const [X, Y, DEPTH, WEIGHT, U, V, RED, GREEN, BLUE, ALPHA, CORNER_SIZE] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];

/** A face has each of those numbers three times: at the first sample, and its change for one to the right and one down. */
const [PER_X, PER_Y, FACE_SIZE] = [CORNER_SIZE, 2 * CORNER_SIZE, 3 * CORNER_SIZE];

/** More would take so much memory for each picture that V8 collected its whole heap. */
export const MOST_FACES = 0x2000;

/** Numbered triangles as they lie in a picture, and their colours along its rows of samples. */
export class Faces {
  private readonly numbers = new Float64Array(MOST_FACES * FACE_SIZE);
  private readonly paints: Paint[] = [];

  /** Keeps the triangle whose corners start at `a`, `b` and `c`, if they run clockwise, and says whether they do. */
  set(face: number, corners: Float64Array, a: number, b: number, c: number, paint: Paint): boolean {
    const abX = corners[b + X] - corners[a + X];
    const abY = corners[b + Y] - corners[a + Y];
    const acX = corners[c + X] - corners[a + X];
    const acY = corners[c + Y] - corners[a + Y];
    const area = abX * acY - abY * acX;
    if (!(area > 0)) return false;
    for (let i = DEPTH, at = face * FACE_SIZE + i; i < CORNER_SIZE; i++, at++) {
      const toB = corners[b + i] - corners[a + i];
      const toC = corners[c + i] - corners[a + i];
      const perX = (toB * acY - toC * abY) / area;
      const perY = (toC * abX - toB * acX) / area;
      this.numbers[at] = corners[a + i] - corners[a + X] * perX - corners[a + Y] * perY;
      this.numbers[at + PER_X] = perX;
      this.numbers[at + PER_Y] = perY;
    }
    this.paints[face] = paint;
    return true;
  }

  depthAt(face: number, x: number, y: number): number {
    const at = face * FACE_SIZE + DEPTH;
    return this.numbers[at] + x * this.numbers[at + PER_X] + y * this.numbers[at + PER_Y];
  }

  /** Puts into `row[x]`, for every `step`th x from `left` up to `right`, the face's texel there. */
  private readTexels(
    face: number,
    y: number,
    left: number,
    right: number,
    step: number,
    row: Int32Array,
  ): void {
    const { numbers } = this;
    const at = face * FACE_SIZE;
    const paint = this.paints[face];
    // Between a sample and the step to the next that is read: sharper shimmers, and softer blurs the road's lines.
    const reach = 0.5 + 0.5 * step;
    const scale = 256 << paint.sideBits;
    const weightPerX = numbers[at + WEIGHT + PER_X];
    const uPerX = numbers[at + U + PER_X];
    const vPerX = numbers[at + V + PER_X];
    const weightPerY = numbers[at + WEIGHT + PER_Y];
    const uPerY = numbers[at + U + PER_Y];
    const vPerY = numbers[at + V + PER_Y];
    const firstWeight = numbers[at + WEIGHT] + y * weightPerY;
    const firstU = numbers[at + U] + y * uPerY;
    const firstV = numbers[at + V] + y * vPerY;
    for (let x = left, level = 0; x < right; x += step) {
      const distance = 1 / (firstWeight + x * weightPerX);
      const u = (firstU + x * uPerX) * distance;
      const v = (firstV + x * vPerX) * distance;
      if (((x - left) & 15) === 0) {
        const across = Math.abs(uPerX - u * weightPerX) + Math.abs(vPerX - v * weightPerX);
        const down = Math.abs(uPerY - u * weightPerY) + Math.abs(vPerY - v * weightPerY);
        level = levelFor(paint, across * distance * reach, down * distance * reach);
      }
      row[x] = sample(paint, level, (u * scale) | 0, (v * scale) | 0);
    }
  }

  /** As `readTexels`, with the face's own colours multiplied in, and no longer multiplied by alpha. */
  readColours(face: number, y: number, left: number, right: number, step: number, row: Int32Array): void {
    this.readTexels(face, y, left, right, step, row);
    const { numbers } = this;
    const at = face * FACE_SIZE;
    const weight = numbers[at + WEIGHT] + y * numbers[at + WEIGHT + PER_Y];
    const red = numbers[at + RED] + y * numbers[at + RED + PER_Y];
    const green = numbers[at + GREEN] + y * numbers[at + GREEN + PER_Y];
    const blue = numbers[at + BLUE] + y * numbers[at + BLUE + PER_Y];
    const alpha = numbers[at + ALPHA] + y * numbers[at + ALPHA + PER_Y];
    const weightPerX = numbers[at + WEIGHT + PER_X];
    const redPerX = numbers[at + RED + PER_X];
    const greenPerX = numbers[at + GREEN + PER_X];
    const bluePerX = numbers[at + BLUE + PER_X];
    const alphaPerX = numbers[at + ALPHA + PER_X];
    for (let x = left; x < right; x += step) {
      const texel = row[x];
      const shown = texel >>> 24;
      if (shown === 0) continue;
      const distance = 1 / (weight + x * weightPerX);
      const gain = distance / shown;
      row[x] =
        Math.min(255, ((texel & 255) * (red + x * redPerX) * gain + 0.5) | 0) |
        (Math.min(255, (((texel >> 8) & 255) * (green + x * greenPerX) * gain + 0.5) | 0) << 8) |
        (Math.min(255, (((texel >> 16) & 255) * (blue + x * bluePerX) * gain + 0.5) | 0) << 16) |
        (((shown * (alpha + x * alphaPerX) * distance) / 255 + 0.5) << 24);
    }
  }
}
