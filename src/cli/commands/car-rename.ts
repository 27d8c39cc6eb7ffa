import { carTarget } from '../../car/name.ts';
import { renameCarFile } from '../../car/rename.ts';
import { editFile } from '../../node/edit.ts';
import { readPictureIfGiven } from '../files.ts';
import type { DefineCommand } from '../program.ts';
import { terminal } from '../terminal.ts';

interface Options {
  output: string;
  title?: string;
  skin?: string;
}

export const define: DefineCommand = (command) =>
  command
    .description('make a working copy of a car under a new name')
    .argument('<car>')
    .requiredOption('-o, --output <file>', 'the new .car, with a name of up to 10 characters')
    .option('--title <text>', 'the name that players see')
    .option('--skin <picture>', 'a picture for its paint slot')
    .result(async (file: string, { output, title, skin }: Options) => {
      const picture = await readPictureIfGiven(skin);
      const { path: car, name } = carTarget(output);
      await editFile(file, car, terminal, (old) => ({
        bytes: renameCarFile(old, name, { title, skin: picture }, terminal),
      }));
      return { json: { car, name }, text: `Wrote ${car}.` };
    });
