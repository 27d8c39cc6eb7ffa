// What a car is built from: a model, options, and the way to the other files that they name.
import { PaddockError, within } from '../base/error.ts';
import { type Input, type ReadBeside, baseName, extensionOf } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { MODEL_EXTENSIONS, modelKindOf, readModel } from '../media/model-file.ts';
import { reportAssumptions } from './fit/describe.ts';
import { type CarFit, fitCar, modelSurface, splitNamed } from './fit/fit.ts';
import type { CarOptions } from './project.ts';
import { type Surface, faceCount } from './surface/surface.ts';

export const CAR_PROJECT_FILE = 'car.jsonc';

export interface CarSource {
  model: Input;
  options: CarOptions;
  /** Finds the files that the options name. */
  beside: ReadBeside;
}

/** A file that the options name, with the way to those that lie beside it in turn. */
export async function namedFile(beside: ReadBeside, path: string): Promise<Input> {
  const bytes = await beside(path);
  if (!bytes) {
    throw new PaddockError(`The file ${path} was not found.`, {
      remedy: 'Paths start from the project file.',
    });
  }
  const name = baseName(path);
  const folder = path.slice(0, path.length - name.length);
  return { name, bytes, beside: async (other) => (await beside(folder + other)) ?? beside(other) };
}

/** `changes` laid over `options`, section by section. What is undefined changes nothing. */
export function withOptions<Options extends object>(options: Options, changes: Options): Options {
  const result = { ...options } as Record<string, unknown>;
  for (const [key, change] of Object.entries(changes) as [string, unknown][]) {
    const isSection = typeof change === 'object' && change !== null && !Array.isArray(change);
    if (change !== undefined)
      result[key] = isSection ? withOptions(Object(result[key]) as object, change) : change;
  }
  return result as Options;
}

/** A bare model or a project file. `changes`, such as a command's options, win over the project's. */
export async function readCarSource(input: Input, changes: CarOptions = {}): Promise<CarSource> {
  const isProject = /^\.json/.test(extensionOf(input.name)) && !modelKindOf(input);
  if (!isProject) return { model: input, options: changes, beside: input.beside };
  const { readCarProject } = await import('./project.ts');
  return within({ file: input.name }, async () => {
    const project = readCarProject(input.bytes);
    const model = await within({ field: 'model' }, () => namedFile(input.beside, project.model));
    return { model, options: withOptions<CarOptions>(project, changes), beside: input.beside };
  });
}

function expectPictures(surface: Surface): Surface {
  for (const origin of new Set(surface.originOf)) {
    const { texture } = surface.origins[origin].material;
    if (!texture || texture.image) continue;
    throw new PaddockError(`The texture ${texture.name} is missing or cannot be read.`, {
      remedy: 'Put it beside the model as a PNG, JPEG, TGA or BMP, or export a GLB with the textures inside.',
    });
  }
  return surface;
}

export function readSurface(
  file: Input,
  reporter: Reporter,
  leaveOut: readonly string[] = [],
): Promise<Surface> {
  return within({ file: file.name }, async () => {
    const whole = modelSurface(await readModel(file, reporter));
    return expectPictures(leaveOut.length > 0 ? splitNamed(whole, leaveOut)[1] : whole);
  });
}

export interface FittedModel extends CarFit {
  /** An optional part in body coordinates, by the name of an object in the model or of a file modelled with it. */
  part(name: string): Promise<Surface>;
}

const isModelFile = (name: string) => MODEL_EXTENSIONS.includes(extensionOf(name));

/** Reads the model and finds its nose and wheels. It is quick, so a page can show the result before building. */
export async function fitModel(
  { model, options, beside }: CarSource,
  reporter: Reporter,
): Promise<FittedModel> {
  const whole = await readSurface(model, reporter, options.body?.leaveOut);
  const fit = within({ file: model.name }, () => {
    // The wing is drawn only at times, so it must not be in the body as well.
    const body = options.wing && !isModelFile(options.wing) ? splitNamed(whole, [options.wing])[1] : whole;
    if (faceCount(body) === 0) throw new PaddockError('No triangles are left for the body.');
    return fitCar(body, options.body, options.wheels);
  });
  reportAssumptions(fit.assumptions, reporter);
  const part = async (name: string) =>
    fit.place(
      isModelFile(name)
        ? await readSurface(await namedFile(beside, name), reporter)
        : splitNamed(whole, [name])[0],
    );
  return { ...fit, part };
}
