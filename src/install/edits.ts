import * as z from 'zod';
import { PaddockError } from '../base/error.ts';
import { UPDATE_PADDOCK } from '../base/stored-json.ts';
import { validated } from '../base/validation.ts';
import { memberFromFile } from '../formats/viper/resource.ts';
import { engineRequest, patchedEngine } from '../patches/request.ts';
import { driversEdit, withDriversEdit } from './drivers/edit.ts';
import { archiveParts, languageParts } from './merge.ts';
import { withoutAiLines, withoutLapTimes } from './mods/ai-data.ts';
import { lineTimes, slotRowNumber as slotRow, withLapTimes } from './mods/lap-times.ts';
import { configChange, editedConfig } from './options/config.ts';

interface EditKind<Fields> {
  /** What the journal stores beside the kind. Keep old fields readable. */
  fields: z.ZodType<Fields>;
  describe(edit: Fields): string;
  /** A missing file counts as an empty one. */
  mayCreate?: boolean;
  /**
   * `data` is the step's bytes, and `earlier` the edits of this kind that the file has had.
   * Must give the same result each time, as it is repeated after every undo.
   */
  apply(file: Uint8Array, edit: Fields, data: Uint8Array, earlier: Fields[]): Uint8Array;
}

const editKind = <Fields>(kind: EditKind<Fields>) => kind;

/** The ways in which several mods can share one file. A new way is one more row. */
const editKinds = {
  patch: editKind({ fields: engineRequest, describe: () => 'patched', apply: patchedEngine }),
  'set-options': editKind({
    fields: configChange,
    describe: () => 'settings',
    mayCreate: true,
    apply: editedConfig,
  }),
  'set-member': editKind({
    fields: z.object({ member: z.string() }),
    describe: ({ member }) => `set ${member}`,
    apply: (file, { member }, data) =>
      archiveParts.change(file, new Map([[member.toLowerCase(), memberFromFile(member, data)]])),
  }),
  'set-text': editKind({
    fields: z.object({ key: z.string(), text: z.string() }),
    describe: ({ key, text }) => `${key} becomes "${text}"`,
    apply: (file, { key, text }) => languageParts.change(file, new Map([[key.toLowerCase(), { key, text }]])),
  }),
  'drop-ai-lines': editKind({
    fields: z.object({ row: slotRow.nullable() }),
    describe: ({ row }) => `without ${row === null ? 'any' : "the slot's old"} AI lines`,
    apply: (file, { row }) => withoutAiLines(file, row),
  }),
  'set-lap-times': editKind({
    fields: z.object({
      row: slotRow,
      seconds: lineTimes,
      ownPace: z.boolean().optional(),
    }),
    describe: () => 'AI lap times that suit the track',
    apply: withLapTimes,
  }),
  'set-drivers': editKind({ fields: driversEdit, describe: () => 'AI drivers', apply: withDriversEdit }),
  'lift-lap-times': editKind({
    fields: z.object({ row: slotRow }),
    describe: () => "without the slot's AI lap times",
    apply: (file, { row }) => withoutLapTimes(file, row),
  }),
};

type Kinds = typeof editKinds;

export type Edit = { [Kind in keyof Kinds]: { kind: Kind } & z.infer<Kinds[Kind]['fields']> }[keyof Kinds];

export function expectKnownEdit({ kind }: { kind: string }): EditKind<unknown> {
  if (Object.hasOwn(editKinds, kind)) return editKinds[kind as keyof Kinds];
  throw new PaddockError(`This Paddock does not know the edit "${kind}".`, {
    code: 'journal/unknown-edit',
    remedy: UPDATE_PADDOCK,
  });
}

export function describeEdit(edit: Edit): string {
  return expectKnownEdit(edit).describe(edit);
}

export function applyEdit(
  edit: { kind: string },
  file: Uint8Array | undefined,
  data: Uint8Array = new Uint8Array(),
  earlier: readonly { kind: string }[] = [],
): Uint8Array {
  const kind = expectKnownEdit(edit);
  if (!file && !kind.mayCreate)
    throw new PaddockError('This file is missing.', {
      code: 'file/missing',
      remedy: 'Copy it from the game disc.',
    });
  const fieldsOf = (each: unknown) => validated(each, kind.fields);
  return kind.apply(
    file ?? new Uint8Array(),
    fieldsOf(edit),
    data,
    earlier.filter((each) => each.kind === edit.kind).map(fieldsOf),
  );
}
