// What a car is built from: a model, options, and the way to the other files that they name.
import { namedFile } from '../base/beside.ts';
import { within } from '../base/error.ts';
import { type Input, type ReadBeside, extensionOf } from '../base/files.ts';
import { isRecord } from '../base/is-record.ts';
import { type Engine, defaultEngine, engines } from '../engine/builds.ts';
import { modelKindOf } from '../media/model-file.ts';
import { type CarOptions, readCarProject } from './project.ts';
import { torcsOptions } from './torcs/options.ts';

export const CAR_PROJECT_FILE = 'car.jsonc';

export interface CarSource {
  model: Input;
  options: CarOptions;
  /** Finds the files that the options name. */
  beside: ReadBeside;
}

/** The build of the game whose limits the car is to keep to. */
export const engineFor = ({ engine }: CarOptions): Engine => (engine ? engines[engine] : defaultEngine);

/** `changes` laid over `options`, section by section. What is undefined changes nothing. */
function withOptions<Options extends object>(options: Options, changes: Options): Options {
  const result = { ...options } as Record<string, unknown>;
  for (const [key, change] of Object.entries(changes) as [string, unknown][]) {
    // `true` asks for a part, and one that the options describe is such a part already.
    if (change === undefined || (change === true && typeof result[key] === 'object')) continue;
    result[key] = isRecord(change) ? withOptions(Object(result[key]) as object, change) : change;
  }
  return result as Options;
}

/** Options win over what the model's own files say. */
async function sourceOf(model: Input, options: CarOptions, beside: ReadBeside): Promise<CarSource> {
  return { model, options: withOptions(await torcsOptions(model, options), options), beside };
}

/** A bare model or a project file. `changes`, such as a command's options, win over the project's. */
export async function readCarSource(input: Input, changes: CarOptions = {}): Promise<CarSource> {
  const isProject = /^\.json/.test(extensionOf(input.name)) && !modelKindOf(input);
  if (!isProject) return sourceOf(input, changes, input.beside);
  return within({ file: input.name }, async () => {
    const project = readCarProject(input.bytes);
    const model = await namedFile(input.beside, project.model, 'model');
    return sourceOf(model, withOptions<CarOptions>(project, changes), input.beside);
  });
}
