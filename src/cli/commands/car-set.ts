import { readAssignments } from '../../base/assignments.ts';
import { type Field, type FieldChange, listFields, setFields } from '../../jobs/tune-car.ts';
import { editFile } from '../../node/edit.ts';
import { readInput } from '../../node/files.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, terminal } from '../terminal.ts';

/** A float32 has about six good digits. */
const shown = (value: Field['value']) =>
  [value]
    .flat()
    .map((item) => (typeof item === 'number' ? Number(item.toPrecision(6)) : item))
    .join(' ');

const fieldRow = ({ name, value, unit = '', meaning = '' }: Field) => [
  name,
  shown(value).slice(0, 40),
  unit,
  meaning,
];

const changeRow = ({ name, before, value, unit = '' }: FieldChange) => [
  name,
  shown(before),
  '->',
  `${shown(value)} ${unit}`,
];

export const define: DefineCommand = (command) =>
  command
    .description("change a car's physics or a set-up, field by field; with no change, list the fields")
    .argument('<file>', 'a .car, .cf, .ccs or .csu')
    .argument(
      '[changes...]',
      "as in mass=1250kg power=300kW setup.brakeBias=0.3; a bare number is in the field's own unit",
    )
    .option('-o, --output <file>', 'write a copy, and leave the file as it is')
    .result(async (file: string, words: string[], { output }: { output?: string }) => {
      if (words.length === 0) {
        const fields = listFields(await readInput(file));
        return { json: { fields }, text: aligned(fields.map(fieldRow)) };
      }
      const { path: written, changes } = await editFile(file, output, terminal, (old) =>
        setFields(old, readAssignments(words, 'mass=1250kg'), terminal),
      );
      const text =
        changes.length > 0
          ? [aligned(changes.map(changeRow)), `Wrote ${written}.`]
          : 'The fields have these values already.';
      return { json: { file: written, changes }, text };
    });
