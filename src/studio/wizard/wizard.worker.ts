import { namedFile } from '../../base/beside.ts';
import { PaddockError, within } from '../../base/error.ts';
import { type NamedFile, baseName, extensionOf, inputAmong, sameName } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { raceablePhysics } from '../../car/physics/raceable.ts';
import { buildCar } from '../../jobs/build-car.ts';
import { provingCircuit } from '../../jobs/race/proving-circuit.ts';
import type { Assumptions } from '../../car/fit/fit.ts';
import { fitModel, readCarMesh } from '../../car/model.ts';
import { dynoOf } from '../../car/dyno/dyno.ts';
import { completeSpecification } from '../../car/physics/specification.ts';
import type { Chassis } from '../../car/physics/chassis.ts';
import { type CarOptions, checkedCarOptions, readCarProject } from '../../car/project.ts';
import type { CarSource } from '../../car/source.ts';
import { torcsOptions } from '../../car/torcs/options.ts';
import { fittedScene } from '../../car/pictures.ts';
import { resolveSetup } from '../../engine/car-setup.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { isPack, openPack } from '../../packs/open.ts';
import { isModel } from '../../assets/any-model.ts';
import type { Display, Layer } from '../viewer/display/display.ts';
import { sceneDisplay, withShadow } from '../viewer/display/model.ts';
import { sketched } from '../viewer/display/sketch.ts';
import { serve } from '../work/serve.ts';

/** The files that the user has given, and which of them is the car. */
export interface ModelFiles {
  files: readonly NamedFile[];
  /** The names of those that are models, the largest first. */
  models: readonly string[];
  model: string;
}

interface Opened {
  given: ModelFiles;
  options?: CarOptions;
}

interface Fitting {
  display: Display;
  marks: Layer;
  assumptions: Assumptions;
}

const WHEEL_FILE = /(?<![a-z])(wheel|tyre|tire)s?(?!er|ie)/i;

const MARK_INK = [0.1, 0.75, 0.5] as const;

/** Opens any zips among the files. With no model but wheels among them, they are added to the earlier ones. */
async function gather(dropped: readonly NamedFile[], earlier: ModelFiles | undefined): Promise<ModelFiles> {
  const files = (
    await Promise.all(dropped.map(async (file) => (isPack(file.bytes) ? openPack(file) : [file])))
  ).flat();
  const isWheel = (name: string) => Number(WHEEL_FILE.test(baseName(name)));
  const models = files
    .filter(isModel)
    .sort((a, b) => isWheel(a.name) - isWheel(b.name) || b.bytes.length - a.bytes.length)
    .map(({ name }) => name);
  if (models.length > 0 && !(earlier && models.every(isWheel))) return { files, models, model: models[0] };
  if (!earlier) {
    throw new PaddockError(`There is no model in ${files.length === 1 ? files[0].name : 'those files'}.`, {
      code: 'model/missing',
      remedy: 'Export the car as glTF Binary (.glb).',
    });
  }
  const kept = earlier.files.filter(
    (old) => !files.some(({ name }) => sameName(baseName(name), baseName(old.name))),
  );
  return { ...earlier, files: [...files, ...kept] };
}

/** With the options and the model of a car project, if there is one among the files. */
async function open(dropped: readonly NamedFile[], earlier: ModelFiles | undefined): Promise<Opened> {
  const given = await gather(dropped, earlier);
  const file = dropped.find(({ name }) => extensionOf(name) === '.jsonc');
  if (!file) {
    // A texture that comes late must not undo what was typed.
    if (given.model === earlier?.model && !dropped.some(({ name }) => extensionOf(name) === '.xml'))
      return { given };
    const options = await torcsOptions((await sourceOf(given, {})).model);
    return { given, ...(options.physics && { options }) };
  }
  const { model, formatVersion, $schema, ...options } = within({ file: file.name }, () =>
    readCarProject(file.bytes),
  );
  return { given: { ...given, models: [model], model }, options };
}

async function example(): Promise<Opened> {
  const { model, options } = await (await import('../../car/example/example.ts')).exampleCarSource();
  return { given: await gather([{ name: model.name, bytes: model.bytes }], undefined), options };
}

async function sourceOf({ files, model }: ModelFiles, options: CarOptions): Promise<CarSource> {
  const { beside } = inputAmong(files[0], files);
  return { model: await namedFile(beside, model), options: checkedCarOptions(options), beside };
}

/** An arrow on the road, which points the way that the car will drive. */
function noseMark({ length }: Chassis): Layer {
  const ahead = (metres: number, right = 0): Vec3 => [right, 0, length / 2 + metres];
  return sketched('Nose', (sketch) => {
    for (const from of [ahead(0), ahead(0.45, -0.25), ahead(0.45, 0.25)])
      sketch.stroke(from, ahead(0.8), MARK_INK);
    sketch.label('Nose', ahead(1));
  });
}

function specify({ physics: figures = {} }: CarOptions, chassis: Chassis, reporter: Reporter) {
  const design = { figures, specification: completeSpecification(figures, reporter), chassis };
  const physics = raceablePhysics(design, provingCircuit(), false, reporter);
  const car = resolveSetup(physics);
  return { car, dyno: dynoOf(car) };
}

async function fit(given: ModelFiles, options: CarOptions, reporter: Reporter): Promise<Fitting> {
  const model = await fitModel(await sourceOf(given, options), reporter);
  const { assumptions } = model;
  const display = withShadow(sceneDisplay(fittedScene(model)));
  display.bounds.max[2] += 0.8;
  return { display, marks: noseMark(assumptions.chassis), assumptions };
}

/** The names of the model's objects, among which the user may point out the wheels. */
async function objectNames(given: ModelFiles): Promise<string[]> {
  const { origins } = await readCarMesh((await sourceOf(given, {})).model, silent);
  return [...new Set(origins.map(({ object }) => object.name))].filter(Boolean);
}

async function build(given: ModelFiles, options: CarOptions, name: string, reporter: Reporter) {
  const { bytes, summary } = await buildCar(await sourceOf(given, options), name, reporter);
  return { file: { name: `${name}.car`, bytes }, summary };
}

export default serve({ open, example, fit, objectNames, specify, build });
