// A `.BBM` holds a Windows bitmap that lacks only its file header.
import { viewOf } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { KEYS } from '../../formats/pod/blocks.ts';
import type { Sectioned } from '../../formats/pod/sections.ts';
import type { Picture } from '../../formats/pod/small-blocks.ts';

import { decodeImage, encodeImage } from '../../media/image-file.ts';
import type { Image } from '../../media/image.ts';

type PictureFile = Sectioned<{ picture: Picture }>;

const FILE_HEADER = 14;
const INFO_HEADER = 40;
const WITH_MASKS = 3;

/** The header, and the palette or masks that follow it. */
function bytesBeforePixels(bitmap: Uint8Array): number {
  const view = viewOf(bitmap);
  const [size, bits, compression] = [
    view.getUint32(0, true),
    view.getUint16(14, true),
    view.getUint32(16, true),
  ];
  const colours = view.getUint32(32, true) || (bits <= 8 ? 2 ** bits : 0);
  return size + 4 * colours + (compression === WITH_MASKS && size === INFO_HEADER ? 12 : 0);
}

export function pictureToImage({ content: { picture } }: PictureFile, name: string): Promise<Image> {
  if (!picture || picture.bitmap.length < INFO_HEADER)
    throw new PaddockError('This holds no whole bitmap.', { code: 'pod/no-bitmap' });
  const bytes = new Uint8Array(FILE_HEADER + picture.bitmap.length);
  bytes.set([0x42, 0x4d]);
  bytes.set(picture.bitmap, FILE_HEADER);
  viewOf(bytes).setUint32(2, bytes.length, true);
  viewOf(bytes).setUint32(10, FILE_HEADER + bytesBeforePixels(picture.bitmap), true);
  return decodeImage({ name, bytes });
}

/** A 24-bit picture, with the key, display time and background of `like`. */
export async function imageToPicture(image: Image, like?: PictureFile): Promise<PictureFile> {
  const bitmap = (await encodeImage(image, '.bmp')).subarray(FILE_HEADER);
  const { displayTime = 3000, whiteBackground = 0 } = like?.content.picture ?? {};
  return {
    blocks: like?.blocks ?? { key: KEYS.picture, blockSize: 0x2000 },
    offsets: [],
    content: { picture: { displayTime, whiteBackground, bitmap } },
    gaps: {},
    rest: new Uint8Array(),
    restPosition: 0,
  };
}
