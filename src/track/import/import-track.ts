import { PaddockError, within } from '../../base/error.ts';
import { type Input, stemOf } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { someOf } from '../../base/words.ts';
import type { Vec2, Vec3 } from '../../geometry/vector.ts';
import type { Image } from '../../media/image.ts';
import type { MeshPart, Scene } from '../../media/scene.ts';
import { withinObjectBudget } from '../props/budget.ts';
import { skyStrip } from '../themes/sky.ts';
import type { TrackScene } from '../track-scene.ts';
import { courseOf } from './course.ts';
import { fixedDrawing } from './drawing/fixed-drawing.ts';
import { withinTextureBudget } from './drawing/sheets.ts';
import { TextureBook } from './drawing/textures.ts';
import { groundMeshOf } from './ground/repair-ground.ts';
import { type Item, footOf, itemsWith, namesOf, painted, partsOfItems, withParts } from './items.ts';
import { labelledItems } from './labelling.ts';
import { withLandApart } from './land.ts';
import { drawnLoop } from './lap/drawn-line.ts';
import type { SceneOptions } from './options.ts';
import { placedInWorld } from './placement.ts';
import { readTrackSource } from './read-source.ts';
import type { Role } from './roles.ts';
import { billboardsOf, camerasOf, obstacleOf, signOf, withUnfitPropsFixed } from './scene-props.ts';
import { withFarTerrainCoarser } from './simplify/far-terrain.ts';
import { withoutFineDetail } from './simplify/fine-detail.ts';

interface ImportedTrack {
  scene: TrackScene;
  /** What was added to the model's coordinates, after scaling. */
  shift: Vec3;
}

const FIXED_ROLES: readonly Role[] = ['ground', 'auto', 'wall', 'solid', 'scenery'];
const MOVING_ROLES: readonly Role[] = ['billboard', 'sign', 'obstacle'];
/** A start mesh that is smaller than this, and not flat on the road, is only a marker. */
const SMALLEST_GANTRY_METRES = 5;

function isFixed(item: Item): boolean {
  if (item.label.role !== 'start') return FIXED_ROLES.includes(item.label.role);
  const [across, height, along] = footOf(item.parts).size;
  return !item.label.isFirm && (height < 0.2 || Math.max(across, along) > SMALLEST_GANTRY_METRES);
}

const isSeen = ({ material, indices }: MeshPart) =>
  indices.length > 0 &&
  (material.transparency === 'opaque' || material.colour[3] > 0) &&
  !/\binvisible\b/i.test(material.name);

function drawnItems(items: readonly Item[]): Item[] {
  return items
    .filter(({ label }) => !label.isHidden)
    .map((item) => ({ ...item, parts: item.parts.filter(isSeen) }))
    .filter(({ parts }) => parts.length > 0);
}

function skyOf(items: readonly Item[], reporter: Reporter): Image {
  const skies = itemsWith(items, 'sky').filter(({ parts }) => parts.length > 0);
  const pictures = partsOfItems(skies).flatMap(({ material }) => material.texture?.image ?? []);
  // A dome's own picture covers the whole sphere, and would show four times over.
  const strip = pictures.find(({ width, height }) => width >= 3 * height);
  if (skies.length > 0 && !strip) {
    reporter.note(
      `"${skies[0].object.name}" has no picture about four times as wide as high, so the usual sky is used.`,
      { code: 'scene/default-sky' },
    );
  }
  return strip ?? skyStrip();
}

function racingLineOf(items: readonly Item[]): Vec2[] | undefined {
  const lines = itemsWith(items, 'racingline');
  if (lines.length === 0) return undefined;
  const loop = drawnLoop(lines);
  if (loop) return loop.points.map(([x, , z]) => [x, z]);
  throw new PaddockError(`"${lines[0].object.name}" holds no closed line.`, {
    code: 'scene/line-not-closed',
    remedy: 'Close it, and tick "Loose Edges" when exporting from Blender; or delete it.',
  });
}

/** The items with land told from road, painted, and no denser than the repairs can bear. */
async function prepared(items: readonly Item[], reporter: Reporter): Promise<readonly Item[]> {
  const lighter = await withoutFineDetail(items, reporter);
  return withFarTerrainCoarser(withLandApart(lighter, reporter).map(painted), reporter);
}

/** A model whose names say what things are, as a track (docs/guides/track-from-blender.md). */
export async function sceneToTrack(
  model: Scene,
  options: SceneOptions & { title?: string } = {},
  reporter: Reporter = silent,
): Promise<ImportedTrack> {
  const { items, shift } = placedInWorld(labelledItems(model, options.names, reporter), options, reporter);
  const course = await courseOf(await prepared(items, reporter), options, reporter);
  const unnamed = items.filter(({ isUnnamed, parts }) => isUnnamed && parts.length > 0);
  if (unnamed.length > 0) {
    const names = [...namesOf(unnamed)].map((name) => `"${name}"`);
    reporter.note(`Drawn but not solid, as no name says otherwise: ${someOf(names)}.`, {
      code: 'scene/not-solid',
    });
  }

  reporter.step('Preparing the scenery');
  const drawn = withUnfitPropsFixed(drawnItems(course.items), course.ground, reporter);
  const fixed = await fixedDrawing(drawn.filter(isFixed), course.ground, reporter);
  const props = drawn.filter(({ label }) => MOVING_ROLES.includes(label.role));
  const fitted = withinTextureBudget(fixed.concat(partsOfItems(props)), reporter);
  const moving = props.map((item) => withParts(item, fitted));
  const book = new TextureBook();
  const scene: TrackScene = {
    title: options.title ?? 'Track',
    ground: groundMeshOf(course.ground.items),
    solids: course.solids,
    centreline: course.centreline,
    visuals: fixed.map((part) => book.visualOf(fitted(part))),
    billboards: itemsWith(moving, 'billboard').flatMap((item) => billboardsOf(item, book)),
    signs: itemsWith(moving, 'sign').map((item) => signOf(item, book)),
    obstacles: [],
    cameras: itemsWith(items, 'camera').flatMap(camerasOf),
    textures: book.textures,
    sky: skyOf(items, reporter),
    ai: { line: racingLineOf(items) },
  };
  for (const item of itemsWith(moving, 'obstacle')) scene.obstacles.push(await obstacleOf(item, book));
  book.report(reporter);
  return { scene: withinObjectBudget(scene, reporter), shift };
}

/** A GLB, glTF, OBJ or DOF model, or either of the old tools' two source files, as a track. */
export function importTrackScene(
  input: Input,
  options: SceneOptions = {},
  reporter: Reporter = silent,
): Promise<ImportedTrack> {
  return within({ file: input.name }, async () => {
    reporter.step('Reading the model');
    const model = await readTrackSource(input, reporter);
    return sceneToTrack(model, { ...options, title: stemOf(input.name) }, reporter);
  });
}
