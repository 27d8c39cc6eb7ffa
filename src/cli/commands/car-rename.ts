import { carTarget } from '../../car/name.ts';
import { renameCarFile } from '../../car/rename.ts';
import { decodeForGame } from '../../media/image-file.ts';
import { editFile } from '../../node/edit.ts';
import { readInput } from '../../node/files.ts';
import type { DefineCommand } from '../program.ts';
import { print, printJson, terminal } from '../terminal.ts';

interface Options {
  output: string;
  title?: string;
  skin?: string;
  json?: boolean;
}

export const define: DefineCommand = (command) =>
  command
    .description('make a working copy of a car under a new name')
    .argument('<car>')
    .requiredOption('-o, --output <file>', 'the new .car, with a name of up to 10 characters')
    .option('--title <text>', 'the name that players see')
    .option('--skin <picture>', 'a picture for its paint slot')
    .option('--json', 'print the result as JSON')
    .action(async (file: string, { output, title, skin, json }: Options) => {
      const picture = skin === undefined ? undefined : await decodeForGame(await readInput(skin));
      const { path: car, name } = carTarget(output);
      await editFile(file, car, terminal, (old) => ({
        bytes: renameCarFile(old, name, { title, skin: picture }, terminal),
      }));
      if (json) return printJson({ car, name });
      print(`Wrote ${car}.`);
    });
