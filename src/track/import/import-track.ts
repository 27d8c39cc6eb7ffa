// From a model to a track in four stages, each with its folder: label, find the lap, repair, emit.
import { catching, within } from '../../base/error.ts';
import { type Input, stemOf } from '../../base/files.ts';
import { unlessRefused } from '../../base/refusal.ts';
import { HeldRemarks, type Reporter, silent } from '../../base/reporter.ts';
import { type Vec3, subtract } from '../../geometry/vector.ts';
import type { Scene } from '../../media/scene.ts';
import { areaOf, isHardSurface, isTooSteep } from '../faces.ts';
import { labelOfName } from '../names.ts';
import type { PartFace } from '../scenery/pieces.ts';
import type { TrackScene } from '../track-scene.ts';
import { emitTrack } from './emit/emit-track.ts';
import { type Item, isRoadItem, withDefaultColour } from './items.ts';
import { isGreen } from './label/appearance.ts';
import { isNameOfTrack, labelledItems } from './label/label-items.ts';
import { separateLand } from './label/land.ts';
import { missesRoad, roadsAmong, withRoadFound } from './label/find-road.ts';
import { atTrueSize, placedInWorld } from './label/placement.ts';
import { withSurroundingsSorted } from './label/surroundings.ts';
import { separateRunOff, withRoadJoined } from './label/run-off.ts';
import { findLap } from './lap/find-lap.ts';
import type { SceneOptions } from './options.ts';
import { readTrackSource } from './read-source.ts';
import { type MeasuredTrack, measureTrack, repairTrack } from './repair/repair-track.ts';
import { withFarTerrainCoarser, withoutFineDetail } from './simplify/terrain.ts';
import { CollisionModel } from './collision-model.ts';

interface ImportedTrack {
  scene: TrackScene;
  /** What was added to the model's coordinates, after scaling. */
  shift: Vec3;
}

function itemsToBuild(scene: Scene, options: SceneOptions, reporter: Reporter): readonly Item[] {
  const items = labelledItems(scene, options.names, reporter).filter(({ label }) => label.role !== 'ignore');
  return atTrueSize(items, options);
}

type MeasuredScene = MeasuredTrack & { shift: Vec3; isUnnamed: boolean };

async function measuredScene(
  scene: Scene,
  options: SceneOptions,
  reporter: Reporter,
): Promise<MeasuredScene> {
  const found = withRoadFound(itemsToBuild(scene, options, reporter), options, reporter);
  const { items, shift } = placedInWorld(found.items, options, reporter);
  const whole = found.isUnnamed ? withSurroundingsSorted(items, reporter) : items;
  const sorted = separateLand(await withoutFineDetail(whole, reporter), options, reporter).map(
    withDefaultColour,
  );
  const raced = separateRunOff(withRoadJoined(sorted, reporter), reporter);
  const model = new CollisionModel(await withFarTerrainCoarser(raced, reporter));

  reporter.step('Finding the lap');
  const lap = findLap(model, options, reporter);

  reporter.step('Repairing the ground');
  return { ...(await measureTrack(model, lap, reporter)), shift, isUnnamed: found.isUnnamed };
}

async function finishedTrack(
  measured: MeasuredScene,
  options: SceneOptions,
  reporter: Reporter,
): Promise<ImportedTrack> {
  const track = repairTrack(measured, { ...options, isUnnamed: measured.isUnnamed }, reporter);
  reporter.step('Preparing the scenery');
  return { scene: await emitTrack(track, reporter), shift: measured.shift };
}

/** A model whose names say what things are, as a track (docs/guides/track-from-blender.md). */
export async function sceneToTrack(
  scene: Scene,
  options: SceneOptions = {},
  reporter: Reporter = silent,
): Promise<ImportedTrack> {
  return finishedTrack(await measuredScene(scene, options, reporter), options, reporter);
}

/** A scene, measured already if judging its name took that. */
interface Source {
  scene: Scene;
  measured?: MeasuredScene;
  /** What the measuring had to say. */
  remarks?: HeldRemarks;
}

/** The scene without its one name, if it has a road to be found so, and the name would lose that, pave the grass or make cliffs of the trees. */
async function soundlyNamed(scene: Scene, nameless: Scene, options: SceneOptions): Promise<Source> {
  const items = itemsToBuild(nameless, options, silent);
  const { loops = [], unnamed = [], isSure } = roadsAmong(items) ?? {};
  if (loops.length === 0) return { scene };
  const label = labelOfName(scene.objects[0].name);
  const isTheRoad = label?.role === 'ground' && isHardSurface(label) && !items.some(isRoadItem);
  const shareOfRoad = (is: (face: PartFace) => boolean) =>
    areaOf(unnamed.filter(is)) / areaOf(loops[0].faces);
  if (isTheRoad && (shareOfRoad(isGreen) > 1 / 4 || (isSure && shareOfRoad(isTooSteep) > 1)))
    return { scene: nameless };
  const remarks = new HeldRemarks();
  const measured = await unlessRefused(() => measuredScene(scene, options, remarks));
  const lap = measured?.lap.map(({ position }) => subtract(position, measured.shift));
  return !lap || loops.every((road) => missesRoad(lap, road))
    ? { scene: nameless }
    : { scene, measured, remarks };
}

/** An OBJ without names takes that of its file, but a whole scene is not road for being `old-road.obj`. */
async function readNamedSource(input: Input, options: SceneOptions, reporter: Reporter): Promise<Source> {
  const scene = await readTrackSource(input, reporter);
  const [{ objects }, { names = {} }, stem] = [scene, options, stemOf(input.name)];
  if (objects.length !== 1 || objects[0].name !== stem || stem in names) return { scene };
  const nameless = { objects: [{ ...objects[0], name: 'model' }] };
  if (labelOfName(stem) && '*' in names) return { scene: nameless };
  const mayMislead = (labelOfName(stem) ?? isNameOfTrack(stem)) && objects[0].parts.length > 1;
  return mayMislead ? soundlyNamed(scene, nameless, options) : { scene };
}

/** What a build with no options takes each part of a model for, as far as it can tell without asking. */
export async function itemsOfModel(input: Input, reporter: Reporter): Promise<readonly Item[]> {
  const { scene } = await readNamedSource(input, {}, reporter);
  const labelled = labelledItems(scene, undefined, reporter);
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
    const { scene, measured, remarks } = await readNamedSource(input, options, reporter);
    remarks?.tell(reporter);
    return finishedTrack(measured ?? (await measuredScene(scene, options, reporter)), options, reporter);
  });
}
