import { inputBeside } from '../../base/beside.ts';
import { PaddockError, within } from '../../base/error.ts';
import type { ReadBeside } from '../../base/files.ts';
import type { Reporter } from '../../base/reporter.ts';
import { degrees } from '../../geometry/scalar.ts';
import { centreOfBounds, scale } from '../../geometry/vector.ts';
import { readModel } from '../../media/model-file.ts';
import { newObject, partsOf } from '../../media/parts.ts';
import type { MeshPart } from '../../media/scene.ts';
import { transformed } from '../../mesh/transform.ts';
import type { TextureBook } from '../import/drawing/textures.ts';
import { boundsOfParts } from '../import/items.ts';
import { obstacleModelOf } from '../import/scene-props.ts';
import { standingBox } from '../scenery/visuals.ts';
import type { Obstacle, SolidShape } from '../track-scene.ts';
import type { Surveyor } from './places.ts';
import type { Props } from './schema.ts';
import { paint, partOfTriangles, trianglesOfPrism, trianglesOfSolid } from './shapes.ts';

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
async function modelledObstacle(
  name: string,
  size: number | undefined,
  beside: ReadBeside,
  reporter: Reporter,
) {
  const input = await inputBeside(beside, name);
  if (!input)
    throw new PaddockError(`The model ${name} was not found.`, {
      code: 'prop/model-missing',
      remedy: 'Give its path from the project file.',
    });
  const parts = partsOf(await readModel(input, reporter));
  if (parts.length === 0)
    throw new PaddockError(`The model ${name} has no triangles.`, { code: 'model/empty' });
  const { min, max } = boundsOfParts(parts);
  const factor = size && max[1] > min[1] ? size / (max[1] - min[1]) : 1;
  const axes = newObject('').axes.map((axis) => scale(axis, factor));
  return parts.map((part) =>
    transformed(part, { position: scale(centreOfBounds({ min, max }), -factor), axes }),
  );
}

export async function obstaclesOf(
  props: readonly ObstacleProp[],
  { surveyor, book, beside }: { surveyor: Surveyor; book: TextureBook; beside: ReadBeside },
  reporter: Reporter,
): Promise<Obstacle[]> {
  const meshes = new Map<string, Pick<Obstacle, 'model' | 'visuals'>>();
  const newMesh = async (prop: ObstacleProp) =>
    obstacleModelOf(
      prop.model ? await modelledObstacle(prop.model, prop.size, beside, reporter) : plainObstacle(prop),
      book,
    );

  const obstacles: Obstacle[] = [];
  for (const [index, prop] of props.entries()) {
    const field = `props.obstacles[${index}]`;
    const look = JSON.stringify([prop.model, prop.size, prop.shape, prop.colour]);
    const mesh = meshes.get(look) ?? (await within({ field }, () => newMesh(prop)));
    meshes.set(look, mesh);
    const { foot, heading } = surveyor.onGround(prop.at, field);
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
