import { dirname, join } from 'node:path';
import { extensionOf, stemOf } from '../../base/files.ts';
import { figure, listed } from '../../base/words.ts';
import type { CarSummary } from '../../car/build.ts';
import { carNameFor, expectCarName, suggestCarName } from '../../car/name.ts';
import { presetNames } from '../../car/physics/presets.ts';
import { engines } from '../../engine/builds.ts';
import { KMH_PER_METRE_PER_SECOND, METRES_PER_SECOND_PER_MPH } from '../../engine/units.ts';
import { saveFile } from '../../node/save.ts';
import { wholeNumberBetween } from '../arguments.ts';
import { type BodyFlags, levelsText, projectOrModel, sourceFrom, withBodyOptions } from '../car-options.ts';
import type { DefineCommand } from '../program.ts';
import { aligned, print, printJson, terminal } from '../terminal.ts';

interface Options
  extends
    BodyFlags,
    Partial<Record<'preset' | 'mass' | 'power' | 'torque' | 'redline' | 'drive' | 'gears', string>> {
  output?: string;
  title?: string;
  cylinders?: number;
  json?: boolean;
}

function summaryText({ title, engine, assumptions: { chassis }, levels, performance }: CarSummary): string {
  const { topSpeed, zeroToSixtySeconds } = performance;
  const facts = [
    [
      'Size',
      `${[chassis.length, chassis.width, chassis.height + chassis.clearance].map((metres) => metres.toFixed(2)).join(' x ')} m`,
    ],
    [
      'Top speed',
      `about ${figure(KMH_PER_METRE_PER_SECOND * topSpeed)} km/h (${figure(topSpeed / METRES_PER_SECOND_PER_MPH)} mph)`,
    ],
    ['0-60 mph', zeroToSixtySeconds ? `about ${zeroToSixtySeconds.toFixed(1)} s` : 'never'],
    ['Made for', engine === '1.1' ? 'every version of the game' : engines[engine].name],
  ];
  return `Built ${title}:\n${aligned(facts, '  ')}\n${levelsText(levels)}`;
}

async function build(input: string, options: Options): Promise<void> {
  const { output, title, preset, mass, power, torque, redline, drive, gears, cylinders } = options;
  const source = await sourceFrom(input, options, {
    title,
    physics: { preset, mass, power, torque, redline, drive, gears, cylinders },
  });
  if (output === undefined && source.options.name) expectCarName(source.options.name);
  const named =
    source.options.name && join(dirname(await projectOrModel(input)), `${source.options.name}.car`);
  const path = output ?? named ?? `${suggestCarName(stemOf(source.model.name))}.car`;
  const car = extensionOf(path) === '' ? `${path}.car` : path;

  const [{ buildCar }, { renderCar }, { encodePng }] = await Promise.all([
    import('../../car/build.ts'),
    import('../../scene/render/car.ts'),
    import('../../media/png.ts'),
  ]);
  const { archive, bytes, summary } = await buildCar(source, carNameFor(car), terminal);
  // Not NAME.png, which may well be the model's texture.
  const picture = car.replace(/\.car$/i, '-picture.png');
  await saveFile(car, bytes, terminal);
  await saveFile(picture, encodePng(renderCar(archive)), terminal);
  if (options.json) return printJson({ car, picture, ...summary });
  print(
    `${summaryText(summary)}\n${aligned([
      ['Car', car],
      ['Picture', picture],
    ])}`,
  );
}

export const define: DefineCommand = (command) =>
  withBodyOptions(
    command
      .description('build a complete car from a model or a project')
      .argument('<input>', 'a GLB, glTF or OBJ; or a project or its folder')
      .option(
        '-o, --output <file>',
        'the .car to write, with a name of up to 10 characters; its picture goes beside it',
      )
      .option('--title <text>', 'the name that players see'),
  )
    .option('--preset <kind>', `supplies the figures left out: ${listed(presetNames, 'or')}`)
    .option('--mass <figure>', 'as in 1250kg or 2750lb')
    .option('--power <figure>', 'as in 300kW or "400 hp @ 6500"')
    .option('--torque <figure>', 'as in 500Nm or "370 lb-ft @ 4500"')
    .option('--redline <rpm>', 'where the engine cuts out')
    .option('--drive <wheels>', 'front, rear or all')
    .option('--gears <gears>', 'how many, or their ratios')
    .option('--cylinders <count>', 'for the synthesised sound', wholeNumberBetween(1, 16))
    .option('--json', 'print the result as JSON')
    .action(build);
