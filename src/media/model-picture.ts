import { unlessRefused } from '../base/refusal.ts';
import type { Reporter } from '../base/reporter.ts';
import { decodeImage } from './image-file.ts';
import type { Image } from './image.ts';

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
    () => decodeImage({ name, bytes }),
    ({ message }) => reporter.warn(message, { code: 'model/texture-unreadable' }),
  );
}
