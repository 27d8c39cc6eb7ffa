// Pictures by way of ImageMagick. It is 15 MB, so this file is loaded only when it is needed.
import {
  ColorSpace,
  ConfigurationFiles,
  type IMagickImage,
  MagickImage,
  MagickReadSettings,
  ResourceLimits,
  initializeImageMagick,
} from '@imagemagick/magick-wasm';
import loadWasm from '#magick-wasm';
import { viewOf } from '../base/bytes.ts';
import { enforceLimit } from '../base/limits.ts';
import { type Image, blankImage } from './image.ts';
import { assertOnlySpare } from './jpeg/dc-scans.ts';
import { withFlatBlocks } from './jpeg/flat-blocks.ts';

export type Coder = 'PNG' | 'JPEG' | 'BMP' | 'WEBP' | 'DDS' | 'SGI';

const SGI_HEADER = 512;
const BLOCK_SIDE = 8;

/** Its other coders can fetch addresses and run scripts. */
const POLICY = `<policymap>
  <policy domain="delegate" rights="none" pattern="*"/>
  <policy domain="coder" rights="none" pattern="*"/>
  <policy domain="coder" rights="read|write" pattern="{PNG,JPEG,BMP,BMP3,WEBP,DDS,SGI,RGBA}"/>
</policymap>`;

const configuration = ConfigurationFiles.default;
configuration.policy.data = POLICY;
const ready = loadWasm().then(async (wasm) => {
  await initializeImageMagick(wasm, configuration);
  ResourceLimits.memory = 2n ** 30n;
  ResourceLimits.disk = 0n;
});

async function withImage<T>(work: (image: IMagickImage) => T): Promise<T> {
  await ready;
  const image = MagickImage.create();
  try {
    return work(image);
  } catch (cause) {
    // As in "corrupt image `' @ error/bmp.c/ReadBMPImage/392". A short DDS leaves no image, and no error.
    if (cause instanceof Error && / @ |is disposed/.test(cause.message))
      throw new Error('it is cut short or damaged', { cause });
    throw cause;
  } finally {
    image.dispose();
  }
}

/** ImageMagick has no room for 65,536 greys. It leaves the missing rows of a packed SGI black, and says nothing. */
function expectReadableSgi(bytes: Uint8Array): void {
  const view = viewOf(bytes);
  if (bytes[3] === 2 && view.getUint16(10) === 1)
    throw new Error('it is in 16-bit grey, and 8 bits are the most');
  if (bytes[2] === 0) return;
  const rows = view.getUint16(8) * view.getUint16(10);
  for (let at = SGI_HEADER; at < SGI_HEADER + 4 * rows; at += 4)
    if (view.getUint32(at) + view.getUint32(at + 4 * rows) > bytes.length) throw new Error('it is cut short');
}

/** Past this, a JPEG's own bytes fill so much memory that it gets half the size that it otherwise would. */
const HUGE_SIDE = 4096;

/** By area, since a long strip takes little memory and has few rows to spare. */
function shrinkFor(pixels: number, enoughSide: number): number {
  const side = Math.sqrt(pixels);
  return Math.round((side > HUGE_SIDE ? 2 * side : side) / enoughSide);
}

/** Of these it only warns, and it makes up the rest of the picture. */
const DAMAGE = /premature end|unexpected end|not enough|insufficient|bad \w+ code|instead of RST/i;

const ROWS_AT_ONCE = 64;

/** A few rows at a time, since each request is first copied inside the library, whose memory never shrinks. */
function pixelsOf(image: IMagickImage): Image {
  const { width, height } = image;
  const result = blankImage(width, height);
  image.getPixels((pixels) => {
    for (let y = 0; y < height; y += ROWS_AT_ONCE) {
      const rows = pixels.toByteArray(0, y, width, Math.min(ROWS_AT_ONCE, height - y), 'RGBA');
      if (!rows) throw new Error('it has no pixels');
      result.data.set(rows, 4 * width * y);
    }
  });
  return result;
}

/** The first picture in the file, upright. A JPEG is decoded at the fraction of its size that is nearest a square of `enoughSide`. */
export function decodeWith(format: Coder, file: Uint8Array, enoughSide?: number): Promise<Image> {
  return withImage((image) => {
    const mayShrink = enoughSide !== undefined && format === 'JPEG';
    const flat = mayShrink ? withFlatBlocks(file) : undefined;
    const bytes = flat ?? file;
    const settings = new MagickReadSettings({ format, frameIndex: 0, frameCount: 1 });
    // Some programs leave the file's size out of its header.
    settings.setDefine('BMP', 'ignore-filesize', true);
    if (format === 'SGI') expectReadableSgi(bytes);
    image.ping(bytes, settings);
    enforceLimit('imagePixels', image.width * image.height);
    const sides = [image.width, image.height];
    const shrink = flat ? BLOCK_SIDE : mayShrink ? shrinkFor(image.width * image.height, enoughSide) : 1;
    // A size that is rounded up gets the next larger fraction.
    if (shrink > 1)
      settings.setDefine('JPEG', 'size', sides.map((side) => Math.floor(side / shrink) || 1).join('x'));
    image.onWarning = ({ error }) => {
      if (DAMAGE.test(error.message)) throw error;
      const spare = /(\d+) extraneous/.exec(error.message);
      if (spare) assertOnlySpare(bytes, Number(spare[1]));
    };
    image.read(bytes, settings);
    const decodedWidth = image.width;
    image.autoOrient();
    if (image.colorSpace === ColorSpace.CMYK) image.colorSpace = ColorSpace.sRGB;
    if (image.width !== decodedWidth) sides.reverse();
    const sizeInFile = { width: sides[0], height: sides[1] };
    return { ...pixelsOf(image), ...(shrink > 1 && { sizeInFile }) };
  });
}

/** Without its alpha. */
export function encodeWith(format: 'JPEG' | 'BMP3', { width, height, data }: Image): Promise<Uint8Array> {
  return withImage((image) => {
    image.read(data, new MagickReadSettings({ format: 'RGBA', width, height, depth: 8 }));
    image.hasAlpha = false;
    image.quality = 90;
    return image.write(format, (bytes) => new Uint8Array(bytes));
  });
}
