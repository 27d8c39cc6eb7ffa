import { stemOf } from '../../base/files.ts';
import { readBytes, readInput } from '../../node/files.ts';
import { saveRenamedCar } from '../car-edit.ts';
import type { DefineCommand } from '../program.ts';
import { print, printJson } from '../terminal.ts';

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
      const { decodeImage } = await import('../../media/image-file.ts');
      const picture = skin === undefined ? undefined : await decodeImage(await readInput(skin));
      const bytes = await readBytes(file);
      const car = await saveRenamedCar({ path: file, bytes }, bytes, output, { title, skin: picture });
      if (json) return printJson({ car, name: stemOf(car) });
      print(`Wrote ${car}.`);
    });
