import { within } from '../../base/error.ts';
import type { Input } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { modelKindOf, readModel } from '../../media/model-file.ts';
import { partsOf } from '../../media/parts.ts';
import type { Scene } from '../../media/scene.ts';
import { readDof } from '../legacy/read-dof.ts';
import { readFooland } from '../legacy/read-fooland.ts';
import { sourceKindOf } from './recognise.ts';

async function readTrackModel(input: Input, reporter: Reporter): Promise<Scene> {
  const scene = await readModel(input, reporter);
  // An OBJ cannot say so, but its author saw both sides of every face.
  if (modelKindOf(input) === 'OBJ') for (const { material } of partsOf(scene)) material.doubleSided = true;
  return scene;
}

const READERS = { model: readTrackModel, dof: readDof, fooland: readFooland };

/** Any source of a whole track, as a scene that is named by the convention. */
export function readTrackSource(input: Input, reporter: Reporter = silent): Promise<Scene> {
  return within({ file: input.name }, () => READERS[sourceKindOf(input) ?? 'model'](input, reporter));
}
