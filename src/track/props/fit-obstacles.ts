// The game has room for few obstacles, cannot spin a flat one, and lets cars feel each only as a ball.
import type { Reporter } from '../../base/reporter.ts';
import { formatCount } from '../../base/words.ts';
import { gameLimits } from '../../engine/limits.ts';
import { isWiderThanFelt } from '../../engine/objects.ts';
import { compassDirection } from '../../geometry/camera.ts';
import { nearestIndex } from '../../geometry/polyline.ts';
import type { Triangle } from '../../geometry/triangle-soup.ts';
import { UP, type Vec3, cross, addScaled, subtract } from '../../geometry/vector.ts';
import { meshOfTriangles } from '../../mesh/from-triangles.ts';
import { boundsOfMeshes, footOf } from '../../mesh/mesh.ts';
import { transformed } from '../../mesh/transform.ts';
import { standingBox } from '../scenery/visuals.ts';
import type { Obstacle, TrackScene } from '../track-scene.ts';
import { Locator } from './places.ts';

/** Of an obstacle's longest side. Any thinner, and it has so little inertia that a knock sets it spinning wildly. */
const LEAST_THICKNESS = 1 / 8;
const SPECK_METRES = 0.001;
/** Cars drive over anything lower. */
const LOWEST_SOLID_METRES = 0.2;

/** The game takes the size from the vertices, so two specks thicken an obstacle without changing its look. */
function thickened(obstacle: Obstacle): Obstacle {
  const { min, max } = boundsOfMeshes(obstacle.visuals);
  const size = subtract(max, min);
  const [x, y, z] = size.map((metres) => Math.max(0, LEAST_THICKNESS * Math.max(...size) - metres));
  if (x + y + z < SPECK_METRES) return obstacle;
  const speck = (at: Vec3): Triangle => [
    at,
    addScaled(at, UP, SPECK_METRES),
    addScaled(at, [1, 0, 0], SPECK_METRES),
  ];
  const specks = meshOfTriangles([
    speck([min[0] - x / 2, min[1], min[2] - z / 2]),
    speck([max[0] + x / 2 - SPECK_METRES, max[1] + y - SPECK_METRES, max[2] + z / 2]),
  ]);
  const [{ texture }] = obstacle.visuals;
  return { ...obstacle, visuals: [...obstacle.visuals, { ...specks, texture, uvs: new Float32Array(12) }] };
}

/** The scene with each obstacle that the game cannot move as it looks, or has no room for, made part of the scenery. */
export function withObstaclesFitted(scene: TrackScene, reporter: Reporter): TrackScene {
  const path = scene.centreline.map(({ position }) => position);
  const metresFromRoad = ({ position: [x, z] }: Obstacle) => {
    const { position, width } = scene.centreline[nearestIndex(path, [x, 0, z])];
    return Math.hypot(x - position[0], z - position[2]) - width / 2;
  };
  const wide = new Set(scene.obstacles.filter((obstacle) => isWiderThanFelt(footOf(obstacle.visuals).size)));
  const surplus = scene.obstacles
    .filter((obstacle) => !wide.has(obstacle))
    .map((obstacle) => ({ obstacle, metres: metresFromRoad(obstacle) }))
    .sort((a, b) => a.metres - b.metres)
    .slice(gameLimits.obstacles)
    .map(({ obstacle }) => obstacle);
  const fixed = new Set([...wide, ...surplus]);
  const obstacles = scene.obstacles.filter((obstacle) => !fixed.has(obstacle)).map(thickened);
  if (fixed.size === 0) return { ...scene, obstacles };

  const locator = new Locator(scene, [0, 0, 0]);
  const [visuals, solids] = [[...scene.visuals], [...scene.solids]];
  for (const obstacle of fixed) {
    const { foot: underside, size } = footOf(obstacle.visuals);
    const { foot } = locator.anywhere([...obstacle.position]);
    const forward = compassDirection(obstacle.yawDegrees);
    const placement = {
      position: addScaled(foot, UP, -underside[1]),
      axes: [cross(UP, forward), UP, forward],
    };
    visuals.push(...obstacle.visuals.map((visual) => transformed(visual, placement)));
    const isOffRoad = metresFromRoad(obstacle) > Math.hypot(size[0], size[2]) / 2;
    if (wide.has(obstacle) && isOffRoad && size[1] >= LOWEST_SOLID_METRES)
      solids.push(
        standingBox(foot, forward, size.map((metres) => Math.max(metres, LOWEST_SOLID_METRES)) as Vec3),
      );
  }

  if (wide.size > 0)
    reporter.warn(
      `Cars feel an obstacle only as a ball as wide as it is tall, so ${formatCount(wide.size, 'much wider one')} became fixed: solid beside the road, and only drawn on it.`,
      {
        code: 'prop/obstacle-too-wide',
        remedy: 'To keep one loose, make it a row of pieces about as wide as tall.',
      },
    );
  if (surplus.length > 0)
    reporter.warn(
      `The game has room for ${gameLimits.obstacles} obstacles, so the ${surplus.length} furthest from the road became scenery, which cars pass through.`,
      { code: 'prop/too-many-obstacles', remedy: 'Remove some, or make them signs or solids.' },
    );
  return { ...scene, obstacles, visuals, solids };
}
