import { InvalidArgumentError } from 'commander';
import type { CarPictureOptions } from '../../car/livery/pictures.ts';
import { VIEWPOINTS } from '../../car/livery/viewpoints.ts';
import { AI_DRIVERS, carLimits } from '../../engine/car-members.ts';
import { pictureCar } from '../../jobs/paint-car.ts';
import { encodePng } from '../../media/png.ts';
import { readInput } from '../../node/files.ts';
import { saveFile } from '../../node/save.ts';
import { numberBetween, wholeNumberBetween } from '../arguments.ts';
import { pngPath } from '../car-options.ts';
import type { DefineCommand } from '../program.ts';
import { print, printJson, terminal } from '../terminal.ts';

const SIDES = `${Object.keys(VIEWPOINTS).join(', ')}, or degrees from the nose to the right`;

function viewpoint(text: string): string | number {
  if (/\d/.test(text)) return numberBetween(-360, 360)(text);
  const side = text.trim().toLowerCase().replace(/[ _]+/, '-').replace('back', 'rear');
  if (Object.hasOwn(VIEWPOINTS, side)) return side;
  throw new InvalidArgumentError(`Give ${SIDES}.`);
}

const paintNumber = (text: string) => (/^all$/i.test(text) ? 'all' : wholeNumberBetween(1, AI_DRIVERS)(text));

export const define: DefineCommand = (command) =>
  command
    .description('draw a car from any side in any of its paints, or the whole field')
    .argument('<car>')
    .option('-o, --output <file>', 'the PNG to write (default: NAME-view.png, beside the car)', pngPath)
    .option('--from <side>', SIDES, viewpoint)
    .option('--paint <number>', '1 to 7, or "all" for the whole field (default: 1)', paintNumber)
    .option(
      '--lod <level>',
      'the level of detail (default: 0, the nearest)',
      wholeNumberBetween(0, carLimits.mostLods - 1),
    )
    .option('--width <pixels>', 'of a picture of one paint (default: 960)', wholeNumberBetween(16, 2400))
    .option('--json', 'print the result as JSON')
    .action(async (file: string, options: CarPictureOptions & { output?: string; json?: boolean }) => {
      const { output: picture = file.replace(/(\.car)?$/i, '-view.png') } = options;
      await saveFile(picture, encodePng(pictureCar(await readInput(file), options)), terminal, {
        source: file,
      });
      if (options.json) return printJson({ picture });
      print(`Wrote ${picture}.`);
    });
