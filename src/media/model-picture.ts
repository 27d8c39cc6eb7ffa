import { type ReadBeside, extensionOf } from '../base/files.ts';
import { unlessRefused } from '../base/refusal.ts';
import type { Reporter } from '../base/reporter.ts';
import { IMAGE_EXTENSIONS, decodeForGame } from './image-file.ts';
import type { Image } from './image.ts';

/** The picture at `path` or, as authors convert pictures and leave the model alone, one with another extension. */
export async function findPicture(beside: ReadBeside, path: string): Promise<Uint8Array | undefined> {
  const stem = path.slice(0, path.length - extensionOf(path).length);
  for (const each of new Set([path, ...IMAGE_EXTENSIONS.map((extension) => stem + extension)])) {
    const bytes = await beside(each);
    if (bytes) return bytes;
  }
  return undefined;
}

/** A model's picture. One that is missing or unreadable is reported, and its user decides whether that matters. */
export async function modelPicture(
  name: string,
  bytes: Uint8Array | undefined,
  reporter: Reporter,
): Promise<Image | undefined> {
  if (!bytes?.length) {
    reporter.warn(`The texture ${name} was not found. Put it beside the model.`, {
      code: 'model/texture-missing',
    });
    return undefined;
  }
  return unlessRefused(
    () => decodeForGame({ name, bytes }),
    ({ message }) => reporter.warn(message, { code: 'model/texture-unreadable' }),
  );
}

export const pictureBeside = async (beside: ReadBeside, path: string, reporter: Reporter) =>
  modelPicture(path, await findPicture(beside, path), reporter);
