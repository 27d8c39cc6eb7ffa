import { PaddockError } from '../base/error.ts';
import { MOST_FRAMES, type Stamp } from '../formats/viper/stamp.ts';
import { type Image, blankImage, pixelWords } from '../media/image.ts';
import { choosePalette } from './palette.ts';
import { from565, narrowTo555, to565 } from './texels.ts';

export interface StampOptions {
  /** x and y, taken off the position where the stamp is drawn. */
  hotSpot?: readonly number[];
  /** How many frames the picture holds, one under the other. */
  frameCount?: number;
  /** The stamp being replaced. Its hot spot, frame count and glyph metrics are kept. */
  like?: Stamp;
}

const LONGEST_RUN = 0x7f;
const DRAWN = 0x80;

/** Empty runs are legal, but endless ones in rows that share their bytes would take hours to skip. */
const MOST_EMPTY_RUNS = 256;

const isDrawn = (pixel: number) => pixel >>> 24 >= 128;

/** How often each RGB565 colour is drawn. */
function texelCounts(pixels: Int32Array): Uint32Array {
  const counts = new Uint32Array(0x10000);
  for (let at = 0; at < pixels.length; at++) if (isDrawn(pixels[at])) counts[to565(pixels[at])]++;
  return counts;
}

/** Writes a row's runs from `runs[to]` on, and gives where they end. */
function writeRow(row: Int32Array, indexOf: Uint8Array, runs: Uint8Array, to: number): number {
  for (let x = 0; x < row.length;) {
    const start = x;
    const control = to++;
    const drawn = isDrawn(row[x]);
    for (; x < row.length && x - start < LONGEST_RUN && isDrawn(row[x]) === drawn; x++)
      if (drawn) runs[to++] = indexOf[to565(row[x])];
    runs[control] = x - start + (drawn ? DRAWN : 0);
  }
  return to;
}

export function frameHeightOf(height: number, frameCount: number): number {
  if (height % frameCount === 0) return height / frameCount;
  throw new PaddockError(`A picture ${height} pixels high does not divide into ${frameCount} frames.`, {
    code: 'stamp/uneven-frames',
    remedy: 'Give every frame the same height, one under the other.',
  });
}

/** A picture as a stamp of at most 256 colours. Pixels under half alpha are left out. */
export function imageToStamp(image: Image, { like, ...options }: StampOptions = {}): Stamp {
  const { frameCount = like?.frameCount ?? 1, hotSpot = like?.hotSpot ?? [0, 0] } = options;
  const { width, height } = image;
  if (frameCount > MOST_FRAMES)
    throw new PaddockError(`A stamp holds at most ${MOST_FRAMES} frames, not ${frameCount}.`, {
      code: 'stamp/too-many-frames',
    });
  const frameHeight = frameHeightOf(height, frameCount);
  const pixels = pixelWords(image);
  const counts = texelCounts(pixels);
  const { palette, indexOf } = (like && reusedPalette(like, counts)) ?? choosePalette(counts);

  const runs = new Uint8Array(2 * pixels.length);
  const rowOffsets = new Uint32Array(height);
  let end = 0;
  for (let y = 0; y < height; y++) {
    rowOffsets[y] = end;
    end = writeRow(pixels.subarray(y * width, (y + 1) * width), indexOf, runs, end);
  }
  return {
    width,
    height: frameHeight,
    hotSpot: [...hotSpot],
    frameCount,
    palette555: palette.map(narrowTo555),
    palette565: palette,
    frameWords: like?.frameWords.slice() ?? new Uint32Array(MOST_FRAMES),
    pointers: [height, 0],
    rowOffsets,
    runs: runs.slice(0, end),
  };
}

/** The old palette, if it has every colour. The game draws some fonts by index, with palettes of its own. */
function reusedPalette({ palette565 }: Stamp, counts: Uint32Array) {
  const indexOf = new Uint8Array(counts.length);
  for (let index = palette565.length - 1; index >= 0; index--) indexOf[palette565[index]] = index;
  const hasAll = counts.every((count, texel) => count === 0 || palette565[indexOf[texel]] === texel);
  return hasAll ? { palette: palette565.slice(), indexOf } : undefined;
}

function readRow({ runs, rowOffsets, palette565 }: Stamp, y: number, row: Int32Array): void {
  const refuse = (problem: string) =>
    new PaddockError(problem, { code: 'stamp/does-not-fit', field: `rowOffsets[${y}]` });
  for (let x = 0, at = rowOffsets[y], emptyRuns = 0; x < row.length;) {
    const control = runs[at++];
    const count = Math.min(control & LONGEST_RUN, row.length - x);
    if (at + (control >= DRAWN ? count : 0) > runs.length)
      throw refuse('This row runs past the end of the picture data.');
    if (count === 0 && ++emptyRuns > MOST_EMPTY_RUNS) throw refuse('This row is nothing but empty runs.');
    if (control >= DRAWN) for (let i = 0; i < count; i++) row[x + i] = from565(palette565[runs[at++]]);
    x += count;
  }
}

/** Every frame, one under the other. */
export function stampToImage(stamp: Stamp): Image {
  const image = blankImage(stamp.width, stamp.height * stamp.frameCount);
  const pixels = pixelWords(image);
  for (let y = 0; y < image.height; y++)
    readRow(stamp, y, pixels.subarray(y * image.width, (y + 1) * image.width));
  return image;
}
