import * as z from 'zod';
import { PaddockError } from '../base/error.ts';
import { UPDATE_PADDOCK } from '../base/stored-json.ts';
import { validated } from '../base/validation.ts';
import { memberFromFile } from '../formats/viper/resource.ts';
import { engineRequest, patchedEngine } from '../patches/request.ts';
import { driversEdit, withDriversEdit } from './drivers/edit.ts';
import { missingGameFile } from './game.ts';
import { archiveParts, languageParts } from './merge.ts';
import { withoutAiLines, withoutLapTimes } from './mods/ai-data.ts';
import { lapTimes, slotRowNumber, withLapTimes } from './mods/lap-times.ts';
import { configChange, editedConfig } from './options/config.ts';

interface EditKind<Fields> {
  /** What the journal stores beside the kind. Keep old fields readable. */
  fields: z.ZodType<Fields>;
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
  patch: editKind({ fields: engineRequest, apply: patchedEngine }),
  'set-options': editKind({ fields: configChange, mayCreate: true, apply: editedConfig }),
  'set-member': editKind({
    fields: z.object({ member: z.string() }),
    apply: (file, { member }, data) =>
      archiveParts.change(file, new Map([[member.toLowerCase(), memberFromFile(member, data)]])),
  }),
  'set-text': editKind({
    fields: z.object({ key: z.string(), text: z.string() }),
    apply: (file, { key, text }) => languageParts.change(file, new Map([[key.toLowerCase(), { key, text }]])),
  }),
  'drop-ai-lines': editKind({ fields: z.object({ row: slotRowNumber.nullable() }), apply: withoutAiLines }),
  'set-lap-times': editKind({ fields: lapTimes, apply: withLapTimes }),
  'set-drivers': editKind({ fields: driversEdit, apply: withDriversEdit }),
  'lift-lap-times': editKind({ fields: z.object({ row: slotRowNumber }), apply: withoutLapTimes }),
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

export function applyEdit(
  edit: { kind: string },
  file: Uint8Array | undefined,
  data: Uint8Array = new Uint8Array(),
  earlier: readonly { kind: string }[] = [],
): Uint8Array {
  const kind = expectKnownEdit(edit);
  if (!file && !kind.mayCreate) throw missingGameFile();
  const fieldsOf = (each: unknown) => validated(each, kind.fields);
  return kind.apply(
    file ?? new Uint8Array(),
    fieldsOf(edit),
    data,
    earlier.filter((each) => each.kind === edit.kind).map(fieldsOf),
  );
}
