// The objects of a scene that turn, fall, roll or watch.
import { bytesOf, hashOf } from '../../base/bytes.ts';
import type { Reporter } from '../../base/reporter.ts';
import { encodeText } from '../../base/text.ts';
import { gameLimits } from '../../engine/limits.ts';
import { clamp, degrees } from '../../geometry/scalar.ts';
import { trianglesOf } from '../../geometry/triangle-soup.ts';
import {
  UP,
  type Vec3,
  add,
  centreOfBounds,
  cross,
  distance,
  faceNormal,
  inPlan,
  length,
  moved,
  normalised,
} from '../../geometry/vector.ts';
import { vertexCountOf } from '../../mesh/mesh.ts';
import type { MeshPart } from '../../media/scene.ts';
import { inverse, transformed } from '../../mesh/transform.ts';
import { simplifyParts } from '../../mesh/simplify.ts';
import type { Billboard, Camera, Obstacle, Sign } from '../track-scene.ts';
import { withVisibleSides } from './drawing/sides.ts';
import type { TextureBook } from './drawing/textures.ts';
import type { FaceIndex } from './faces.ts';
import { type Item, boundsOfParts, footOf, middleOf } from './items.ts';
import { clustersOf } from './pieces.ts';
import { Tally } from './tally.ts';

const NORTH: Vec3 = [0, 0, 1];
const LARGEST_SIGN_METRES = 8;
const HIGHEST_SIGN_FOOT_METRES = 1.5;
const USUAL_KILOGRAMS = 20;
/** Where Blender's start-up file has its camera, which is nobody's choice for a race. */
const BLENDER_CAMERA: Vec3 = [7.359, 4.958, -6.926];

function seenFrom(parts: readonly MeshPart[], position: Vec3, forward: Vec3): MeshPart[] {
  const back = inverse({ position, axes: [cross(UP, forward), UP, forward] });
  return parts.map((part) => transformed(part, back));
}

const withBacks = (parts: readonly MeshPart[]) =>
  withVisibleSides(parts, { showsBack: ({ material }) => material.doubleSided });

/** Why an item cannot be the sign or billboard that its name asks for. */
function whyFixed(item: Item, ground: FaceIndex): string | undefined {
  const { role } = item.label;
  if (role !== 'sign' && role !== 'billboard') return undefined;
  const meshes = role === 'sign' ? [withBacks(item.parts)] : clustersOf(item.parts);
  if (meshes.some((parts) => vertexCountOf(parts) > gameLimits.meshVertices)) return 'too many vertices';
  if (role === 'billboard') return undefined;
  const { foot, size } = footOf(item.parts);
  if (Math.max(...size) > LARGEST_SIGN_METRES) return 'too large';
  const height = ground.topAt(foot)?.height ?? -Infinity;
  return foot[1] > height + HIGHEST_SIGN_FOOT_METRES ? 'not standing on the ground' : undefined;
}

/** The items, with signs and billboards that the game could not move made scenery. */
export function withUnfitPropsFixed(items: readonly Item[], ground: FaceIndex, reporter: Reporter): Item[] {
  const fixed = new Tally();
  const result = items.map((item): Item => {
    const reason = whyFixed(item, ground);
    if (!reason) return item;
    fixed.add(item.object.name, middleOf(item), `(${reason})`);
    return { ...item, label: { ...item.label, role: 'scenery' } };
  });
  fixed.note(reporter, 'scene/props-fixed', 'Drawn as fixed scenery, not to be knocked down or turned');
  return result;
}

export function billboardsOf({ parts, label }: Item, book: TextureBook): Billboard[] {
  return clustersOf(parts).map((cluster) => {
    const isUpright = !label.words.includes('free');
    const { foot, size } = footOf(cluster);
    const position: Vec3 = isUpright ? foot : add(foot, [0, size[1] / 2, 0]);
    const normals = cluster.flatMap(trianglesOf).map((corners) => faceNormal(...corners));
    const facing = inPlan(normals.reduce(add, [0, 0, 0]));
    const local = seenFrom(cluster, position, length(facing) > 0.001 ? normalised(facing) : NORTH);
    return { position, isUpright, visuals: local.map((part) => book.visualOf(part)) };
  });
}

export function signOf({ parts }: Item, book: TextureBook): Sign {
  const { foot, size } = footOf(parts);
  const visuals = withBacks(seenFrom(parts, foot, NORTH)).map((part) => book.visualOf(part));
  return { foot, height: size[1], radius: clamp(Math.max(size[0], size[2]) / 2, 0.1, 0.5), visuals };
}

/** A mesh about its own middle, as an obstacle's model. Equal meshes get the same name, and so share it. */
export async function obstacleModelOf(
  parts: readonly MeshPart[],
  book: TextureBook,
): Promise<Pick<Obstacle, 'model' | 'visuals'>> {
  let sided = withBacks(parts);
  if (vertexCountOf(sided) > gameLimits.meshVertices)
    sided = withBacks(await simplifyParts(parts, gameLimits.meshVertices / 2));
  const visuals = sided.map((part) => book.visualOf(part, { hasVertexColours: false }));
  // Rounded to about a centimetre, by a step that the round sizes of a model do not fall halfway between.
  const look = visuals.map(({ texture, positions }) => [
    texture,
    hashOf(bytesOf(Int32Array.from(positions, (metres) => Math.round(97 * metres)))),
  ]);
  return { model: `ob${hashOf(encodeText(look.join())).slice(0, 8)}.mod`, visuals };
}

export async function obstacleOf({ object, label, parts }: Item, book: TextureBook): Promise<Obstacle> {
  const facing = inPlan(object.axes[2]);
  const forward = length(facing) > 0.1 ? normalised(facing) : NORTH;
  const [right, up, ahead] = centreOfBounds(boundsOfParts(seenFrom(parts, [0, 0, 0], forward)));
  const middle = moved(moved([0, up, 0], cross(UP, forward), right), forward, ahead);
  const stated = Number(
    object.extras?.mass ?? /(\d+(?:[.,]\d+)?)[ _]?kg/i.exec(object.name)?.[1].replace(',', '.'),
  );
  return {
    ...(await obstacleModelOf(seenFrom(parts, middle, forward), book)),
    shape: label.words.includes('ball') ? 'ball' : label.words.includes('prism') ? 'prism' : 'cube',
    position: [middle[0], middle[2]],
    yawDegrees: Math.round(100 * degrees(Math.atan2(forward[0], forward[2]))) / 100,
    massKilograms: stated > 0 ? stated : USUAL_KILOGRAMS,
  };
}

/** A real camera keeps its aim unless it is named to follow; an empty follows unless it is named fixed. */
export function camerasOf(item: Item): Camera[] {
  const { object, label } = item;
  if (object.name === 'Camera' && distance(object.position, BLENDER_CAMERA) < 0.01) return [];
  const isFixed = object.isCamera ? !label.words.includes('follow') : label.words.includes('fixed');
  return [{ position: middleOf(item), ...(isFixed && { direction: object.axes[2] }) }];
}
