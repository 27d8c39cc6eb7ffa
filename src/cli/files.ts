// Files that several commands read or write alike.
import type { NamedFile } from '../base/files.ts';
import { decodeForGame, encodeImage } from '../media/image-file.ts';
import type { Image } from '../media/image.ts';
import { readBytes, readInput } from '../node/files.ts';
import { saveFile } from '../node/save.ts';
import { terminal } from './terminal.ts';

/** Its name is the path as typed, which tells two versions of a file apart, and is where an edit is saved. */
export const fileAt = async (path: string): Promise<NamedFile> => ({
  name: path,
  bytes: await readBytes(path),
});

export const readPictureIfGiven = async (path?: string): Promise<Image | undefined> =>
  path === undefined ? undefined : decodeForGame(await readInput(path));

/** In the format that `path` ends with. `source` is the file that it shows. */
export async function savePicture(path: string, image: Image, source?: string): Promise<void> {
  await saveFile(path, await encodeImage(image, path), terminal, { source });
}
