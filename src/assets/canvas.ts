import { viewOf } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { type Canvas, PixelFormat, blankCanvas, bytesPerPixel } from '../formats/viper/canvas.ts';
import { type Image, blankImage, pixelWords } from '../media/image.ts';
import { OPAQUE, swapRedAndBlue } from '../media/pixel.ts';
import { resizeToFit } from '../media/resize.ts';
import { from4444, from555, from565, to4444, to555, to565 } from './texels.ts';

type Codec = Record<'read' | 'write', (word: number) => number>;

const CODECS: Record<number, Codec | undefined> = {
  [PixelFormat.argb4444]: { read: from4444, write: to4444 },
  [PixelFormat.argb1555]: {
    read: (texel) => (texel & 0x8000 ? from555(texel) : from555(texel) & ~OPAQUE),
    write: (pixel) => to555(pixel) | ((pixel >>> 31) << 15),
  },
  [PixelFormat.rgb555]: { read: from555, write: to555 },
  [PixelFormat.rgb565]: { read: from565, write: to565 },
  [PixelFormat.argb8888]: { read: swapRedAndBlue, write: swapRedAndBlue },
};

function codecOf({ format }: Canvas): Codec {
  const codec = CODECS[format];
  if (!codec)
    throw new PaddockError(`No canvas has pixel format ${format}.`, {
      code: 'canvas/unknown-format',
      field: 'format',
      offset: 0,
    });
  return codec;
}

const offsetOf = ({ width, pitch, format }: Canvas, pixel: number) =>
  Math.floor(pixel / width) * pitch + (pixel % width) * bytesPerPixel(format);

export function canvasToImage(canvas: Canvas): Image {
  const { read } = codecOf(canvas);
  const image = blankImage(canvas.width, canvas.height);
  const [view, pixels] = [viewOf(canvas.pixels), pixelWords(image)];
  const isWide = bytesPerPixel(canvas.format) === 4;
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    const at = offsetOf(canvas, pixel);
    pixels[pixel] = read(isWide ? view.getUint32(at, true) : view.getUint16(at, true));
  }
  return image;
}

export interface CanvasOptions {
  /** The canvas being replaced, whose size, format and flags are kept. Without it, the Paint Kit's 256 x 256. */
  like?: Canvas;
  /** Told when the picture is resized. */
  reporter?: Reporter;
}

export function imageToCanvas(
  image: Image,
  { like = blankCanvas(256, 256), reporter = silent }: CanvasOptions = {},
): Canvas {
  const { width, height, format } = like;
  const { write } = codecOf(like);
  const canvas = { ...like, pixels: new Uint8Array(like.pixels.length) };
  const view = viewOf(canvas.pixels);
  pixelWords(resizeToFit(image, width, height, reporter)).forEach((word, pixel) => {
    if (bytesPerPixel(format) === 4) view.setUint32(offsetOf(canvas, pixel), write(word), true);
    else view.setUint16(offsetOf(canvas, pixel), write(word), true);
  });
  return canvas;
}
