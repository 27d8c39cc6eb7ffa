import type { Engine } from '../../engine/builds.ts';
import { addLevels } from '../../jobs/edit-car-body.ts';
import { editFile } from '../../node/edit.ts';
import { levelsText } from '../car-options.ts';
import { engineOption } from '../engine.ts';
import type { DefineCommand } from '../program.ts';
import { print, printJson, terminal } from '../terminal.ts';

interface Options {
  output?: string;
  engine?: Engine;
  json?: boolean;
}

export const define: DefineCommand = (command) =>
  command
    .description('give a car eight real levels of detail, made from its nearest mesh')
    .argument('<car>')
    .option('-o, --output <file>', 'write a copy, and leave the car as it is')
    .addOption(engineOption('also shrink the nearest mesh, if it is too large for this build'))
    .option('--json', 'print the result as JSON')
    .action(async (file: string, { output, engine, json }: Options) => {
      const { path: car, levels } = await editFile(file, output, terminal, (old) =>
        addLevels(old, { engine }, terminal),
      );
      if (json) return printJson({ car, levels });
      print(`${levelsText(levels)}\nWrote ${car}.`);
    });
