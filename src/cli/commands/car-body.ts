import { carOptions } from '../../car/project.ts';
import { replaceBody } from '../../jobs/edit-car-body.ts';
import { editFile } from '../../node/edit.ts';
import { sourceFrom, levelsResult, pictureBeside } from '../car-options.ts';
import { withChoicesSaved } from '../../node/save-choices.ts';
import type { DefineCommand } from '../program.ts';
import { addProjectFlags } from '../project-flags.ts';
import { terminal } from '../terminal.ts';

export const define: DefineCommand = (command) => {
  command
    .description('give a car another body, and keep its engine, handling and sounds')
    .argument('<car>')
    .argument('<model>', 'a 3D model; or a project or its folder')
    .option('-o, --output <file>', 'write a copy, and leave the car as it is');
  const ofBody = carOptions.filter(({ path }) => !['title', 'physics'].includes(path[0]));
  const typedOptions = addProjectFlags(command, ofBody);
  command.result(async (file: string, model: string, options: { output?: string }) => {
    const source = await sourceFrom(model, typedOptions());
    const edited = await editFile(file, options.output, terminal, (old) =>
      withChoicesSaved(pictureBeside(file, 'choices'), model, terminal, () =>
        replaceBody(old, source, terminal),
      ),
    );
    return levelsResult(edited);
  });
};
