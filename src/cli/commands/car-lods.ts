import type { Engine } from '../../engine/builds.ts';
import { addLevels } from '../../jobs/edit-car-body.ts';
import { editFile } from '../../node/edit.ts';
import { levelsResult } from '../car-options.ts';
import { engineOption } from '../engine.ts';
import type { DefineCommand } from '../program.ts';
import { terminal } from '../terminal.ts';

export const define: DefineCommand = (command) =>
  command
    .description('give a car eight real levels of detail, made from its nearest mesh')
    .argument('<car>')
    .option('-o, --output <file>', 'write a copy, and leave the car as it is')
    .addOption(engineOption('also shrink the nearest mesh, if it is too large for this build'))
    .result(async (file: string, { output, engine }: { output?: string; engine?: Engine }) =>
      levelsResult(await editFile(file, output, terminal, (old) => addLevels(old, { engine }, terminal))),
    );
