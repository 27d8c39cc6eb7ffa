// From a model to a track in four stages, each with its folder: label, find the lap, repair, emit.
import { catching, within } from '../../base/error.ts';
import { type Input, stemOf } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { Scene } from '../../media/scene.ts';
import { labelOfName } from '../names.ts';
import type { TrackScene } from '../track-scene.ts';
import { emitTrack } from './emit/emit-track.ts';
import { type Item, withDefaultColour } from './items.ts';
import { isNameOfTrack, labelledItems } from './label/label-items.ts';
import { separateLand } from './label/land.ts';
import { withRoadFound } from './label/find-road.ts';
import { atTrueSize, placedInWorld } from './label/placement.ts';
import { withSurroundingsSorted } from './label/surroundings.ts';
import { assertDirectionKnown } from './lap/start.ts';
import { separateRunOff } from './label/run-off.ts';
import { findLap } from './lap/find-lap.ts';
import type { SceneOptions } from './options.ts';
import { readTrackSource } from './read-source.ts';
import { repairTrack } from './repair/repair-track.ts';
import { withFarTerrainCoarser, withoutFineDetail } from './simplify/terrain.ts';
import { CollisionModel } from './collision-model.ts';

interface ImportedTrack {
  scene: TrackScene;
  /** What was added to the model's coordinates, after scaling. */
  shift: Vec3;
}

/** A model whose names say what things are, as a track (docs/guides/track-from-blender.md). */
export async function sceneToTrack(
  scene: Scene,
  options: SceneOptions = {},
  reporter: Reporter = silent,
): Promise<ImportedTrack> {
  const labelled = labelledItems(scene, options.names, reporter).filter(
    ({ label }) => label.role !== 'ignore',
  );
  const found = withRoadFound(atTrueSize(labelled, options), options, reporter);
  const { items, shift } = placedInWorld(found.items, options, reporter);
  const whole = found.isUnnamed ? withSurroundingsSorted(items, reporter) : items;
  const sorted = separateLand(await withoutFineDetail(whole, reporter), reporter).map(withDefaultColour);
  const model = new CollisionModel(await withFarTerrainCoarser(separateRunOff(sorted, reporter), reporter));

  reporter.step('Finding the lap');
  const lap = findLap(model, options, reporter);
  if (found.isUnnamed) assertDirectionKnown(model.items, lap.loop, options);

  reporter.step('Repairing the ground');
  const track = await repairTrack(model, lap, options, reporter);

  reporter.step('Preparing the scenery');
  return { scene: await emitTrack(track, reporter), shift };
}

/** An OBJ without names takes that of its file, but a whole scene is not road for being `old-road.obj`. */
async function readNamedSource(
  input: Input,
  { names = {} }: SceneOptions,
  reporter: Reporter,
): Promise<Scene> {
  const { objects } = await readTrackSource(input, reporter);
  const stem = stemOf(input.name);
  if (objects.length !== 1 || objects[0].name !== stem || stem in names) return { objects };
  const isWholeScene = objects[0].parts.filter(({ material }) => !labelOfName(material.name)).length > 1;
  const misleads = labelOfName(stem) ? isWholeScene || '*' in names : isWholeScene && isNameOfTrack(stem);
  return { objects: misleads ? [{ ...objects[0], name: 'model' }] : objects };
}

/** What a build with no options takes each part of a model for, as far as it can tell without asking. */
export async function itemsOfModel(input: Input, reporter: Reporter): Promise<readonly Item[]> {
  const labelled = labelledItems(await readNamedSource(input, {}, reporter), undefined, reporter);
  const found = catching(
    () => withRoadFound(labelled, {}, silent),
    () => ({ items: labelled, isUnnamed: false }),
  );
  const items = found.isUnnamed ? withSurroundingsSorted(found.items, silent) : found.items;
  const own = new Set(labelled.map(({ object }) => object));
  return items.filter(({ object }) => own.has(object));
}

/** A model, a DOF, or either of the old tools' two source files, as a track. */
export function importTrackScene(
  input: Input,
  options: SceneOptions = {},
  reporter: Reporter = silent,
): Promise<ImportedTrack> {
  return within({ file: input.name }, async () => {
    reporter.step('Reading the model');
    return sceneToTrack(await readNamedSource(input, options, reporter), options, reporter);
  });
}
