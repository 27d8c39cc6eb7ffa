// Reading a car's model, and fitting it to the game.
import { namedFile } from '../base/beside.ts';
import { PaddockError, within } from '../base/error.ts';
import { type Input } from '../base/files.ts';
import { memoise } from '../base/memoise.ts';
import type { Reporter } from '../base/reporter.ts';
import { dropAlpha, transparencyOf } from '../media/image.ts';
import { isModelFile, readAnyModel } from '../assets/any-model.ts';
import { resizeImage } from '../media/resize.ts';
import type { Material, SceneObject, SceneTexture } from '../media/scene.ts';
import { withoutBuriedFaces } from './fit/buried-faces.ts';
import { reportAssumptions } from './fit/describe.ts';
import { type CarFit, fitCar } from './fit/fit.ts';
import { withoutClearCoat, withoutHelperObjects } from './fit/helper-meshes.ts';
import { objectsNamed } from './fit/names.ts';
import { wheelsFromFiles } from './fit/wheel-files.ts';
import type { CarSource } from './source.ts';
import { type CarMesh, materialsOf, meshOfObjects, selectedByOrigin } from './mesh/car-mesh.ts';
import { type TorcsCar, creditOf, findTorcsCar, readmeBeside } from './torcs/description.ts';
import { torcsWheel } from './torcs/wheel-look.ts';
import { TORCS_AXES, torcsAlignment, wheelFileOf } from './torcs/wheels.ts';
import { faceCount, vertexCount } from '../mesh/mesh.ts';
import { distinctFaces } from '../mesh/select.ts';

function drawable(mesh: CarMesh): CarMesh {
  if (faceCount(mesh) === 0) {
    throw new PaddockError('This model has no triangles.', {
      code: 'model/empty',
      remedy: 'Export it again with its meshes; curves, points and empties cannot be drawn.',
    });
  }
  const missing = materialsOf(mesh).find(({ texture }) => texture && !texture.image)?.texture;
  if (missing) {
    throw new PaddockError(`The texture ${missing.name} is missing or cannot be read.`, {
      code: 'model/texture-missing',
      remedy: 'Put it beside the model as a PNG, or export a GLB with the textures inside.',
    });
  }
  return mesh;
}

/** Twice what the game takes. Single pixels of a larger picture would speckle a baked skin. */
const LARGEST_PICTURE_SIDE = 512;

function shrunk(texture: SceneTexture, isSolid: boolean): SceneTexture {
  const { image } = texture;
  if (!image || Math.max(image.width, image.height) <= LARGEST_PICTURE_SIDE) return texture;
  const [width, height] = [image.width, image.height].map((side) => Math.min(side, LARGEST_PICTURE_SIDE));
  const edges = { wrapX: !texture.clampU, wrapY: !texture.clampV };
  return { ...texture, image: resizeImage(isSolid ? dropAlpha(image) : image, width, height, edges) };
}

/** Exporters mark solid paint as blended, and whole models as unlit. The game would draw those coarse and flat. */
function withPlainerMaterials(mesh: CarMesh): CarMesh {
  const isAllUnlit = materialsOf(mesh).every(({ finish }) => finish === 'luminous');
  const [solid, seeThrough] = [true, false].map((isSolid) =>
    memoise((texture: SceneTexture) => shrunk(texture, isSolid)),
  );
  const plainer = memoise((material: Material): Material => {
    const { colour, texture, transparency, finish } = material;
    const isSolid =
      transparency === 'opaque' ||
      (colour[3] === 1 && (!texture?.image || transparencyOf(texture.image) === 'opaque'));
    return {
      ...material,
      texture: texture && (isSolid ? solid : seeThrough)(texture),
      transparency: isSolid ? 'opaque' : transparency,
      finish: isAllUnlit ? 'matt' : finish,
    };
  });
  return {
    ...mesh,
    origins: mesh.origins.map(({ object, material }) => ({ object, material: plainer(material) })),
  };
}

