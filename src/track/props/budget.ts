import { PaddockError } from '../../base/error.ts';
import type { Reporter } from '../../base/reporter.ts';
import { formatCount } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { type Mesh, triangleCountOf, vertexCountOf } from '../../mesh/mesh.ts';
import type { TrackScene } from '../track-scene.ts';
import { withObstaclesFitted } from './fit-obstacles.ts';

/** A full grid with a horn ball for each car, and the checkpoints, share the game's list with the props. */
const MOST_LOOSE_PROPS = gameLimits.physicsObjects - 2 * gameLimits.cars - gameLimits.mostSectors;
/** The first of the game's cameras watches the grid. */
const MOST_CAMERAS = gameLimits.cameras - 1;

/** What meshes count for against the game's budget: their triangles or their vertices, whichever are more. */
export const drawingCost = (meshes: readonly Mesh[]): number =>
  Math.max(triangleCountOf(meshes), vertexCountOf(meshes));

export function expectRoomForLooseProps(signs: number, obstacles: number): void {
  if (signs + obstacles <= MOST_LOOSE_PROPS) return;
  const props = `${formatCount(signs, 'sign')} and ${formatCount(obstacles, 'obstacle')}`;
  throw new PaddockError(`The track has ${props}, and the game has room for ${MOST_LOOSE_PROPS} together.`, {
    code: 'prop/too-many',
    remedy: 'Remove some, or make them scenery or solids, which do not count.',
  });
}

/** The scene with its obstacles fitted to the game, and without its surplus cameras. Too many signs are refused. */
export function withinObjectBudget(given: TrackScene, reporter: Reporter): TrackScene {
  const scene = withObstaclesFitted(given, reporter);
  const { signs, obstacles, cameras } = scene;
  expectRoomForLooseProps(signs.length, obstacles.length);
  if (cameras.length <= MOST_CAMERAS) return scene;
  reporter.warn(
    `The game has room for ${MOST_CAMERAS} cameras, so the last ${cameras.length - MOST_CAMERAS} were left out.`,
    { code: 'prop/too-many-cameras' },
  );
  return { ...scene, cameras: cameras.slice(0, MOST_CAMERAS) };
}
