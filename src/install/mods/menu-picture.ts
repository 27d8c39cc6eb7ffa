import { hasMarker } from '../../base/bytes.ts';
import { PaddockError } from '../../base/error.ts';
import { type NamedFile, extensionOf } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { findMember, readArchive } from '../../formats/viper/archive.ts';
import { type Stamp, looseStampFormat, stampFormat } from '../../formats/viper/stamp.ts';
import { drawImage, filledImage, flattened } from '../../media/draw.ts';
import { decodeImage } from '../../media/image-file.ts';
import type { Image } from '../../media/image.ts';
import { drawText } from '../../media/lettering.ts';
import { resizeImage, resizeToCover } from '../../media/resize.ts';
import { imageToStamp, stampToImage } from '../../scene/stamp.ts';
import type { Mod } from './contents.ts';

const WIDTH = 180;
const HEIGHT = 120;
const BLACK = [0, 0, 0] as const;
const MARGIN = 6;
const CAPTION_HEIGHT = 22;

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

/** The track's own map over its name, so that the menu never shows the track that was there before. */
function drawnPicture(track: NamedFile, name: string): Stamp {
  const picture = filledImage(WIDTH, HEIGHT, BLACK);
  const map = unlessRefused(() => {
    const member = findMember(readArchive(track.bytes), 'trackmap.stp');
    return member && stampToImage(stampFormat.fromMember(member));
  });
  if (map && map.data.length > 0) {
    const scale = Math.min((WIDTH - 2 * MARGIN) / map.width, (HEIGHT - CAPTION_HEIGHT - MARGIN) / map.height);
    const [width, height] = [map.width, map.height].map((side) => Math.max(1, Math.round(side * scale)));
    const corner = [
      Math.round((WIDTH - width) / 2),
      Math.round((HEIGHT - CAPTION_HEIGHT + MARGIN - height) / 2),
    ] as const;
    drawImage(picture, resizeImage(map, width, height), corner);
  }
  const style = { size: 10, align: 'centre', mostWidth: WIDTH - 2 * MARGIN } as const;
  drawText(picture, name, [WIDTH / 2, HEIGHT - CAPTION_HEIGHT / 2], style);
  return imageToStamp(picture);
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
  return { stamp: drawnPicture(mod.file, name), source: "the track's map" };
}