/** What is to be seen of a model. */
function visibleMesh(objects: readonly SceneObject[], reporter: Reporter): CarMesh {
  const whole = meshOfObjects(withoutHelperObjects(objects, reporter));
  const indices = distinctFaces(whole.indices, vertexCount(whole));
  return withPlainerMaterials(
    withoutClearCoat(withoutBuriedFaces({ ...whole, indices }, reporter), reporter),
  );
}

export const readCarMesh = (file: Input, reporter: Reporter): Promise<CarMesh> =>
  within({ file: file.name }, async () =>
    drawable(visibleMesh((await readAnyModel(file, reporter)).objects, reporter)),
  );

export interface FittedModel extends CarFit {
  /** The model's author and licence. */
  credit?: string;
  /** An optional part in body coordinates, by the name of an object in the model or of a file modelled with it. */
  part(name: string): Promise<CarMesh>;
}

/** The wheel and the credits that lie in a TORCS car's other files. */
async function torcsExtras(car: TorcsCar, { assumptions }: CarFit, wantsWheel: boolean, reporter: Reporter) {
  reporter.note(`This is a TORCS car, so ${car.file} supplies what the options leave out.`, {
    code: 'torcs/car',
  });
  if (car.missingCategory)
    reporter.warn(
      `${car.missingCategory} was not found, so figures that ${car.file} leaves to it, such as the driven wheels, are guessed.`,
      {
        code: 'torcs/no-category',
        remedy: 'Put that file beside the model.',
      },
    );
  const credit = await creditOf(car);
  const file = wantsWheel && (await wheelFileOf(car));
  if (!file) return { credit };
  const readme = isModelFile(file.name) && (await readmeBeside(file.beside));
  return {
    credit: readme ? `${credit} Wheels: ${readme}` : credit,
    wheel: await torcsWheel(file, assumptions.chassis.front, reporter),
  };
}

/** Reads the model and finds its nose and wheels. It is quick, so a page can show the result before building. */
export async function fitModel(source: CarSource, reporter: Reporter): Promise<FittedModel> {
  const { model, options, beside } = source;
  const scene = await within({ file: model.name }, () => readAnyModel(model, reporter));
  const loose = await wheelsFromFiles(source, scene.objects, reporter);
  const objects = [...scene.objects, ...loose.objects].filter(({ parts }) => parts.length > 0);
  const whole = visibleMesh(objects, reporter);
  const torcs = await findTorcsCar(model);
  const { nose = 'flip', up = TORCS_AXES.up } = options.body ?? {};
  const standsAsInTorcs =
    torcs && !loose.names && ['flip', TORCS_AXES.nose].includes(nose) && up === TORCS_AXES.up;
  const fit = within({ file: model.name }, () => {
    // The wing is drawn only at times, so it must not be in the body as well.
    const { wing, body: { leaveOut = [] } = {} } = options;
    const others = objectsNamed(objects, wing && !isModelFile(wing) ? [...leaveOut, wing] : leaveOut);
    const body = others.size > 0 ? selectedByOrigin(whole, ({ object }) => !others.has(object)) : whole;
    if (others.size > 0 && faceCount(body) === 0)
      throw new PaddockError('No triangles are left for the body.', { code: 'car/no-body' });
    return fitCar(
      drawable(body),
      options.body,
      { ...options.wheels, objects: loose.names },
      standsAsInTorcs ? torcsAlignment(torcs, body) : undefined,
    );
  });
  reportAssumptions(fit.assumptions, reporter);
  const extras =
    torcs && (await torcsExtras(torcs, fit, !fit.wheel && options.wheels?.own === true, reporter));
  async function part(name: string): Promise<CarMesh> {
    if (isModelFile(name)) return fit.place(await readCarMesh(await namedFile(beside, name), reporter));
    const named = objectsNamed(objects, [name]);
    return fit.place(drawable(selectedByOrigin(whole, ({ object }) => named.has(object))));
  }
  return { ...fit, ...extras, part, credit: options.credit ?? extras?.credit ?? scene.credit };
}
