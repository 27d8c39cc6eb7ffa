import { sameBytes } from '../../base/bytes.ts';
import { PaddockError, fieldPath } from '../../base/error.ts';
import { isRecord } from '../../base/is-record.ts';
import { parseJson } from '../../base/jsonc.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { UPDATE_PADDOCK } from '../../base/stored-json.ts';
import { encodeText } from '../../base/text.ts';
import type { Layout } from '../../binary/index.ts';
import type { Format, WritableFormat } from '../format.ts';
import { formatById } from '../registry.ts';
import { printValue } from './print.ts';
import { reviveValue } from './revive.ts';
import { upgradeValue } from './upgrade.ts';

/** Raise it when a field is renamed, and list the old name in upgrade.ts. */
const FORMAT_VERSION = 2;

export interface FieldNote {
  /** With `[]` for any item of a list, as in `bands[].rpmOn`. */
  path: string;
  unit?: string;
  meaning?: string;
}

/** What a layout says about each of its fields. */
export function fieldNotes({ shape }: Layout<unknown>, path = ''): FieldNote[] {
  const { unit, meaning, fields = {}, options = {}, item } = shape;
  return [
    ...(path && (unit || meaning) ? [{ path, unit, meaning }] : []),
    ...Object.entries(fields)
      .filter(([, field]) => !field.shape.derived)
      .flatMap(([name, field]) => fieldNotes(field, path ? `${path}.${name}` : name)),
    ...Object.values(options).flatMap((option) => fieldNotes(option, path)),
    ...(item ? fieldNotes(item, `${path}[]`) : []),
  ];
}

function fieldNamesIn(value: unknown, names = new Set<string>()): Set<string> {
  if (isRecord(value)) for (const name of Object.keys(value)) names.add(name);
  if (isRecord(value) || Array.isArray(value))
    for (const field of Object.values(value)) fieldNamesIn(field, names);
  return names;
}

function glossary(notes: readonly FieldNote[], part: 'unit' | 'meaning') {
  const entries = notes.flatMap((note) => (note[part] ? [[note.path, note[part]] as const] : []));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A file of any format as JSON (docs/formats/json.md). `units` and `meanings` are only for the reader. */
export function toJson<T>(format: Format<T>, value: T): Uint8Array {
  // A layout also has fields that the value does without, such as offsets.
  const present = fieldNamesIn(value);
  const notes = (format.layout ? fieldNotes(format.layout) : []).filter(({ path }) =>
    present.has(path.replace(/^.*\.|\[\]/g, '')),
  );
  const document = {
    format: format.id,
    formatVersion: FORMAT_VERSION,
    value,
    units: glossary(notes, 'unit'),
    meanings: glossary(notes, 'meaning'),
  };
  return encodeText(`${printValue(document)}\n`);
}

type Path = (string | number)[];

/** Each field of `given` that `stored` lacks. */
function* missingFields(
  given: unknown,
  stored: unknown,
  path: Path = [],
): Generator<[Record<string, unknown>, Path]> {
  if (Array.isArray(given) && Array.isArray(stored)) {
    for (const [index, item] of given.entries())
      if (typeof item === 'object') yield* missingFields(item, stored[index], [...path, index]);
  } else if (isRecord(given) && isRecord(stored)) {
    for (const [name, field] of Object.entries(given)) {
      // The padding kept with a field is dropped when that field is edited.
      if (name === 'kept') continue;
      if (!(name in stored)) yield [given, [...path, name]];
      else if (typeof field === 'object') yield* missingFields(field, stored[name], [...path, name]);
    }
  }
}

/**
 * Refuses a field that cannot reach the file: most often, a misspelt name. Some true fields are not read back
 * either, such as a total that has been put right, but the writer notices when one of those holds nonsense.
 */
function expectAllUsed(format: WritableFormat, value: unknown, bytes: Uint8Array): void {
  const trueNames = new Set<string>();
  for (const [holder, path] of missingFields(value, format.read(bytes))) {
    const name = String(path.at(-1));
    if (trueNames.has(name)) continue;
    const given = holder[name];
    holder[name] = 'nonsense';
    const spoilt = unlessRefused(() => format.write(value));
    holder[name] = given;
    if (spoilt && sameBytes(spoilt, bytes)) {
      const remedy = 'Check its spelling, or remove it.';
      throw new PaddockError(`This ${format.name} has no such field.`, {
        code: 'field/unknown',
        field: fieldPath(path),
        remedy,
      });
    }
    trueNames.add(name);
  }
}

function formatNamedIn({ format: id, formatVersion }: Record<string, unknown>): Format {
  if (typeof id !== 'string' || typeof formatVersion !== 'number') {
    const problem =
      'This JSON does not say what it holds: it needs a "format", and a number as "formatVersion".';
    throw new PaddockError(problem, {
      code: 'field/invalid',
      remedy: 'Convert a game file to JSON, and edit that.',
    });
  }
  if (formatVersion <= FORMAT_VERSION) return formatById(id);
  throw new PaddockError(`This has format version ${formatVersion}; this Paddock reads ${FORMAT_VERSION}.`, {
    code: 'file/newer-version',
    remedy: UPDATE_PADDOCK,
  });
}

/** The game file that a JSON document stands for. */
export function fromJson(json: Uint8Array): { format: Format; bytes: Uint8Array } {
  const parsed = parseJson(json, { refusesRepeats: true });
  const document = isRecord(parsed) ? parsed : {};
  const format = formatNamedIn(document);
  if (!format.write)
    throw new PaddockError(`Paddock reads a ${format.name}, but cannot write one.`, {
      code: 'format/read-only',
    });
  if (document.value === undefined)
    throw new PaddockError('This is missing.', { code: 'field/missing', field: 'value' });

  const value = reviveValue(upgradeValue(document.value, format.id, Number(document.formatVersion)));
  const bytes = format.write(value);
  expectAllUsed(format as WritableFormat, value, bytes);
  return { format, bytes };
}
