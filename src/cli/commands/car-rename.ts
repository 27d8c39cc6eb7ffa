import { resolve } from 'node:path';
import { extensionOf, sameName } from '../../base/files.ts';
import { readInput } from '../../node/files.ts';
import { saveFile } from '../../node/save.ts';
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
      const [{ carNameFor }, { renameCarFile }, { decodeImage }] = await Promise.all([
        import('../../car/name.ts'),
        import('../../car/rename.ts'),
        import('../../media/image-file.ts'),
      ]);
      const car = extensionOf(output) === '' ? `${output}.car` : output;
      const name = carNameFor(car);
      const picture = skin === undefined ? undefined : await decodeImage(await readInput(skin));
      const bytes = renameCarFile(await readInput(file), name, { title, skin: picture }, terminal);
      await saveFile(car, bytes, terminal, { isEdit: sameName(resolve(car), resolve(file)) });
      if (json) return printJson({ car, name });
      print(`Wrote ${car}.`);
    });
