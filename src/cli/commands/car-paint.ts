import { Option } from 'commander';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { liveriesIn, paintCar, pictureCar, wearSkin } from '../../jobs/paint-car.ts';
import { encodePng } from '../../media/png.ts';
import { editFile } from '../../node/edit.ts';
import { readInput } from '../../node/files.ts';
import { saveFile } from '../../node/save.ts';
import { wholeNumberBetween } from '../arguments.ts';
import { projectOrModel } from '../car-options.ts';
import type { DefineCommand } from '../program.ts';
import { print, printJson, terminal } from '../terminal.ts';

interface Options {
  output?: string;
  liveries?: string;
  field?: boolean;
  skin?: string;
  paint?: number;
  json?: boolean;
}

export const define: DefineCommand = (command) =>
  command
    .description(
      'give a car liveries or a painted skin; with no option, only a skin that is laid out for painting',
    )
    .argument('<car>')
    .option('--liveries <project>', 'the project, or its folder, that describes them')
    .option('--field', "all seven paints, with liveries of Paddock's own where none is described")
    .addOption(
      new Option('--skin <picture>', "a picture painted on the car's template").conflicts([
        'liveries',
        'field',
      ]),
    )
    .addOption(
      new Option('--paint <number>', "the paint that the picture becomes (default: 1, the car's own)")
        .argParser(wholeNumberBetween(1, AI_DRIVERS))
        .conflicts(['liveries', 'field']),
    )
    .option('-o, --output <file>', 'write a copy, and leave the car as it is')
    .option('--json', 'print the result as JSON')
    .action(async (file: string, { output, liveries, field, skin, paint, json }: Options) => {
      if (paint && !skin) command.error('--paint needs a picture, given with --skin.');
      const project = liveries === undefined ? undefined : await readInput(await projectOrModel(liveries));
      const options = { liveries: project && liveriesIn(project), beside: project?.beside, field };
      const { path: car, bytes } = await editFile(file, output, terminal, async (old) => ({
        bytes: skin
          ? await wearSkin(old, await readInput(skin), paint)
          : await paintCar(old, options, terminal),
      }));
      const picture = car.replace(/(\.car)?$/i, '-paints.png');
      await saveFile(picture, encodePng(pictureCar({ name: file, bytes }, { paint: 'all' })), terminal, {
        source: file,
      });
      if (json) return printJson({ car, picture });
      print(`Wrote ${car} and ${picture}.`);
    });
