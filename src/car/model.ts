// Reading a car's model, and fitting it to the game.
import { namedFile } from '../base/beside.ts';
import { PaddockError, within } from '../base/error.ts';
import { type Input } from '../base/files.ts';
import { memoised } from '../base/memoised.ts';
import type { Reporter } from '../base/reporter.ts';
import { dropAlpha, transparencyOf } from '../media/image.ts';
import { readAnyModel } from '../assets/any-model.ts';
import { resizeImage } from '../media/resize.ts';
import type { Material, SceneObject, SceneTexture } from '../media/scene.ts';
import { reportAssumptions } from './fit/describe.ts';
import { type CarFit, fitCar } from './fit/fit.ts';
import { withoutClearCoat, withoutHelperObjects } from './fit/helper-meshes.ts';
import { isModelFile, splitNamed } from './fit/names.ts';
import { wheelsFromFiles } from './fit/wheel-files.ts';
import type { CarSource } from './source.ts';
import { type CarMesh, materialsOf, meshOfObjects } from './mesh/car-mesh.ts';
import { type TorcsCar, creditOf, findTorcsCar, readmeBeside } from './torcs/description.ts';
import { torcsWheel } from './torcs/wheel-look.ts';
import { TORCS_AXES, torcsAlignment, wheelFileOf } from './torcs/wheels.ts';
import { faceCount } from '../mesh/mesh.ts';

function expectDrawable(mesh: CarMesh): void {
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
    memoised((texture: SceneTexture) => shrunk(texture, isSolid)),
  );
  const plainer = memoised((material: Material): Material => {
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
function drawnMesh(
  objects: readonly SceneObject[],
  reporter: Reporter,
  leaveOut: readonly string[] = [],
): CarMesh {
  const whole = withoutClearCoat(meshOfObjects(withoutHelperObjects(objects, reporter)), reporter);
  const mesh = leaveOut.length > 0 ? splitNamed(whole, leaveOut)[1] : whole;
  expectDrawable(mesh);
  return withPlainerMaterials(mesh);
}

export const readCarMesh = (file: Input, reporter: Reporter): Promise<CarMesh> =>
  within({ file: file.name }, async () => drawnMesh((await readAnyModel(file, reporter)).objects, reporter));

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
  const whole = within({ file: model.name }, () =>
    drawnMesh([...scene.objects, ...loose.objects], reporter, options.body?.leaveOut),
  );
  const torcs = await findTorcsCar(model);
  const { nose = 'flip', up = TORCS_AXES.up } = options.body ?? {};
  const standsAsInTorcs =
    torcs && !loose.names && ['flip', TORCS_AXES.nose].includes(nose) && up === TORCS_AXES.up;
  const fit = within({ file: model.name }, () => {
    // The wing is drawn only at times, so it must not be in the body as well.
    const body = options.wing && !isModelFile(options.wing) ? splitNamed(whole, [options.wing])[1] : whole;
    if (faceCount(body) === 0)
      throw new PaddockError('No triangles are left for the body.', { code: 'car/no-body' });
    return fitCar(
      body,
      options.body,
      { ...options.wheels, objects: loose.names },
      standsAsInTorcs ? torcsAlignment(torcs, body) : undefined,
    );
  });
  reportAssumptions(fit.assumptions, reporter);
  const extras =
    torcs && (await torcsExtras(torcs, fit, !fit.wheel && options.wheels?.own === true, reporter));
  const part = async (name: string) =>
    fit.place(
      isModelFile(name)
        ? await readCarMesh(await namedFile(beside, name), reporter)
        : splitNamed(whole, [name])[0],
    );
  return { ...fit, ...extras, part, credit: options.credit ?? extras?.credit ?? scene.credit };
}
