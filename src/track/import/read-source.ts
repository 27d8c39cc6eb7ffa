import { readAnyModel } from '../../assets/any-model.ts';
import { within } from '../../base/error.ts';
import { type Input, baseName } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { cutOutTransparency } from '../../media/image.ts';
import { modelKindOf } from '../../media/model-file.ts';
import { partsOf } from '../../media/parts.ts';
import type { Scene } from '../../media/scene.ts';
import { readDof } from '../legacy/read-dof.ts';
import { readFooland } from '../legacy/read-fooland.ts';
import { TORCS_DATA, isTorcsTrack, labelTorcsTrack } from '../torcs/label.ts';
import { sourceKindOf } from './recognise.ts';

async function readTrackModel(input: Input, reporter: Reporter): Promise<Scene> {
  const beside = async (path: string) =>
    (await input.beside(path)) ?? input.beside(`${TORCS_DATA}/textures/${baseName(path)}`);
  const model = await readAnyModel(modelKindOf(input) === 'AC3D' ? { ...input, beside } : input, reporter);
  const scene = isTorcsTrack(model) ? await labelTorcsTrack(model, input, reporter) : model;
  // Only glTF, AC3D and POD say which sides show, and whether a picture's holes are holes.
  if (['glTF', 'AC3D'].includes(modelKindOf(input) ?? 'glTF')) return scene;
  for (const material of new Set(partsOf(scene).map((part) => part.material))) {
    material.doubleSided = true;
    const image = material.texture?.image;
    if (image && material.transparency === 'opaque') material.transparency = cutOutTransparency(image);
  }
  return scene;
}

const READERS = { model: readTrackModel, dof: readDof, fooland: readFooland };

/** Any source of a whole track, as a scene that is named by the convention. */
export function readTrackSource(input: Input, reporter: Reporter = silent): Promise<Scene> {
  return within({ file: input.name }, () => READERS[sourceKindOf(input) ?? 'model'](input, reporter));
}
