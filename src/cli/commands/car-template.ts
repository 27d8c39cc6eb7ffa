import { formatList } from '../../base/words.ts';
import type { TemplateOptions } from '../../car/livery/pictures.ts';
import { AI_DRIVERS } from '../../engine/car-members.ts';
import { carTemplate } from '../../jobs/paint-car.ts';
import { encodePng } from '../../media/png.ts';
import { readInput } from '../../node/files.ts';
import { saveFiles } from '../../node/save.ts';
import { wholeNumberBetween, pathEndingIn } from '../arguments.ts';
import { pictureBeside } from '../car-options.ts';
import type { DefineCommand } from '../program.ts';
import { terminal } from '../terminal.ts';

export const define: DefineCommand = (command) =>
  command
    .description("write a car's skin with its wireframe, to paint on, and each of the two as a layer")
    .argument('<car>')
    .option(
      '-o, --output <file>',
      'the PNG to write (default: NAME-template.png, beside the car)',
      pathEndingIn('.png'),
    )
    .option('--paint <number>', 'the paint to start from (default: 1)', wholeNumberBetween(1, AI_DRIVERS))
    .option('--texture <member>', 'another texture of the body than its main one')
    .option('--size <pixels>', 'of each side (default: 1024)', wholeNumberBetween(256, 4096))
    .result(async (file: string, options: TemplateOptions & { output?: string }) => {
      const { output = pictureBeside(file, 'template') } = options;
      const { member, ...images } = carTemplate(await readInput(file), options, terminal);
      const outputs = Object.entries(images).map(([layer, image]) => ({
        path: layer === 'template' ? output : output.replace(/\.png$/i, `-${layer}.png`),
        bytes: encodePng(image),
      }));
      await saveFiles(outputs, terminal, { source: file });
      const files = outputs.map(({ path }) => path);
      return { json: { member, files }, text: `Wrote ${formatList(files)}, for ${member}.` };
    });
