// The objects of a scene that turn, fall, roll or watch.
import type { Reporter } from '../../../base/reporter.ts';
import { gameLimits } from '../../../engine/limits.ts';
import { clamp, degrees } from '../../../geometry/scalar.ts';
import { trianglesOf } from '../../../geometry/triangle-soup.ts';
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
  addScaled,
  normalised,
} from '../../../geometry/vector.ts';
import type { MeshPart } from '../../../media/scene.ts';
import { boundsOfMeshes, footOf, vertexCountOf } from '../../../mesh/mesh.ts';
import { inverse, transformed } from '../../../mesh/transform.ts';
import type { FaceIndex } from '../../faces.ts';
import { obstacleModelOf } from '../../props/obstacles.ts';
import { clustersOf } from '../../scenery/pieces.ts';
import { withBacks } from '../../scenery/sides.ts';
import type { TextureTable } from '../../scenery/texture-table.ts';
import type { Billboard, Camera, Obstacle, Sign } from '../../track-scene.ts';
import { ChangeReport } from '../change-report.ts';
import { type Item, middleOf } from '../items.ts';

const NORTH: Vec3 = [0, 0, 1];
const LARGEST_SIGN_METRES = 8;
const HIGHEST_SIGN_FOOT_METRES = 1.5;
const USUAL_KILOGRAMS = 20;
/** Where Blender's start-up file has its camera, which is nobody's choice for a race. */
const BLENDER_CAMERA: Vec3 = [7.359, 4.958, -6.926];

function inLocalFrame(parts: readonly MeshPart[], position: Vec3, forward: Vec3): MeshPart[] {
  const back = inverse({ position, axes: [cross(UP, forward), UP, forward] });
  return parts.map((part) => transformed(part, back));
}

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
  const fixed = new ChangeReport();
  const result = items.map((item): Item => {
    const reason = whyFixed(item, ground);
    if (!reason) return item;
    fixed.add(item.object.name, middleOf(item), `(${reason})`);
    return { ...item, label: { ...item.label, role: 'scenery' } };
  });
  fixed.note(reporter, 'scene/props-fixed', 'Drawn as fixed scenery, not to be knocked down or turned');
  return result;
}

export function billboardsOf({ parts, label }: Item, table: TextureTable): Billboard[] {
  return clustersOf(parts).map((cluster) => {
    const isUpright = !label.words.includes('free');
    const { foot, size } = footOf(cluster);
    const position: Vec3 = isUpright ? foot : add(foot, [0, size[1] / 2, 0]);
    const normals = cluster.flatMap(trianglesOf).map((corners) => faceNormal(...corners));
    const facing = inPlan(normals.reduce(add, [0, 0, 0]));
    const local = inLocalFrame(cluster, position, length(facing) > 0.001 ? normalised(facing) : NORTH);
    return { position, isUpright, visuals: local.map((part) => table.visualOf(part)) };
  });
}

export function signOf({ object, parts }: Item, table: TextureTable): Sign {
  const { foot, size } = footOf(parts);
  const visuals = withBacks(inLocalFrame(parts, foot, NORTH)).map((part) => table.visualOf(part));
  const stated = Number(/(\d+)[ _]?cm/i.exec(object.name)?.[1]) / 200;
  return {
    foot,
    height: size[1],
    radius: stated || clamp(Math.max(size[0], size[2]) / 2, 0.1, 0.5),
    visuals,
  };
}

export async function obstacleOf({ object, label, parts }: Item, table: TextureTable): Promise<Obstacle> {
  const facing = inPlan(object.axes[2]);
  const forward = length(facing) > 0.1 ? normalised(facing) : NORTH;
  const [right, up, ahead] = centreOfBounds(boundsOfMeshes(inLocalFrame(parts, [0, 0, 0], forward)));
  const middle = addScaled(addScaled([0, up, 0], cross(UP, forward), right), forward, ahead);
  const stated = Number(
    object.extras?.mass ?? /(\d+(?:[.,]\d+)?)[ _]?kg/i.exec(object.name)?.[1].replace(',', '.'),
  );
  return {
    ...(await obstacleModelOf(inLocalFrame(parts, middle, forward), table)),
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
