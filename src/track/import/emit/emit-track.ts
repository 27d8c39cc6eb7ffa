import { PaddockError } from '../../../base/error.ts';
import type { Reporter } from '../../../base/reporter.ts';
import { formatSome } from '../../../base/words.ts';
import { Surface } from '../../../engine/surfaces.ts';
import type { Vec2 } from '../../../geometry/vector.ts';
import type { Image } from '../../../media/image.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { footOf } from '../../../mesh/mesh.ts';
import { APRON, type Face } from '../../faces.ts';
import type { Role } from '../../names.ts';
import { withinObjectBudget } from '../../props/budget.ts';
import { TextureTable } from '../../scenery/texture-table.ts';
import { skyStrip } from '../../themes/sky.ts';
import type { GroundMesh, TrackScene } from '../../track-scene.ts';
import { type Item, itemsWith, namesOf, partsOfItems, withParts } from '../items.ts';
import { drawnLoop } from '../lap/drawn-line.ts';
import type { RepairedTrack } from '../repair/repair-track.ts';
import { billboardsOf, camerasOf, obstacleOf, signOf, withUnfitPropsFixed } from './props.ts';
import { staticScenery } from './static-scenery.ts';
import { withinTextureBudget } from './texture-atlas.ts';

const FIXED_ROLES: readonly Role[] = ['ground', 'auto', 'wall', 'solid', 'scenery'];
/** A start mesh that is smaller than this, and not flat on the road, is only a marker. */
const SMALLEST_GANTRY_METRES = 5;

function isFixed(item: Item): boolean {
  if (item.label.role !== 'start') return FIXED_ROLES.includes(item.label.role);
  const [across, height, along] = footOf(item.parts).size;
  return !item.label.isExplicit && (height < 0.2 || Math.max(across, along) > SMALLEST_GANTRY_METRES);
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

function groundMeshOf(faces: readonly Face[]): GroundMesh {
  return {
    corners: Float32Array.from(faces.flatMap(({ corners }) => corners.flat())),
    surfaces: Int16Array.from(faces, ({ surface }) => (surface === APRON ? Surface.road : surface)),
  };
}

export async function emitTrack(track: RepairedTrack, reporter: Reporter): Promise<TrackScene> {
  const { items, ground, solids, centreline } = track;
  const unnamed = items.filter(({ isUnnamed, parts }) => isUnnamed && parts.length > 0);
  if (unnamed.length > 0) {
    const names = [...namesOf(unnamed)].map((name) => `"${name}"`);
    reporter.note(`Drawn but not solid, as no name says otherwise: ${formatSome(names)}.`, {
      code: 'scene/not-solid',
    });
  }

  const drawn = withUnfitPropsFixed(drawnItems(items), ground, reporter);
  const fixed = await staticScenery(drawn.filter(isFixed), track, reporter);
  const props = itemsWith(drawn, 'billboard', 'sign', 'obstacle');
  const fitted = withinTextureBudget(fixed.concat(partsOfItems(props)), reporter);
  const moving = props.map((item) => withParts(item, fitted));
  const table = new TextureTable();
  const scene: TrackScene = {
    title: 'Track',
    ground: groundMeshOf(ground.items),
    solids,
    centreline,
    visuals: fixed.map((part) => table.visualOf(fitted(part))),
    billboards: itemsWith(moving, 'billboard').flatMap((item) => billboardsOf(item, table)),
    signs: itemsWith(moving, 'sign').map((item) => signOf(item, table)),
    obstacles: [],
    cameras: itemsWith(items, 'camera').flatMap(camerasOf),
    textures: table.textures,
    sky: skyOf(items, reporter),
    ai: { line: racingLineOf(items) },
  };
  for (const item of itemsWith(moving, 'obstacle')) scene.obstacles.push(await obstacleOf(item, table));
  table.report(reporter);
  return withinObjectBudget(scene, reporter);
}
