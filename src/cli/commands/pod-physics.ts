import { within } from '../../base/error.ts';
import { carFormat } from '../../formats/pod/car.ts';
import { openAs } from '../../jobs/pod/open.ts';
import { physicsFieldsOf, physicsValueText, withPhysicsChanged } from '../../jobs/pod/physics.ts';
import { fileAt } from '../files.ts';
import { type PodOptions, editing, reading, saveEdit } from '../pod.ts';
import type { DefineCommand } from '../program.ts';
import { aligned } from '../terminal.ts';

const CAR = ['<car>', 'a .BV4 file, or another variant'] as const;

export const define: DefineCommand = (command) => {
  command.description("list and change a car's physics");

  reading(command, 'list', 'show each field that has a name')
    .argument(...CAR)
    .result(async (path: string, options: PodOptions) => {
      const car = openAs(carFormat, await fileAt(path), options);
      const fields = within({ file: path }, () => physicsFieldsOf(car, options.edition !== undefined));
      const rows = fields.map(({ name, value }) => [name, physicsValueText(name, value)]);
      return { json: { fields }, text: aligned(rows) };
    });

  editing(command, 'set', 'change fields, and no other byte')
    .argument(...CAR)
    .argument('<changes...>', 'as in chassisMass=900 drive=rear wheels.stiffness=40 front.grip.1=1.2')
    .result(async (path: string, assignments: string[], options: PodOptions) => {
      const file = await fileAt(path);
      const old = openAs(carFormat, file, options);
      const { car, changes } = within({ file: path }, () =>
        withPhysicsChanged(old, assignments, options.edition !== undefined),
      );
      const text = aligned(
        changes.map(({ name, before, value }) => [
          name,
          physicsValueText(name, before),
          '->',
          physicsValueText(name, value),
        ]),
      );
      return saveEdit(file, carFormat, car, options, { text, json: { changes } });
    });
};
