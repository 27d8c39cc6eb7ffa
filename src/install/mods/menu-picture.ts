import { hasMarker } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, extensionOf } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { readArchive } from '../../formats/viper/archive.ts';
import { type Stamp, looseStampFormat, stampFormat } from '../../formats/viper/stamp.ts';
import { filledImage, flattened } from '../../media/draw.ts';
import { decodeImage } from '../../media/image-file.ts';
import type { Image } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import { resizeToCover } from '../../media/resize.ts';
import { imageToStamp, stampToImage } from '../../scene/stamp.ts';
import type { Mod } from './contents.ts';

const WIDTH = 180;
const HEIGHT = 120;
const BLACK = [0, 0, 0] as const;

const fitted = (image: Image) => imageToStamp(flattened(resizeToCover(image, WIDTH, HEIGHT), BLACK));

async function stampFrom(file: NamedFile): Promise<Stamp> {
  if (extensionOf(file.name) !== '.stp') return fitted(await decodeImage(file));
  const { bytes } = file;
  const stamp = hasMarker(bytes, '0SER') ? stampFormat.read(bytes).content : looseStampFormat.read(bytes);
  // Decoding also proves that the runs are whole, which the game would not check.
  const image = stampToImage(stamp);
  if (image.data.length === 0) throw new PaddockError('This picture is empty.');
  return stamp.width === WIDTH && stamp.height === HEIGHT ? stamp : fitted(image);
}

/** A view of the track or, failing that, its name: the menu must not show the track that was there before. */
async function drawnPicture(track: NamedFile, name: string): Promise<Image> {
  const { renderTrack } = await import('../../scene/render/track.ts');
  const view = unlessRefused(() => renderTrack(readArchive(track.bytes), { kind: 'menu' }));
  if (view) return view;
  const card = filledImage(WIDTH, HEIGHT, BLACK);
  drawText(card, name, [WIDTH / 2, HEIGHT / 2], { size: 14, align: 'centre', mostWidth: 0.9 * WIDTH });
  return card;
}

/** The picture for the track chooser, from the first of the mod's pictures that can be read. */
export async function menuPicture(mod: Mod, name: string, warn: (text: string) => void) {
  for (const file of mod.companions) {
    try {
      return { stamp: await stampFrom(file), source: file.name };
    } catch (error) {
      if (!(error instanceof PaddockError)) throw error;
      warn(`${file.name} is not used as the menu picture. ${error.problem}`);
    }
  }
  return { stamp: fitted(await drawnPicture(mod.file, name)), source: 'the track itself' };
}
