// Changes `.cf` and set-up fields by name, in a car or in a loose file.
import { PaddockError, within } from '../base/error.ts';
import type { NamedFile } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { readSpecSheet } from '../engine/car-tables.ts';
import { writeArchive } from '../formats/viper/archive.ts';
import { type Physics, physicsFields, physicsFormat } from '../formats/viper/physics.ts';
import { builtInSetup, savedSetupFormat, setupFields, setupFormat } from '../formats/viper/setup.ts';
import { tableFormat } from '../formats/viper/table.ts';
import { openCar, physicsOf, withMembers } from './car-file.ts';
import {
  type SetupValues,
  isPhysicsName,
  isSetupName,
  withPhysicsField,
  withSetupField,
} from './physics/fields.ts';
import { changedRows, expectTitle, withRows } from './physics/spec-sheet.ts';
import { expectNoWorse } from './verify.ts';

export type Assignment = readonly [name: string, value: string];

export interface Field {
  /** Set-up fields start with `setup.`. */
  name: string;
  value: number | number[] | string;
  unit?: string;
  meaning?: string;
}

/** What a file holds that can be set. */
interface Tunable {
  physics?: Physics;
  setup?: SetupValues;
  title?: string;
}

interface TunableFile extends Tunable {
  write(changed: Tunable, reporter: Reporter): Uint8Array;
}

function tunableCar(file: NamedFile): TunableFile {
  const car = openCar(file);
  const { names } = car;
  const sheet = car.read(tableFormat, names.specSheet);
  const old = { physics: physicsOf(car), setup: car.read(setupFormat, names.setup) ?? builtInSetup() };
  return {
    ...old,
    title: sheet && readSpecSheet(sheet).Name,
    write({ physics = old.physics, setup = old.setup, title }, reporter) {
      const members = [physicsFormat.toMember(names.physics, physics)];
      if (sheet) {
        const rows = { Name: title, ...changedRows(old.physics, physics) };
        members.push(tableFormat.toMember(names.specSheet, withRows(sheet, rows)));
      }
      if (setup !== old.setup) {
        members.push(setupFormat.toMember(names.setup, { ...old.setup, ...setup }));
        reporter.note(
          "A track's set-up and the player's own both win over the car's. A .cf field holds everywhere.",
        );
      }
      return writeArchive(withMembers(car.archive, members));
    },
  };
}

function openTunable(file: NamedFile): TunableFile {
  const { name, bytes } = file;
  if (physicsFormat.detect(bytes, name)) {
    const stored = physicsFormat.read(bytes);
    return {
      physics: stored.content,
      write: ({ physics = stored.content }) => physicsFormat.write({ ...stored, content: physics }),
    };
  }
  if (setupFormat.detect(bytes, name)) {
    const stored = setupFormat.read(bytes);
    return {
      setup: stored.content,
      write: ({ setup }) => setupFormat.write({ ...stored, content: { ...stored.content, ...setup } }),
    };
  }
  if (savedSetupFormat.detect(bytes, name)) {
    const stored = savedSetupFormat.read(bytes);
    return { setup: stored, write: ({ setup }) => savedSetupFormat.write({ ...stored, ...setup }) };
  }
  return tunableCar(file);
}

/** The set-up in a `.ccs`, a `.csu` or a car. */
export function readSetup(file: NamedFile): SetupValues {
  const { setup } = within({ file: file.name }, () => openTunable(file));
  if (!setup)
    throw new PaddockError('This is not a set-up.', { file: file.name, remedy: 'Give a .ccs or a .csu.' });
  return setup;
}

/** Every field that can be set in a `.car`, `.cf`, `.ccs` or `.csu`, with its value. */
export function listFields(file: NamedFile): Field[] {
  const { physics, setup, title } = within({ file: file.name }, () => openTunable(file));
  const fieldsOf = (
    prefix: string,
    layouts: typeof physicsFields | typeof setupFields,
    values?: object,
  ): Field[] =>
    Object.entries(values ? layouts : {}).map(([name, layout]) => {
      const { unit, meaning } = (layout as typeof physicsFields.mass).shape;
      return { name: prefix + name, value: (values as Record<string, number>)[name], unit, meaning };
    });
  return [
    ...(title === undefined ? [] : [{ name: 'title', value: title, meaning: 'the name that players see' }]),
    ...fieldsOf('', physicsFields, physics),
    ...fieldsOf('setup.', setupFields, setup),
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
  if (!setup) throw new PaddockError(`${name} is a set-up field, and a .cf holds no set-up.`);
  return { ...values, setup: withSetupField(setup, bare, value) };
}

export interface FieldChange extends Field {
  before: Field['value'];
}

const asStored = (value: Field['value']) =>
  typeof value === 'string' ? value : [value].flat().map(Math.fround).join();

export function setFields(file: NamedFile, assignments: readonly Assignment[], reporter: Reporter = silent) {
  const bytes = within({ file: file.name }, () => {
    const opened = openTunable(file);
    return opened.write(
      assignments.reduce<Tunable>((values, each) => assigned(values, each, reporter), opened),
      reporter,
    );
  });
  const edited = { name: file.name, bytes };
  expectNoWorse(file, edited, reporter);
  const old = listFields(file);
  const changes: FieldChange[] = listFields(edited)
    .map((field, index) => ({ ...field, before: old[index].value }))
    .filter(({ value, before }) => asStored(value) !== asStored(before));
  return { bytes, changes };
}

/** `mass=1250 kg power = 300kW`, however a shell has split it into words. */
export function readAssignments(words: readonly string[]): Assignment[] {
  const [stray, ...pieces] = ` ${words.join(' ')}`.split(/\s+([a-z][\w.-]*)\s*=\s*/i);
  const assignments = pieces.flatMap((name, at): Assignment[] =>
    at % 2 === 0 ? [[name, pieces[at + 1].trim()]] : [],
  );
  const unfinished = stray.trim() || assignments.find(([, value]) => value === '')?.[0];
  if (unfinished)
    throw new PaddockError(`"${unfinished}" has no value.`, { remedy: 'Write it as in mass=1250kg.' });
  return assignments;
}
