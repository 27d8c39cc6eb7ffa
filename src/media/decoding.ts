import { PaddockError, messageOf } from '../base/error.ts';

/** Whether a decoder fell over the data, so that its words mean nothing to users. */
const isInternalFailure = (error: unknown) =>
  error instanceof RangeError ||
  error instanceof TypeError ||
  /\bundefined\b|\[object /.test(messageOf(error));

/** Runs a decoder, ours or a library's, and turns whatever it throws into an error that names the file. */
export async function decoding<T>(file: string, kind: string, decode: () => T | Promise<T>): Promise<T> {
  try {
    return await decode();
  } catch (cause) {
    if (cause instanceof PaddockError) throw cause.within({ file });
    const reason = isInternalFailure(cause)
      ? 'it is cut short or damaged'
      : messageOf(cause).replace(/\.$/, '');
    throw new PaddockError(`This ${kind} cannot be read: ${reason}.`, {
      code: 'file/damaged',
      file,
      cause,
      remedy: 'Save or export it again from the program that made it.',
    });
  }
}
