// What the builders take for a model: an ordinary one, or a circuit or car of POD's.
import { type Input, type NamedFile, extensionOf } from '../base/files.ts';
import type { Reporter } from '../base/reporter.ts';
import { carFormat } from '../formats/pod/car.ts';
import { circuitFormat } from '../formats/pod/circuit.ts';
import { MODEL_EXTENSIONS, isBlendFile, modelKindOf, readModel } from '../media/model-file.ts';
import type { Scene } from '../media/scene.ts';
import { carToScene, circuitToTrackScene } from './pod/models.ts';

const isPod = (format: typeof carFormat | typeof circuitFormat, { name, bytes }: NamedFile) =>
  format.detect(bytes, name);

export const isPodModel = (file: NamedFile): boolean => isPod(circuitFormat, file) || isPod(carFormat, file);

/** A `.blend` counts, so that reading it says how to export it. */
export const isModel = (file: NamedFile): boolean =>
  modelKindOf(file) !== undefined || isBlendFile(file) || isPodModel(file);

const EXTENSIONS = [...MODEL_EXTENSIONS, '.blend', ...circuitFormat.extensions, ...carFormat.extensions];

/** The same by name alone, for an option that names either a file or an object of another model. */
export const isModelFile = (name: string): boolean => EXTENSIONS.includes(extensionOf(name));

export async function readAnyModel(input: Input, reporter: Reporter): Promise<Scene> {
  if (!modelKindOf(input)) {
    if (isPod(circuitFormat, input))
      return circuitToTrackScene(circuitFormat.read(input.bytes, { fileName: input.name }));
    if (isPod(carFormat, input)) return carToScene(carFormat.read(input.bytes, { fileName: input.name }));
  }
  return readModel(input, reporter);
}
