import { bytesOf, sha256Hex } from '../../base/bytes.ts';
import { within } from '../../base/error.ts';
import type { ReadBeside } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { encodeText } from '../../base/text.ts';
import { gameLimits } from '../../engine/limits.ts';
import { degrees } from '../../geometry/scalar.ts';
import { centreOfBounds, scale } from '../../geometry/vector.ts';
import type { MeshPart } from '../../media/scene.ts';
import { boundsOfMeshes, vertexCountOf } from '../../mesh/mesh.ts';
import { scaling } from '../../mesh/scaling.ts';
import { simplifyParts } from '../../mesh/simplify.ts';
import { transformed } from '../../mesh/transform.ts';
import { withBacks } from '../scenery/sides.ts';
import type { TextureTable } from '../scenery/texture-table.ts';
import { standingBox } from '../scenery/visuals.ts';
import { paint, partOfTriangles, trianglesOfPrism, trianglesOfSolid } from '../solids/shapes.ts';
import type { Obstacle, SolidShape } from '../track-scene.ts';
import type { Locator } from './places.ts';
import { readPropModel } from './read-model.ts';
import type { Props } from './schema.ts';

const ORANGE = '#e86a1c';

type ObstacleProp = Props['obstacles'][number];

function plainObstacle({ shape, size = 1, colour = ORANGE }: ObstacleProp): MeshPart[] {
  const box = standingBox([0, -size / 2, 0], [0, 0, 1], [size, size, size]);
  const solid: SolidShape = shape === 'ball' ? { kind: 'sphere', centre: [0, 0, 0], radius: size / 2 } : box;
  return [
    partOfTriangles(shape === 'prism' ? trianglesOfPrism(box) : trianglesOfSolid(solid), paint(colour)),
  ];
}

/** The author's model, about its middle and at the height asked for. */
function centredModel(parts: readonly MeshPart[], height?: number): MeshPart[] {
  const { min, max } = boundsOfMeshes(parts);
  const factor = height && max[1] > min[1] ? height / (max[1] - min[1]) : 1;
  const placement = scaling([factor, factor, factor], scale(centreOfBounds({ min, max }), -factor));
  return parts.map((part) => transformed(part, placement));
}

export async function obstaclesOf(
  props: readonly ObstacleProp[],
  { locator, table, beside }: { locator: Locator; table: TextureTable; beside: ReadBeside },
  reporter: Reporter,
): Promise<Obstacle[]> {
  const meshes = new Map<string, Pick<Obstacle, 'model' | 'visuals'>>();
  const newMesh = async (prop: ObstacleProp) =>
    obstacleModelOf(
      prop.model
        ? centredModel(await readPropModel(prop.model, beside, reporter), prop.size)
        : plainObstacle(prop),
      table,
    );

  const obstacles: Obstacle[] = [];
  for (const [index, prop] of props.entries()) {
    const field = `props.obstacles[${index}]`;
    const look = JSON.stringify([prop.model, prop.size, prop.shape, prop.colour]);
    const mesh = meshes.get(look) ?? (await within({ field }, () => newMesh(prop)));
    meshes.set(look, mesh);
    const { foot, heading } = locator.onGround(prop.at, field);
    obstacles.push({
      ...mesh,
      shape: prop.shape,
      position: [foot[0], foot[2]],
      yawDegrees: Math.round(degrees(Math.atan2(heading[0], heading[2]))) + prop.yaw,
      massKilograms: prop.mass,
    });
  }
  return obstacles;
}

/** A mesh about its own middle, as an obstacle's model. Equal meshes get the same name, and so share it. */
export async function obstacleModelOf(
  parts: readonly MeshPart[],
  table: TextureTable,
): Promise<Pick<Obstacle, 'model' | 'visuals'>> {
  let sided = withBacks(parts);
  if (vertexCountOf(sided) > gameLimits.meshVertices)
    sided = withBacks(await simplifyParts(parts, gameLimits.meshVertices / 2));
  const visuals = sided.map((part) => table.visualOf(part, { hasVertexColours: false }));
  // Rounded to about a centimetre, by a step that the round sizes of a model do not fall halfway between.
  const look = visuals.map(({ texture, positions }) => [
    texture,
    sha256Hex(bytesOf(Int32Array.from(positions, (metres) => Math.round(97 * metres)))),
  ]);
  return { model: `ob${sha256Hex(encodeText(look.join())).slice(0, 8)}.mod`, visuals };
}
