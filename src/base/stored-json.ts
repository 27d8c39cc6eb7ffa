import type { z } from 'zod';
import { PaddockError, fieldPath } from './error.ts';
import { parseJson } from './jsonc.ts';

/** The remedy for a file that is sound, but from a later release. */
export const UPDATE_PADDOCK = 'Update Paddock.';

/**
 * Reads a JSON file that users keep (a project, a manifest, a journal) and checks it against `schema`.
 * Each has a `formatVersion`; `newest` is the highest that this release knows.
 */
export function readStoredJson<Schema extends z.ZodType>(
  bytes: Uint8Array,
  schema: Schema,
  newest: number,
): z.output<Schema> {
  const value = parseJson(bytes);
  const version = (value as { formatVersion?: unknown } | null)?.formatVersion;
  if (typeof version === 'number' && version > newest) {
    throw new PaddockError(`This has format version ${version}, and this Paddock reads up to ${newest}.`, {
      remedy: UPDATE_PADDOCK,
    });
  }
  return validated(value, schema);
}

/** `value` as `schema` reads it, or an error that names the first field at fault. */
export function validated<Schema extends z.ZodType>(value: unknown, schema: Schema): z.output<Schema> {
  const result = schema.safeParse(value, {
    error: ({ input }) => (input === undefined ? 'This is missing' : undefined),
  });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new PaddockError(message.replace(/\.?$/, '.'), { field: fieldPath(path) || undefined });
}
