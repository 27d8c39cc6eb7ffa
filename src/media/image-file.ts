import { hasMarker } from '../base/bytes.ts';
import { PaddockError } from '../base/error.ts';
import { type NamedFile, extensionOf } from '../base/files.ts';
import { formatList } from '../base/words.ts';
import { decoding } from './decoding.ts';
import { flattened } from './draw.ts';
import { type Image, transparencyOf } from './image.ts';

/** TGA has no signature, so its header has to make sense. */
function looksLikeTga(bytes: Uint8Array): boolean {
  const [, hasPalette, type] = bytes;
  const hasSize = bytes[12] + bytes[13] > 0 && bytes[14] + bytes[15] > 0;
  const isKnownType = [2, 3, 10, 11].includes(type) || (hasPalette === 1 && [1, 9].includes(type));
  return hasPalette <= 1 && isKnownType && hasSize && [8, 15, 16, 24, 32].includes(bytes[16]);
}

/** Every kind of picture that is read. TGA comes last, as the least certain. */
const IMAGE_FORMATS = [
  { kind: 'PNG', extensions: ['.png'], matches: (bytes) => hasMarker(bytes, '\x89PNG') },
  { kind: 'JPEG', extensions: ['.jpg', '.jpeg'], matches: (bytes) => hasMarker(bytes, '\xff\xd8\xff') },
  {
    kind: 'BMP',
    extensions: ['.bmp'],
    matches: (bytes) => hasMarker(bytes, 'BM') && hasMarker(bytes, '\0\0\0', 15),
  },
  {
    kind: 'WebP',
    extensions: ['.webp'],
    matches: (bytes) => hasMarker(bytes, 'RIFF') && hasMarker(bytes, 'WEBP', 8),
  },
  { kind: 'DDS', extensions: ['.dds'], matches: (bytes) => hasMarker(bytes, 'DDS |') },
  {
    kind: 'SGI',
    extensions: ['.rgb', '.rgba', '.sgi'],
    matches: (bytes) => hasMarker(bytes, '\x01\xda') && bytes[2] <= 1 && [1, 2].includes(bytes[3]),
  },
  { kind: 'TGA', extensions: ['.tga'], matches: looksLikeTga },
] as const satisfies { kind: string; extensions: string[]; matches: (bytes: Uint8Array) => boolean }[];

export const IMAGE_EXTENSIONS: readonly string[] = IMAGE_FORMATS.flatMap(({ extensions }) => extensions);
/** `PNG, JPEG, ... or TGA`. */
const IMAGE_KINDS = formatList(
  IMAGE_FORMATS.map(({ kind }) => kind),
  'or',
);

/** What kind of picture these bytes are, if any. */
export const imageKindOf = (bytes: Uint8Array) => IMAGE_FORMATS.find(({ matches }) => matches(bytes))?.kind;

/** Eight times the side of the game's largest texture. */
export const ENOUGH_FOR_TEXTURES = 2048;

/** A picture of any kind, told by its content. With `enoughSide`, a far larger JPEG comes smaller, which saves memory. */
export async function decodeImage({ name, bytes }: NamedFile, enoughSide?: number): Promise<Image> {
  const kind = imageKindOf(bytes);
  if (!kind) {
    throw new PaddockError(`This is not a ${IMAGE_KINDS} picture.`, {
      code: 'image/unknown-format',
      file: name,
      remedy: 'Save it as a PNG.',
    });
  }
  return decoding(name, kind, async () => {
    const image =
      kind === 'TGA'
        ? await (await import('./tga.ts')).decodeTga(bytes)
        : await (await import('./magick.ts')).decodeWith(kind === 'WebP' ? 'WEBP' : kind, bytes, enoughSide);
    if (image.data.length === 0) throw new Error('it has no pixels');
    return image;
  });
}

/** For a picture that is to be shrunk to a size that the game takes. */
export const decodeForGame = (file: NamedFile): Promise<Image> => decodeImage(file, ENOUGH_FOR_TEXTURES);

const overBlack = (format: 'JPEG' | 'BMP3') => async (image: Image) =>
  (await import('./magick.ts')).encodeWith(format, flattened(image, [0, 0, 0]));

const ENCODERS = new Map<string, (image: Image) => Promise<Uint8Array>>([
  ['.png', async (image) => (await import('./png.ts')).encodePng(image)],
  ['.tga', async (image) => (await import('./tga.ts')).encodeTga(image, transparencyOf(image) !== 'opaque')],
  ['.jpg', overBlack('JPEG')],
  ['.jpeg', overBlack('JPEG')],
  ['.bmp', overBlack('BMP3')],
]);

export const WRITTEN_IMAGE_EXTENSIONS: readonly string[] = [...ENCODERS.keys()];

/** The picture in the format that `name` ends with. JPEG and BMP show it over black. */
export async function encodeImage(image: Image, name: string): Promise<Uint8Array> {
  if (image.data.length === 0)
    throw new PaddockError('A picture with no pixels cannot be saved.', { code: 'image/empty', file: name });
  const encode = ENCODERS.get(extensionOf(name) || name.toLowerCase());
  if (encode) return encode(image);
  throw new PaddockError('Pictures are written as .png, .tga, .jpg or .bmp.', {
    code: 'image/cannot-write',
    file: name,
  });
}
