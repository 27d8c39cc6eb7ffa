import { readInput } from '../../node/files.ts';
import { saveEditedCar } from '../car-edit.ts';
import { type BodyFlags, levelsText, sourceFrom, withBodyOptions } from '../car-options.ts';
import type { DefineCommand } from '../program.ts';
import { print, printJson, terminal } from '../terminal.ts';

export const define: DefineCommand = (command) =>
  withBodyOptions(
    command
      .description('give a car another body, and keep its engine, handling and sounds')
      .argument('<car>')
      .argument('<model>', 'a 3D model; or a project or its folder')
      .option('-o, --output <file>', 'write a copy, and leave the car as it is'),
  )
    .option('--json', 'print the result as JSON')
    .action(async (file: string, model: string, options: BodyFlags & { output?: string; json?: boolean }) => {
      const { replaceBody } = await import('../../jobs/edit-car-body.ts');
      const input = await readInput(file);
      const { bytes, levels } = await replaceBody(input, await sourceFrom(model, options), terminal);
      const car = await saveEditedCar({ path: file, bytes: input.bytes }, bytes, options.output);
      if (options.json) return printJson({ car, levels });
      print(`${levelsText(levels)}\nWrote ${car}.`);
    });
