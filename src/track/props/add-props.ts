import { PaddockError, within } from '../../base/error.ts';
import { type ReadBeside, baseName } from '../../base/files.ts';
import { type Reporter, silent } from '../../base/reporter.ts';
import { degrees } from '../../geometry/scalar.ts';
import { type Vec3, between, boundsOf, moved, scale, subtract } from '../../geometry/vector.ts';
import { readModel } from '../../media/model-file.ts';
import { newMaterial, newObject, partsOf } from '../../media/parts.ts';
import type { Material, MeshPart } from '../../media/scene.ts';
import { placedPart } from '../../media/transform.ts';
import { TextureBook } from '../import/drawing/textures.ts';
import { obstacleModelOf } from '../import/scene-props.ts';
import { letteredSign, signTexture } from '../scenery/sign.ts';
import { UP, standingBox } from '../scenery/visuals.ts';
import type { Camera, Obstacle, SolidShape, TrackScene } from '../track-scene.ts';
import { withinObjectBudget } from './budget.ts';
import { type Spot, Surveyor, turned } from './places.ts';
import type { Props } from './schema.ts';
import { partOfTriangles, trianglesOfPrism, trianglesOfSolid } from './shapes.ts';

export interface PropContext {
  /** What was added to the coordinates of the track's source, in which the project gives places. */
  shift: Vec3;
  /** Fetches the models that the project names. */
  beside: ReadBeside;
}

const ORANGE = '#e86a1c';
const CONCRETE = '#b4b2aa';

function paint(hex: string): Material {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
  return newMaterial(hex, { colour: [red, green, blue, 1] });
}

function solidAt({ foot, heading }: Spot, prop: Props['solids'][number]): SolidShape {
  const base = moved(foot, UP, prop.above);
  switch (prop.shape) {
    case 'box':
      return standingBox(base, turned(heading, prop.yaw), prop.size);
    case 'sphere':
      return { kind: 'sphere', centre: moved(base, UP, prop.radius), radius: prop.radius };
    case 'tube':
      return { kind: 'tube', from: base, to: moved(base, UP, prop.height), radius: prop.radius };
  }
}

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
  const bytes = await beside(name);
  if (!bytes)
    throw new PaddockError(`The model ${name} was not found.`, {
      remedy: 'Give its path from the project file.',
    });
  const folder = name.slice(0, name.length - baseName(name).length);
  const parts = partsOf(await readModel({ name, bytes, beside: (path) => beside(folder + path) }, reporter));
  if (parts.length === 0) throw new PaddockError(`The model ${name} has no triangles.`);
  const { min, max } = boundsOf(parts.map(({ positions }) => positions));
  const factor = size && max[1] > min[1] ? size / (max[1] - min[1]) : 1;
  const axes = newObject('').axes.map((axis) => scale(axis, factor));
  return parts.map((part) => placedPart(part, { position: scale(between(min, max, 0.5), -factor), axes }));
}

async function obstaclesOf(
  props: readonly ObstacleProp[],
  surveyor: Surveyor,
  meshOf: (prop: ObstacleProp) => Promise<Mesh>,
) {
  const obstacles: Obstacle[] = [];
  for (const [index, prop] of props.entries()) {
    const field = `props.obstacles[${index}]`;
    const { foot, heading } = surveyor.onGround(prop.at, field);
    obstacles.push({
      ...(await within({ field }, () => meshOf(prop))),
      shape: prop.shape,
      position: [foot[0], foot[2]],
      yawDegrees: Math.round(degrees(Math.atan2(heading[0], heading[2]))) + prop.yaw,
      massKilograms: prop.mass,
    });
  }
  return obstacles;
}

type Mesh = Pick<Obstacle, 'model' | 'visuals'>;

function cameraOf({ at, above, lookAt }: Props['cameras'][number], surveyor: Surveyor): Camera {
  const position = moved(surveyor.anywhere(at).foot, UP, above);
  return {
    position,
    ...(lookAt && { direction: subtract(moved(surveyor.anywhere(lookAt).foot, UP, 1), position) }),
  };
}

/** The scene with the signs, obstacles, solids and cameras of a project file. */
export async function addProps(
  scene: TrackScene,
  props: Props,
  { shift, beside }: PropContext,
  reporter: Reporter = silent,
): Promise<TrackScene> {
  const surveyor = new Surveyor(scene, shift);
  const book = new TextureBook(scene.textures);

  const signs = props.signs.map(({ at, text, yaw }, index) => {
    const { foot, heading } = surveyor.onGround(at, `props.signs[${index}]`);
    const texture = book.entered(`sign ${text}`, 'pdsign', () => signTexture(text));
    return letteredSign(text, texture, foot, turned(heading, yaw + 180));
  });

  const solids = props.solids.map((prop, index) =>
    solidAt(surveyor.onGround(prop.at, `props.solids[${index}]`), prop),
  );
  const visuals = props.solids.flatMap(({ hidden, colour = CONCRETE }, index) =>
    hidden ? [] : book.visualOf(partOfTriangles(trianglesOfSolid(solids[index]), paint(colour))),
  );

  const meshes = new Map<string, Mesh>();
  const obstacles = await obstaclesOf(props.obstacles, surveyor, async (prop) => {
    const { model, size, shape, colour } = prop;
    const look = JSON.stringify([model, size, shape, colour]);
    const mesh =
      meshes.get(look) ??
      (await obstacleModelOf(
        model ? await modelledObstacle(model, size, beside, reporter) : plainObstacle(prop),
        book,
      ));
    meshes.set(look, mesh);
    return mesh;
  });

  book.report(reporter);
  const furnished: TrackScene = {
    ...scene,
    textures: book.textures,
    visuals: scene.visuals.concat(visuals),
    solids: scene.solids.concat(solids),
    signs: scene.signs.concat(signs),
    obstacles: scene.obstacles.concat(obstacles),
    cameras: scene.cameras.concat(props.cameras.map((prop) => cameraOf(prop, surveyor))),
  };
  return withinObjectBudget(furnished, reporter);
}
