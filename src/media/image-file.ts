import { hasMarker } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { type NamedFile, extensionOf } from '../base/files.ts';
import { decodeBmp, encodeBmp } from './bmp.ts';
import { decoding } from './decoding.ts';
import { flattened } from './draw.ts';
import { type Image, transparencyOf } from './image.ts';

export const IMAGE_EXTENSIONS: readonly string[] = ['.png', '.tga', '.jpg', '.jpeg', '.bmp'];

export type ImageKind = 'PNG' | 'JPEG' | 'BMP' | 'TGA';

/** TGA has no signature, so its header has to make sense. */
function looksLikeTga(bytes: Uint8Array): boolean {
  const [, hasPalette, type] = bytes;
  const hasSize = bytes[12] + bytes[13] > 0 && bytes[14] + bytes[15] > 0;
  const isKnownType = [2, 3, 10, 11].includes(type) || (hasPalette === 1 && [1, 9].includes(type));
  return hasPalette <= 1 && isKnownType && hasSize && [8, 15, 16, 24, 32].includes(bytes[16]);
}

/** What kind of picture these bytes are, if any. */
export function imageKindOf(bytes: Uint8Array): ImageKind | undefined {
  if (hasMarker(bytes, '\x89PNG')) return 'PNG';
  if (hasMarker(bytes, '\xff\xd8\xff')) return 'JPEG';
  if (hasMarker(bytes, 'BM') && hasMarker(bytes, '\0\0\0', 15)) return 'BMP';
  return looksLikeTga(bytes) ? 'TGA' : undefined;
}

const decoders: Record<ImageKind, (bytes: Uint8Array) => Image | Promise<Image>> = {
  PNG: async (bytes) => (await import('./png-decode.ts')).decodePng(bytes),
  JPEG: async (bytes) => (await import('./jpeg.ts')).decodeJpeg(bytes),
  TGA: async (bytes) => (await import('./tga.ts')).decodeTga(bytes),
  BMP: decodeBmp,
};

/** A PNG, TGA, JPEG or BMP, told apart by content. */
export async function decodeImage({ name, bytes }: NamedFile): Promise<Image> {
  const kind = imageKindOf(bytes);
  if (!kind) {
    throw new PaddockError('This is not a PNG, TGA, JPEG or BMP picture.', {
      code: 'image/unknown-format',
      file: name,
      remedy: 'Save it as a PNG.',
    });
  }
  return decoding(name, kind, async () => {
    const image = await decoders[kind](bytes);
    if (image.data.length === 0) throw new Error('it has no pixels');
    return image;
  });
}

/** The picture in the format that `name` ends with. JPEG and BMP show it over black. */
export async function encodeImage(image: Image, name: string): Promise<Uint8Array> {
  if (image.data.length === 0)
    throw new PaddockError('A picture with no pixels cannot be saved.', { code: 'image/empty', file: name });
  switch (extensionOf(name) || name.toLowerCase()) {
    case '.png':
      return (await import('./png.ts')).encodePng(image);
    case '.tga':
      return (await import('./tga.ts')).encodeTga(image, transparencyOf(image) !== 'opaque');
    case '.jpg':
    case '.jpeg':
      return (await import('./jpeg.ts')).encodeJpeg(flattened(image, [0, 0, 0]));
    case '.bmp':
      return encodeBmp(flattened(image, [0, 0, 0]));
    default:
      throw new PaddockError('Pictures are written as .png, .tga, .jpg or .bmp.', {
        code: 'image/cannot-write',
        file: name,
      });
  }
}
