import jpeg from 'jpeg-js';
import { hasMarker, viewOf } from '../base/bytes.ts';
import { enforceLimit } from '../base/limits.ts';
import { type Image, blankImage, pixelWords } from './image.ts';

const EXIF_SEGMENT = 0xe1;
const SCAN_SEGMENT = 0xda;
const FRAME_SEGMENTS = [0xc0, 0xc1, 0xc2];
const ORIENTATION_TAG = 0x112;

/** The EXIF orientation, 1 to 8. Damaged EXIF data is common, and no reason to refuse a picture. */
function orientationIn(tiff: Uint8Array): number {
  const view = viewOf(tiff);
  const isLittle = hasMarker(tiff, 'II');
  const directory = tiff.length < 8 ? Infinity : view.getUint32(4, isLittle);
  if (directory + 2 > tiff.length) return 1;
  const end = Math.min(tiff.length, directory + 2 + 12 * view.getUint16(directory, isLittle));
  for (let at = directory + 2; at + 12 <= end; at += 12) {
    if (view.getUint16(at, isLittle) === ORIENTATION_TAG) return view.getUint16(at + 8, isLittle);
  }
  return 1;
}

function readHeader(bytes: Uint8Array): { pixels: number; orientation: number } {
  const view = viewOf(bytes);
  const header = { pixels: 0, orientation: 1 };
  for (let at = 2; bytes[at] === 0xff && bytes[at + 1] !== SCAN_SEGMENT;) {
    const kind = bytes[at + 1];
    const end = kind === 0xff ? at + 1 : at + 2 + view.getUint16(at + 2);
    if (FRAME_SEGMENTS.includes(kind)) header.pixels = view.getUint16(at + 5) * view.getUint16(at + 7);
    if (kind === EXIF_SEGMENT && hasMarker(bytes, 'Exif', at + 4)) {
      header.orientation = orientationIn(bytes.subarray(at + 10, end));
    }
    at = end;
  }
  return header;
}

function turnedUpright(stored: Image, orientation: number): Image {
  if (orientation < 2 || orientation > 8) return stored;
  const { width, height } = stored;
  const swapsAxes = orientation >= 5;
  const reversesX = [2, 3, 7, 8].includes(orientation);
  const reversesY = [3, 4, 6, 7].includes(orientation);
  const upright = swapsAxes ? blankImage(height, width) : blankImage(width, height);
  const [from, to] = [pixelWords(stored), pixelWords(upright)];
  for (let row = 0; row < height; row++) {
    const y = reversesY ? height - 1 - row : row;
    for (let column = 0; column < width; column++) {
      const x = reversesX ? width - 1 - column : column;
      to[swapsAxes ? x * height + y : y * width + x] = from[row * width + column];
    }
  }
  return upright;
}

export function decodeJpeg(bytes: Uint8Array): Image {
  const { pixels, orientation } = readHeader(bytes);
  enforceLimit('imagePixels', pixels);
  const { width, height, data } = jpeg.decode(bytes, { useTArray: true, maxMemoryUsageInMB: 2048 });
  return turnedUpright({ width, height, data }, orientation);
}

export function encodeJpeg(image: Image, quality = 90): Uint8Array {
  // Once bundled, jpeg-js ends with `Buffer.from(list)`. Browsers have no Buffer, so it is lent one for this call.
  // The other encoder for both platforms, @jsquash/jpeg, needs its WebAssembly fetched by path.
  const host = globalThis as { Buffer?: unknown };
  const isLent = host.Buffer === undefined;
  if (isLent) host.Buffer = Uint8Array;
  try {
    return new Uint8Array(jpeg.encode(image, quality).data);
  } finally {
    if (isLent) delete host.Buffer;
  }
}
