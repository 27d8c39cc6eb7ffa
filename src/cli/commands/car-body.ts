import { carOptions } from '../../car/project.ts';
import { replaceBody } from '../../jobs/edit-car-body.ts';
import { editFile } from '../../node/edit.ts';
import { levelsText, sourceFrom } from '../car-options.ts';
import { withChoicesSaved } from '../../node/save-choices.ts';
import type { DefineCommand } from '../program.ts';
import { addProjectFlags } from '../project-flags.ts';
import { print, printJson, terminal } from '../terminal.ts';

export const define: DefineCommand = (command) => {
  command
    .description('give a car another body, and keep its engine, handling and sounds')
    .argument('<car>')
    .argument('<model>', 'a 3D model; or a project or its folder')
    .option('-o, --output <file>', 'write a copy, and leave the car as it is');
  const ofBody = carOptions.filter(({ path }) => !['title', 'physics'].includes(path[0]));
  const typedOptions = addProjectFlags(command, ofBody);
  command
    .option('--json', 'print the result as JSON')
    .action(async (file: string, model: string, options: { output?: string; json?: boolean }) => {
      const source = await sourceFrom(model, typedOptions());
      const { path: car, levels } = await editFile(file, options.output, terminal, (old) =>
        withChoicesSaved(file.replace(/(\.car)?$/i, '-choices.png'), model, terminal, () =>
          replaceBody(old, source, terminal),
        ),
      );
      if (options.json) return printJson({ car, levels });
      print(`${levelsText(levels)}\nWrote ${car}.`);
    });
};
