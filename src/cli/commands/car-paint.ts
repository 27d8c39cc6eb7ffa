import { Option } from 'commander';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { liveriesIn, paintCar, pictureCar, wearSkin } from '../../jobs/paint-car.ts';
import { encodePng } from '../../media/png.ts';
import { editFile } from '../../node/edit.ts';
import { readInput } from '../../node/files.ts';
import { saveFile } from '../../node/save.ts';
import { wholeNumberBetween } from '../arguments.ts';
import { projectOrModel, pictureBeside } from '../car-options.ts';
import type { DefineCommand } from '../program.ts';
import { terminal } from '../terminal.ts';

interface Options {
  output?: string;
  liveries?: string;
  field?: boolean;
  skin?: string;
  paint?: number;
}

const LIVERY_OPTIONS = ['liveries', 'field'];

export const define: DefineCommand = (command) =>
  command
    .description(
      'give a car liveries or a painted skin; with no option, only a skin that is laid out for painting',
    )
    .argument('<car>')
    .option('--liveries <project>', 'the project, or its folder, that describes them')
    .option('--field', "all seven paints, with liveries of Paddock's own where none is described")
    .addOption(
      new Option('--skin <picture>', "a picture painted on the car's template").conflicts(LIVERY_OPTIONS),
    )
    .addOption(
      new Option('--paint <number>', "the paint that the picture becomes (default: 1, the car's own)")
        .argParser(wholeNumberBetween(1, AI_DRIVERS))
        .conflicts(LIVERY_OPTIONS),
    )
    .option('-o, --output <file>', 'write a copy, and leave the car as it is')
    .result(async (file: string, { output, liveries, field, skin, paint }: Options) => {
      if (paint && !skin) command.error('error: --paint needs a picture, given with --skin');
      const project = liveries === undefined ? undefined : await readInput(await projectOrModel(liveries));
      const options = { liveries: project && liveriesIn(project), beside: project?.beside, field };
      const { path: car, bytes } = await editFile(file, output, terminal, async (old) => ({
        bytes: skin
          ? await wearSkin(old, await readInput(skin), paint)
          : await paintCar(old, options, terminal),
      }));
      const picture = pictureBeside(car, 'paints');
      const paints = encodePng(pictureCar({ name: file, bytes }, { paint: 'all' }));
      await saveFile(picture, paints, terminal, { source: file });
      return { json: { car, picture }, text: `Wrote ${car} and ${picture}.` };
    });
