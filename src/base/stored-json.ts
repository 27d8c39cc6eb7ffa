import type * as z from 'zod';
import { PaddockError } from './error.ts';
import { lineOfField, parseJson } from './jsonc.ts';
import { validated } from './validation.ts';

/** The remedy for a valid file from a later release. */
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
  const value = parseJson(bytes, { refusesRepeats: true });
  const version = (value as { formatVersion?: unknown } | null)?.formatVersion;
  if (typeof version === 'number' && version > newest) {
    throw new PaddockError(`This has format version ${version}, and this Paddock reads up to ${newest}.`, {
      code: 'file/newer-version',
      remedy: UPDATE_PADDOCK,
    });
  }
  // A field that is missing has the line of what should hold it.
  return validated(
    value,
    schema,
    (path) => lineOfField(bytes, path) ?? lineOfField(bytes, path.slice(0, -1)),
  );
}

/** An error that was found later in a field of such a file, with that field's line. Any other is given back as it is. */
export function withLineOfField(error: unknown, bytes: Uint8Array): unknown {
  if (!(error instanceof PaddockError)) return error;
  const { field, file, member } = error.place;
  if (!field || file || member) return error;
  const path = (field.match(/[^.[\]]+/g) ?? []).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  return error.within({ line: lineOfField(bytes, path) });
}

/** The JSON Schema with which an editor completes and checks such a file. */
export const editorSchemaOf = (schema: z.ZodType): object => ({
  ...schema.toJSONSchema({ io: 'input', target: 'draft-7' }),
  allowComments: true,
  allowTrailingCommas: true,
});
