import { dirname, join } from 'node:path';
import { stemOf } from '../../base/files.ts';
import { type CarSummary, buildCar } from '../../jobs/build-car.ts';
import { carTarget, expectCarName, suggestCarName } from '../../car/name.ts';
import { carOptions } from '../../car/project.ts';
import { speedOf, speedText } from '../../car/physics/speed.ts';
import type { CarSource } from '../../car/source.ts';
import { defaultEngine, engines } from '../../engine/builds.ts';
import { encodePng } from '../../media/png.ts';
import { saveFiles } from '../../node/save.ts';
import { levelsText, projectOrModel, sourceFrom, pictureBeside } from '../car-options.ts';
import { withChoicesSaved } from '../../node/save-choices.ts';
import type { Result } from '../command.ts';
import type { DefineCommand } from '../program.ts';
import { addProjectFlags } from '../project-flags.ts';
import { aligned, terminal } from '../terminal.ts';

function summaryText({ title, engine, assumptions: { chassis }, levels, performance }: CarSummary): string {
  const { topSpeed, zeroToSixtySeconds, brakingMetres, corneringG } = performance;
  const size = [chassis.length, chassis.width, chassis.height + chassis.clearance];
  const facts = [
    ['Size', `${size.map((metres) => metres.toFixed(2)).join(' x ')} m`],
    ['Top speed', `about ${speedText(speedOf(topSpeed))}`],
    ['0-60 mph', zeroToSixtySeconds ? `about ${zeroToSixtySeconds.toFixed(1)} s` : 'never'],
    ['100-0 km/h', brakingMetres ? `about ${brakingMetres.toFixed(0)} m` : 'never'],
    ['Cornering', `about ${corneringG.toFixed(2)} g`],
    ['Figures', "simulated, on a stand-in for the game's tyre"],
    ['Made for', engine === defaultEngine.id ? 'every version of the game' : engines[engine].name],
  ];
  return `Built ${title}:\n${aligned(facts, '  ')}\n${levelsText(levels)}`;
}

/** Beside a project that names the car; otherwise here, named after the model. */
function defaultOutput(file: string, { options: { name }, model }: CarSource): string {
  if (!name) return suggestCarName(stemOf(model.name));
  expectCarName(name);
  return join(dirname(file), name);
}

async function build(file: string, flags: object, output?: string): Promise<Result> {
  const source = await sourceFrom(file, flags);
  const { path: car, name } = carTarget(output ?? defaultOutput(file, source));

  const built = await withChoicesSaved(pictureBeside(car, 'choices'), file, terminal, () =>
    buildCar(source, name, terminal),
  );
  const picture = pictureBeside(car, 'picture');
  const outputs = [
    { path: car, bytes: built.bytes },
    { path: picture, bytes: encodePng(built.picture()) },
  ];
  await saveFiles(outputs, terminal, { source: file });
  return {
    json: { car, picture, ...built.summary },
    text: `${summaryText(built.summary)}\nWrote ${car} and ${picture}.`,
  };
}

export const define: DefineCommand = (command) => {
  command
    .description('build a complete car from a model or a project')
    .argument('<input>', 'a 3D model; or a project or its folder')
    .option(
      '-o, --output <file>',
      'the .car to write, with a name of up to 10 characters; its picture goes beside it',
    );
  const typedOptions = addProjectFlags(command, carOptions);
  command.result(async (input: string, { output }: { output?: string }) =>
    build(await projectOrModel(input), typedOptions(), output),
  );
};
