// Liveries, pictures and painting templates for a car that exists.
import * as z from 'zod';
import { texturesIn } from '../assets/archive-textures.ts';
import { textureToImage } from '../assets/texture.ts';
import { action, advice } from '../base/advice.ts';
import { PaddockError, within } from '../base/error.ts';
import { type NamedFile, type ReadBeside } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { readStoredJson } from '../base/stored-json.ts';
import { type OpenCar, openCar, withMembers } from '../car/car-file.ts';
import {
  type CarPictureOptions,
  type Template,
  type TemplateOptions,
  carPicture,
  paintingTemplate,
} from '../car/livery/pictures.ts';
import { type Livery, liveriesSchema } from '../car/livery/schema.ts';
import { partsUsing } from '../car/livery/skin-map.ts';
import { takesLiveries } from '../car/livery/surface.ts';
import { teamLiveries } from '../car/livery/teams.ts';
import { paintMembers, plainSkin, skinMember } from '../car/parts/paint.ts';
import { CAR_FORMAT_VERSION } from '../car/project.ts';
import { assertNoNewErrors } from '../car/verify.ts';
import { recordMembers } from '../engine/car-members.ts';
import { writeArchive } from '../formats/viper/archive.ts';
import { decodeForGame } from '../media/image-file.ts';
import { type Image, dropAlpha } from '../media/image.ts';
import { withLiverySkin } from './edit-car-body.ts';
import { nearestLevel } from '../car/level-meshes.ts';

export interface PaintCarOptions {
  /** The car's own, then the other AI drivers'. */
  liveries?: Livery[];
  /** Gives all seven paints, with liveries of Paddock's own where none is described. */
  field?: boolean;
  /** Finds the decals' pictures. */
  beside?: ReadBeside;
}

/** The liveries in a car's project. Nothing else of it is needed, not even a model. */
export const liveriesIn = (project: NamedFile): Livery[] =>
  within({ file: project.name }, () => {
    const paint = z.object(
      { liveries: liveriesSchema },
      'Describe the liveries in "paint": { "liveries": [...] }',
    );
    return readStoredJson(project.bytes, z.object({ paint }), CAR_FORMAT_VERSION).paint.liveries;
  });

function unpaintedSkin({ archive, names }: OpenCar): Image {
  const textures = texturesIn(archive);
  const texture = textures(recordMembers.unpainted) ?? textures(names.skin) ?? textures(names.paintSlot);
  return texture ? textureToImage(texture) : plainSkin();
}

/** The car in these liveries. One whose skin cannot take a livery first gets a skin that can, with or without any. */
export function paintCar(
  file: NamedFile,
  { liveries = [], field, beside = () => Promise.resolve(undefined) }: PaintCarOptions = {},
  reporter: Reporter = silent,
): Promise<Uint8Array> {
  return within({ file: file.name }, async () => {
    let car = openCar(file);
    if (!takesLiveries(nearestLevel(car), car.names.paintSlot))
      car = { ...car, archive: await withLiverySkin(car, unpaintedSkin(car), reporter) };
    const { archive, name } = car;
    const options = { liveries: field && liveries.length === 0 ? teamLiveries() : liveries, ai: field };
    const job = { car: name, members: archive.members, unpainted: unpaintedSkin(car), beside, reporter };
    const members = options.liveries.length > 0 ? await paintMembers(options, job) : [];
    const bytes = writeArchive(withMembers(archive, members));
    assertNoNewErrors(file, { ...file, bytes }, reporter);
    return bytes;
  });
}

/** The car with a picture, painted on its template, as one of its seven paints. */
export async function wearSkin(file: NamedFile, picture: NamedFile, paint = 1): Promise<Uint8Array> {
  const image = dropAlpha(await decodeForGame(picture));
  return within({ file: file.name }, () => {
    const car = openCar(file);
    if (partsUsing(nearestLevel(car), car.names.paintSlot).length === 0)
      throw new PaddockError('This car has no paint slot, so it cannot wear another skin.', {
        code: 'car/no-paint-slot',
        remedy: advice`Replace the texture that was painted, or give the car a slot with ${action('car paint')} and paint its new template.`,
      });
    return writeArchive(withMembers(car.archive, [skinMember(car.names.aiPaint(paint - 1), image)]));
  });
}

export const pictureCar = (file: NamedFile, options: CarPictureOptions = {}): Image =>
  within({ file: file.name }, () => carPicture(openCar(file), options));

export const carTemplate = (
  file: NamedFile,
  options: TemplateOptions = {},
  reporter: Reporter = silent,
): Template => within({ file: file.name }, () => paintingTemplate(openCar(file), options, reporter));
