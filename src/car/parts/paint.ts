// What goes with the paint slot: the skin, the damage overlay, the Paint Kit's canvas and the AI's paints.
import { action, advice, option } from '../../base/advice.ts';
import { namedFile } from '../../base/beside.ts';
import { sameName } from '../../base/files.ts';
import { isRecord } from '../../base/is-record.ts';
import { seededRandom } from '../../base/random.ts';
import { PRIMARY_CAR, carMembers, recordMembers } from '../../engine/car-members.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { canvasFormat } from '../../formats/viper/canvas.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import { type Point, drawLine } from '../../media/draw.ts';
import { decodeForGame } from '../../media/image-file.ts';
import { type Image, blankImage, dropAlpha, paintedImage, transparencyOf } from '../../media/image.ts';
import { resizeImage } from '../../media/resize.ts';
import { imageToCanvas } from '../../assets/canvas.ts';
import { imageToTexture } from '../../assets/texture.ts';
import { SKIN_SIDE } from '../body/skin-layout.ts';
import type { PaintOptions } from '../project.ts';
import { levelMeshes } from '../level-meshes.ts';
import { painterFor } from '../livery/painter.ts';
import type { Livery } from '../livery/schema.ts';
import { surfaceOf, takesLiveries } from '../livery/surface.ts';
import { teamLiveries } from '../livery/teams.ts';
import type { PartContext } from './context.ts';

export const usesPaintSlot = (options: PaintOptions = {}): boolean => Object.values(options).some(Boolean);

/** Every skin is the size that the Paint Kit saves, so that one damage overlay fits them all. */
export const skinMember = (name: string, image: Image): Member =>
  textureFormat.toMember(name, imageToTexture(image, { transparency: 'opaque', side: SKIN_SIDE }));

/** Plain paint with a little shading, for a car that came without a skin. */
export const plainSkin = (): Image =>
  paintedImage(SKIN_SIDE, SKIN_SIDE, (_, y) => [30 + y / 16, 70 + y / 8, 190 + y / 8]);

function scratches(): Image {
  const image = blankImage(SKIN_SIDE, SKIN_SIDE);
  const random = seededRandom(1998);
  for (let scratch = 0; scratch < 420; scratch++) {
    const from: Point = [SKIN_SIDE * random(), SKIN_SIDE * random()];
    const to: Point = [from[0] + 30 * (random() - 0.5), from[1] + 8 * (random() - 0.5)];
    const isScuff = scratch < 170;
    drawLine(image, [from, to], isScuff ? 6 : 0.8, isScuff ? [30, 28, 26, 70] : [205, 205, 210, 210]);
  }
  return image;
}

interface PaintJob extends Pick<PartContext, 'car' | 'beside' | 'reporter'> {
  /** The car's meshes. */
  members: Member[];
  /** The picture in the paint slot, before any livery. */
  unpainted: Image;
}

const readPicture = async (path: string, { beside }: PaintJob) =>
  decodeForGame(await namedFile(beside, path));

const asSkin = (image: Image) => resizeImage(dropAlpha(image), SKIN_SIDE, SKIN_SIDE);

async function damageMember(given: true | string, job: PaintJob): Promise<Member> {
  const overlay = given === true ? scratches() : await readPicture(given, job);
  if (transparencyOf(overlay) === 'opaque')
    job.reporter.warn(
      'The damage picture has no transparency, so it will hide the paint wherever the car is hit.',
      { code: 'car/damage-opaque' },
    );
  const texture = imageToTexture(overlay, { transparency: 'alpha', side: SKIN_SIDE });
  return textureFormat.toMember(carMembers(job.car).damage, texture);
}

/** A picture or a livery for each paint, in the drivers' order. Where there is neither, the skin stays unpainted. */
function paintsWanted({ skin, ai, liveries = [] }: PaintOptions): (string | Livery | undefined)[] {
  const files = Array.isArray(ai) ? ai : [];
  const own = skin ?? files.at(0) ?? liveries.at(0);
  if (!(ai ?? liveries.length > 1)) return [own];
  return teamLiveries().map((team, driver) =>
    driver === 0 ? own : files[driver] || (liveries.at(driver) ?? team),
  );
}

/** Liveries need a skin laid out for them. Pictures were painted for the layout that the car has, which must then stay. */
export const needsLiverySkin = (options: PaintOptions): boolean =>
  paintsWanted(options).some(isRecord) && !paintsWanted(options).some((paint) => typeof paint === 'string');

function liveryPainter({ car, members, unpainted, beside, reporter }: PaintJob) {
  const { paintSlot } = carMembers(car);
  const levels = levelMeshes({ members }, car);
  const paint = painterFor(surfaceOf(levels, paintSlot, unpainted), beside, reporter);
  if (takesLiveries(levels[0], paintSlot)) return paint;
  reporter.warn('Parts of this body share their place in the skin, so its liveries are plain colours.', {
    code: 'car/liveries-plain',
    remedy: advice`${option('skin', 'bake')} lays out a skin that takes stripes, numbers and decals.`,
  });
  return ({ colour }: Livery, label: string) => paint({ colour, stripes: [], decals: [] }, label);
}

export async function paintMembers(options: PaintOptions, job: PaintJob): Promise<Member[]> {
  const { skin, damage, canvas, ai, liveries = [] } = options;
  const { car, reporter } = job;
  const names = carMembers(car);
  const wanted = paintsWanted(options);
  if (skin && Array.isArray(ai) && ai[0] && skin !== ai[0])
    reporter.warn(`The first driver always wears the car's skin, so ${ai[0]} is not used.`, {
      code: 'car/first-paint-unused',
    });
  for (const [driver, livery] of liveries.entries()) {
    if (wanted[driver] !== livery)
      reporter.warn(
        `Livery ${driver + 1} is not used: that paint is a picture, or the AI's paints are off.`,
        {
          code: 'car/livery-unused',
        },
      );
  }
  reporter.note("The chooser shows a paint slot in red until the skin is in the game's user folder.", {
    code: 'car/paint-slot-red',
    remedy: advice`${action('install')} puts it there.`,
  });
  if (wanted.length > 1 && !sameName(car, PRIMARY_CAR))
    reporter.note(
      'The AI drives only the car called viper, so its paints show once this car takes that place.',
      {
        code: 'car/paints-viper-only',
      },
    );

  let paint: ReturnType<typeof liveryPainter> | undefined;
  const skins: Image[] = [];
  for (const [driver, each] of wanted.entries()) {
    if (typeof each === 'object')
      skins.push(await (paint ??= liveryPainter(job))(each, `livery ${driver + 1}`));
    else skins.push(asSkin(each ? await readPicture(each, job) : job.unpainted));
  }
  const members = skins.map((image, driver) => skinMember(names.aiPaint(driver), image));
  // Kept so that a later livery takes this one's place, and does not lie over it.
  if (typeof wanted[0] === 'object') members.push(skinMember(recordMembers.unpainted, asSkin(job.unpainted)));
  if (damage) members.push(await damageMember(damage, job));
  if (canvas) {
    const picture = canvas === true ? skins[0] : await readPicture(canvas, job);
    members.push(canvasFormat.toMember(names.canvas, imageToCanvas(picture)));
  }
  return members;
}
