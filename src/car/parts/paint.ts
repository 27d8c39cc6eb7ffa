// What goes with the paint slot: the skin, the damage overlay, the Paint Kit's canvas and the AI's paints.
import { action, advice } from '../../base/advice.ts';
import { namedFile } from '../../base/beside.ts';
import { commonest } from '../../base/collections.ts';
import { sameName } from '../../base/files.ts';
import { seededRandom } from '../../base/random.ts';
import { AI_DRIVERS, PRIMARY_CAR, carMembers } from '../../engine/car-members.ts';
import type { Member } from '../../formats/viper/archive.ts';
import { canvasFormat } from '../../formats/viper/canvas.ts';
import { textureFormat } from '../../formats/viper/texture.ts';
import { mix, smoothStep } from '../../geometry/scalar.ts';
import { type Point, drawLine } from '../../media/draw.ts';
import { decodeImage } from '../../media/image-file.ts';
import {
  type Colour,
  type Image,
  blankImage,
  dropAlpha,
  paintedImage,
  transparencyOf,
} from '../../media/image.ts';
import { resizeImage } from '../../media/resize.ts';
import { imageToCanvas } from '../../assets/canvas.ts';
import { imageToTexture } from '../../assets/texture.ts';
import { SKIN_SIDE } from '../body/skin-layout.ts';
import type { PaintOptions } from '../project.ts';
import { colourSeen, coveredPixels, renderIds } from '../mesh/id-buffer.ts';
import type { CarMesh } from '../mesh/car-mesh.ts';
import type { PartContext } from './context.ts';

/** For the second to the seventh driver. The first uses the car's own skin. */
// prettier-ignore
const teamColours: Colour[] = [[30, 80, 210], [240, 200, 20], [20, 150, 70], [235, 235, 235], [130, 40, 170], [20, 190, 200]];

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

const colourAt = ({ data }: Image, pixel: number): Colour => [
  data[4 * pixel],
  data[4 * pixel + 1],
  data[4 * pixel + 2],
];

/** The commonest colour of the body, seen from above and to one side. */
function bodyColour(body: CarMesh): Colour {
  const buffer = renderIds(body, [1, 0.6, 0], 64);
  const colours = coveredPixels(buffer)
    .map((pixel) => colourSeen(buffer, pixel))
    .map(([red, green, blue]): Colour => [255 * red, 255 * green, 255 * blue]);
  return commonest(colours, (colour) => colour.map((byte = 0) => byte >> 6).join()) ?? [128, 128, 128];
}

/** Changes what is `from`, in any shade, to `to`, and leaves glass, lamps and trim alone. */
function recoloured(skin: Image, from: Colour, to: Colour): Image {
  const brightness = ([red, green, blue]: Colour) => red + green + blue + 30;
  return paintedImage(skin.width, skin.height, (x, y) => {
    const colour = colourAt(skin, y * skin.width + x);
    const shade = brightness(colour) / brightness(from);
    const channels = [0, 1, 2] as const;
    const tinge =
      Math.max(...channels.map((i) => Math.abs((colour[i] + 10) / shade - from[i] - 10))) / brightness(from);
    const share = smoothStep(0.2, 0.1, tinge) * smoothStep(0.6, 0.4, Math.abs(shade - 1));
    const [red, green, blue] = channels.map((i) => mix(colour[i], to[i] * shade, share));
    return [red, green, blue];
  });
}

interface PaintJob extends PartContext {
  body: CarMesh;
  /** The model's own picture for the paint slot. */
  modelled: Image;
}

const readPicture = async (path: string, { beside }: PaintJob) => decodeImage(await namedFile(beside, path));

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

/** For each driver but the first: the file that is given, or the model's skin in a team's colour. */
async function aiPaintMembers(files: readonly string[], job: PaintJob): Promise<Member[]> {
  if (!sameName(job.car, PRIMARY_CAR))
    job.reporter.note(
      'The AI drives only the car called viper, so its paints show once this car takes that place.',
      { code: 'car/paints-viper-only' },
    );
  const [skin, paint] = [asSkin(job.modelled), bodyColour(job.body)];
  const members: Member[] = [];
  for (let driver = 1; driver < AI_DRIVERS; driver++) {
    const image = files[driver]
      ? await readPicture(files[driver], job)
      : recoloured(skin, paint, teamColours[driver - 1]);
    members.push(skinMember(carMembers(job.car).aiPaint(driver), image));
  }
  return members;
}

export async function paintMembers(
  { skin, damage, canvas, ai }: PaintOptions,
  job: PaintJob,
): Promise<Member[]> {
  const names = carMembers(job.car);
  const aiFiles = Array.isArray(ai) ? ai : [];
  if (skin && aiFiles[0] && skin !== aiFiles[0])
    job.reporter.warn(`The first driver always wears the car's skin, so ${aiFiles[0]} is not used.`, {
      code: 'car/first-paint-unused',
    });
  job.reporter.note("The chooser shows a paint slot in red until the skin is in the game's user folder.", {
    code: 'car/paint-slot-red',
    remedy: advice`${action('install')} puts it there.`,
  });
  const ownFile = skin ?? aiFiles[0];
  const own = asSkin(ownFile ? await readPicture(ownFile, job) : job.modelled);
  const members = [skinMember(names.skin, own)];
  if (damage) members.push(await damageMember(damage, job));
  if (canvas) {
    const picture = canvas === true ? own : await readPicture(canvas, job);
    members.push(canvasFormat.toMember(names.canvas, imageToCanvas(picture)));
  }
  if (ai) members.push(...(await aiPaintMembers(aiFiles, job)));
  return members;
}
