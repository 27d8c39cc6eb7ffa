import { dirname, join } from 'node:path';
import { stemOf } from '../../base/files.ts';
import { listed } from '../../base/words.ts';
import type { CarSummary } from '../../jobs/build-car.ts';
import { carTarget, expectCarName, suggestCarName } from '../../car/name.ts';
import { presetNames } from '../../car/physics/presets.ts';
import { speedOf, speedText } from '../../car/physics/speed.ts';
import type { CarSource } from '../../car/source.ts';
import { defaultEngine, engines } from '../../engine/builds.ts';
import { saveFiles } from '../../node/save.ts';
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
  const size = [chassis.length, chassis.width, chassis.height + chassis.clearance];
  const facts = [
    ['Size', `${size.map((metres) => metres.toFixed(2)).join(' x ')} m`],
    ['Top speed', `about ${speedText(speedOf(topSpeed))}`],
    ['0-60 mph', zeroToSixtySeconds ? `about ${zeroToSixtySeconds.toFixed(1)} s` : 'never'],
    ['Made for', engine === defaultEngine.id ? 'every version of the game' : engines[engine].name],
  ];
  return `Built ${title}:\n${aligned(facts, '  ')}\n${levelsText(levels)}`;
}

/** Beside a project that names the car; otherwise here, named after the model. */
async function defaultOutput(input: string, { options: { name }, model }: CarSource): Promise<string> {
  if (!name) return suggestCarName(stemOf(model.name));
  expectCarName(name);
  return join(dirname(await projectOrModel(input)), name);
}

async function build(input: string, options: Options): Promise<void> {
  const { output, title, preset, mass, power, torque, redline, drive, gears, cylinders } = options;
  const physics = { preset, mass, power, torque, redline, drive, gears, cylinders };
  const source = await sourceFrom(input, options, { title, physics });
  const { path: car, name } = carTarget(output ?? (await defaultOutput(input, source)));

  const [{ buildCar }, { renderCar }, { encodePng }] = await Promise.all([
    import('../../jobs/build-car.ts'),
    import('../../render/car.ts'),
    import('../../media/png.ts'),
  ]);
  const { archive, bytes, summary } = await buildCar(source, name, terminal);
  // Not NAME.png, which may well be the model's texture.
  const picture = car.replace(/\.car$/i, '-picture.png');
  const outputs = [
    { path: car, bytes },
    { path: picture, bytes: encodePng(renderCar(archive)) },
  ];
  await saveFiles(outputs, terminal, await projectOrModel(input));
  if (options.json) return printJson({ car, picture, ...summary });
  print(`${summaryText(summary)}\nWrote ${car} and ${picture}.`);
}

export const define: DefineCommand = (command) =>
  withBodyOptions(
    command
      .description('build a complete car from a model or a project')
      .argument('<input>', 'a 3D model; or a project or its folder')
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
