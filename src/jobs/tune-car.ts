// Changes `.cf` and set-up fields by name, in a car or in a loose file.
import type { Assignment } from '../base/assignments.ts';
import { PaddockError, within } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { physicsFields } from '../formats/viper/physics.ts';
import { setupFields } from '../formats/viper/setup.ts';
import {
  isPhysicsName,
  isSetupName,
  withPeaksAgreeing,
  withPhysicsField,
  withSetupField,
} from '../car/physics/fields.ts';
import { expectTitle } from '../car/physics/spec-sheet.ts';
import { type Tunable, openTunable } from '../car/tunable.ts';
import { assertNoNewErrors } from '../car/verify.ts';

export interface Field {
  /** Set-up fields start with `setup.`. */
  name: string;
  value: number | number[] | string;
  unit?: string;
  meaning?: string;
  /** The name to set it by, so that the car really gets that figure. Its own name changes no other field. */
  setAs?: string;
}

const PEAKS: Partial<Record<string, string>> = { power_max: 'power', torque_max: 'torque' };

function fieldsOf<Values extends object>(
  layouts: Record<string, { shape: Pick<Field, 'unit' | 'meaning'> }>,
  values?: Values,
  prefix = '',
): Field[] {
  if (!values) return [];
  return Object.entries(layouts).map(([name, { shape }]) => ({
    name: prefix + name,
    value: values[name as keyof Values] as Field['value'],
    unit: shape.unit,
    meaning: shape.meaning,
    setAs: PEAKS[name],
  }));
}

/** Every field that can be set in a `.car`, `.cf`, `.ccs` or `.csu`, with its value. */
export function listFields(file: NamedFile): Field[] {
  const { physics, setup, title } = within({ file: file.name }, () => openTunable(file));
  return [
    ...(title === undefined ? [] : [{ name: 'title', value: title, meaning: 'the name that players see' }]),
    ...fieldsOf(physicsFields, physics),
    ...fieldsOf(setupFields, setup, 'setup.'),
  ];
}

/** A name that both have, such as `gears`, means the `.cf` field unless it starts with `setup.`. */
function assigned(values: Tunable, [name, value]: Assignment, reporter: Reporter): Tunable {
  const { physics, setup, title } = values;
  if (title !== undefined && /^(title|name)$/i.test(name)) {
    expectTitle(value, reporter);
    return { ...values, title: value };
  }
  const bare = name.replace(/^setup\./i, '');
  const isSetup = bare !== name || !physics || (!isPhysicsName(name) && isSetupName(name));
  if (physics && !isSetup) return { ...values, physics: withPhysicsField(physics, name, value) };
  if (!setup)
    throw new PaddockError(`${name} is a set-up field, and a .cf holds no set-up.`, {
      code: 'field/not-in-file',
    });
  return { ...values, setup: withSetupField(setup, bare, value) };
}

export interface FieldChange extends Field {
  before: Field['value'];
}

const asStored = (value: Field['value']) =>
  typeof value === 'string' ? value : [value].flat().map(Math.fround).join();

/** A car or a set-up with some fields changed, and the changes. */
export function setFields(file: NamedFile, assignments: readonly Assignment[], reporter: Reporter = silent) {
  const bytes = within({ file: file.name }, () => {
    const opened = openTunable(file);
    const changed = assignments.reduce<Tunable>((values, each) => assigned(values, each, reporter), opened);
    const names = assignments.map(([name]) => name);
    const physics =
      opened.physics && changed.physics && withPeaksAgreeing(opened.physics, changed.physics, names);
    return opened.write({ ...changed, physics }, reporter);
  });
  const edited = { name: file.name, bytes };
  assertNoNewErrors(file, edited, reporter);
  const old = listFields(file);
  const changes: FieldChange[] = listFields(edited)
    .map((field, index) => ({ ...field, before: old[index].value }))
    .filter(({ value, before }) => asStored(value) !== asStored(before));
  return { bytes, changes };
}
