import { type Image, blankImage, pixelWords } from '../media/image.ts';
import { OPAQUE, laidOver, meanPixel } from '../media/pixel.ts';
import { Faces, MOST_FACES, X, Y } from './faces.ts';
import type { Paint } from './paint.ts';

/** Of two faces in one plane, the later is drawn. */
const DEPTH_TOLERANCE = 1 + 1e-6;
/** A blended sample hides what is drawn behind it later only if it is nearly opaque. */
const HIDING_ALPHA = 224;

/**
 * A picture with two by two samples for each pixel, and the filling of triangles into it. An opaque face
 * only claims its samples. Their colours are worked out at the end: never for hidden ones, and once for a whole pixel.
 */
export class Raster {
  /** In samples. */
  readonly width: number;
  readonly height: number;
  readonly depths: Float32Array;
  /** The face that has claimed each sample, or 0 where `colours` has its colour. */
  private readonly owners: Uint16Array;
  private readonly colours: Int32Array;
  private readonly faces = new Faces();
  /** The number of the face being filled. It moves on only if that face claims a sample. */
  private face = 1;
  /** Room for the texels or colours of one row. */
  private readonly row: Int32Array;

  /** `background` is a pixel word. */
  constructor(widthPixels: number, heightPixels: number, background: number) {
    this.width = 2 * widthPixels;
    this.height = 2 * heightPixels;
    const count = this.width * this.height;
    this.depths = new Float32Array(count);
    this.owners = new Uint16Array(count);
    this.colours = new Int32Array(count).fill(background);
    this.row = new Int32Array(this.width);
  }

  /** Fills the triangle whose corners start at `a`, `b` and `c`, if they run clockwise. */
  fillTriangle(corners: Float64Array, a: number, b: number, c: number, paint: Paint): void {
    const top = firstSample(Math.min(corners[a + Y], corners[b + Y], corners[c + Y]), this.height);
    const bottom = firstSample(Math.max(corners[a + Y], corners[b + Y], corners[c + Y]), this.height);
    if (top === bottom || !this.faces.set(this.face, corners, a, b, c, paint)) return;
    let claimed = 0;
    for (let y = top; y < bottom; y++) {
      const left = sideAt(corners, c, b, a, y, this.width);
      const right = sideAt(corners, a, b, c, y, this.width);
      if (left >= right) continue;
      if (paint.transparency === 'opaque') claimed += this.claimRow(y, left, right);
      else this.paintRow(y, left, right, paint.transparency === 'keyed');
    }
    if (claimed > 0 && ++this.face === MOST_FACES) {
      for (let y = 0; y < this.height; y++) this.settle(y, 0, this.width);
      this.face = 1;
    }
  }

  /** Gives the number of samples claimed. */
  private claimRow(y: number, left: number, right: number): number {
    const { faces, face, depths, owners } = this;
    const first = faces.depthAt(face, 0, y);
    const perX = faces.depthAt(face, 1, y) - first;
    let claimed = 0;
    for (let x = left, at = y * this.width + left; x < right; x++, at++) {
      const depth = first + x * perX;
      if (depth * DEPTH_TOLERANCE < depths[at]) continue;
      depths[at] = depth;
      owners[at] = face;
      claimed++;
    }
    return claimed;
  }

  /** A face with holes, or one that blends, cannot wait: what it hides depends on its colours. */
  private paintRow(y: number, left: number, right: number, isKeyed: boolean): void {
    const { faces, face, depths, owners, colours, row } = this;
    const first = faces.depthAt(face, 0, y);
    const perX = faces.depthAt(face, 1, y) - first;
    const start = y * this.width;
    while (left < right && (first + left * perX) * DEPTH_TOLERANCE < depths[start + left]) left++;
    if (left === right) return;
    if (!isKeyed) this.settle(y, left, right);
    // A cut-out needs every sample for a smooth edge.
    const step = isKeyed ? 1 : 2;
    faces.readColours(face, y, left, right, step, row);
    for (let x = left, at = start + left; x < right; x++, at++) {
      const depth = first + x * perX;
      const pixel = row[x - ((x - left) & (step - 1))];
      const alpha = pixel >>> 24;
      if (alpha < (isKeyed ? 128 : 1) || depth * DEPTH_TOLERANCE < depths[at]) continue;
      colours[at] = isKeyed ? pixel | OPAQUE : laidOver(colours[at], pixel, alpha);
      owners[at] = 0;
      if (isKeyed || alpha >= HIDING_ALPHA) depths[at] = depth;
    }
  }

  /** Gives the claimed samples in part of a row their colours. Neighbours of one face share theirs in pairs. */
  private settle(y: number, left: number, right: number): void {
    const { owners, colours, row } = this;
    const start = y * this.width;
    for (let from = left, to = left; from < right; from = to) {
      const face = owners[start + from];
      while (to < right && owners[start + to] === face) to++;
      if (face === 0) continue;
      this.faces.readColours(face, y, from, to, 2, row);
      for (let x = from; x < to; x++) {
        colours[start + x] = row[x - ((x - from) & 1)] | OPAQUE;
        owners[start + x] = 0;
      }
    }
  }

  /** The finished picture. */
  toImage(): Image {
    const image = blankImage(this.width / 2, this.height / 2);
    const pixels = pixelWords(image);
    for (let y = 0; y < image.height; y++) this.finishRow(pixels, y * image.width, 2 * y);
    return image;
  }

  /** The face that has all of the pixel whose first sample this is, or 0. */
  private soleOwner(at: number): number {
    const { owners, width } = this;
    const face = owners[at];
    return face === owners[at + 1] && face === owners[at + width] && face === owners[at + width + 1]
      ? face
      : 0;
  }

  /** Makes pixels, from `pixels[first]` on, of the samples in row `y` and the next. */
  private finishRow(pixels: Int32Array, first: number, y: number): void {
    const { colours, row, width } = this;
    const start = y * width;
    for (let from = 0, to = 0; from < width; from = to) {
      const face = this.soleOwner(start + from);
      while (to < width && this.soleOwner(start + to) === face) to += 2;
      if (face !== 0) {
        this.faces.readColours(face, y, from, to, 2, row);
        for (let x = from; x < to; x += 2) pixels[first + (x >> 1)] = row[x] | OPAQUE;
        continue;
      }
      this.settle(y, from, to);
      this.settle(y + 1, from, to);
      for (let x = from, at = start + x; x < to; x += 2, at += 2)
        pixels[first + (x >> 1)] = meanPixel(
          colours[at],
          colours[at + 1],
          colours[at + width],
          colours[at + width + 1],
        );
    }
  }
}

/** The first of `count` samples that lies at or past a place. */
const firstSample = (place: number, count: number) => Math.max(0, Math.min(count, Math.ceil(place))) | 0;

const goesDown = (corners: Float64Array, from: number, to: number, y: number) =>
  corners[from + Y] <= y && y < corners[to + Y];

/** The sample at which the outline a, b, c goes down through row `y`. Both faces of a shared edge get the same answer. */
function sideAt(corners: Float64Array, a: number, b: number, c: number, y: number, width: number): number {
  const from = goesDown(corners, a, b, y) ? a : goesDown(corners, b, c, y) ? b : c;
  const to = from === a ? b : from === b ? c : a;
  const share = (y - corners[from + Y]) / (corners[to + Y] - corners[from + Y]);
  return firstSample(corners[from + X] + share * (corners[to + X] - corners[from + X]), width);
}
