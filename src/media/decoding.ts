import { PaddockError, messageOf } from '../base/error.ts';

/** Runs a decoder, ours or a library's, and turns whatever it throws into an error that names the file. */
export async function decoding<T>(file: string, kind: string, decode: () => T | Promise<T>): Promise<T> {
  try {
    return await decode();
  } catch (cause) {
    if (cause instanceof PaddockError) throw cause.within({ file });
    // These two come from the language when a decoder trips, and their words mean nothing to users.
    const hasTripped = cause instanceof RangeError || cause instanceof TypeError;
    const reason = hasTripped ? 'it is cut short or damaged' : messageOf(cause).replace(/\.$/, '');
    throw new PaddockError(`This ${kind} cannot be read: ${reason}.`, {
      file,
      cause,
      remedy: 'Save or export it again from the program that made it.',
    });
  }
}
