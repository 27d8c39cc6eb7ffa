import type { CarPictureOptions } from '../../car/livery/pictures.ts';
import { VIEWPOINTS } from '../../car/livery/viewpoints.ts';
import { AI_DRIVERS, carLimits } from '../../engine/car-members.ts';
import { pictureCar } from '../../jobs/paint-car.ts';
import { encodePng } from '../../media/png.ts';
import { readInput } from '../../node/files.ts';
import { saveFile } from '../../node/save.ts';
import { numberBetween, wholeNumberBetween, pathEndingIn, refuse } from '../arguments.ts';
import { pictureBeside } from '../car-options.ts';
import type { DefineCommand } from '../program.ts';
import { terminal } from '../terminal.ts';

const SIDES = `${Object.keys(VIEWPOINTS).join(', ')}, or degrees from the nose to the right`;

function viewpoint(text: string): string | number {
  if (/\d/.test(text)) return numberBetween(-360, 360)(text);
  const side = text.trim().toLowerCase().replace(/[ _]+/, '-').replace('back', 'rear');
  return Object.hasOwn(VIEWPOINTS, side) ? side : refuse(`Give ${SIDES}.`);
}

const paintNumber = (text: string) => (/^all$/i.test(text) ? 'all' : wholeNumberBetween(1, AI_DRIVERS)(text));

export const define: DefineCommand = (command) =>
  command
    .description('draw a car from any side in any of its paints, or the whole field')
    .argument('<car>')
    .option(
      '-o, --output <file>',
      'the PNG to write (default: NAME-view.png, beside the car)',
      pathEndingIn('.png'),
    )
    .option('--from <side>', SIDES, viewpoint)
    .option('--paint <number>', '1 to 7, or "all" for the whole field (default: 1)', paintNumber)
    .option(
      '--lod <level>',
      'the level of detail (default: 0, the nearest)',
      wholeNumberBetween(0, carLimits.mostLods - 1),
    )
    .option('--width <pixels>', 'of a picture of one paint (default: 960)', wholeNumberBetween(16, 2400))
    .result(async (file: string, options: CarPictureOptions & { output?: string }) => {
      const { output: picture = pictureBeside(file, 'view') } = options;
      const bytes = encodePng(pictureCar(await readInput(file), options));
      await saveFile(picture, bytes, terminal, { source: file });
      return { json: { picture }, text: `Wrote ${picture}.` };
    });
