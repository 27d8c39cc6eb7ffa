// What goes with the paint slot: the skin, the damage overlay, the Paint Kit's canvas and the AI's paints.
import type { ReadBeside } from '../../base/files.ts';
import { seededRandom } from '../../base/random.ts';
import type { Reporter } from '../../base/reporter.ts';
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
import { imageToCanvas } from '../../scene/canvas.ts';
import { imageToTexture } from '../../scene/texture.ts';
import { SKIN_SIDE } from '../body/baked-skin.ts';
import { unlitPicture } from '../body/likeness.ts';
import type { PaintOptions } from '../project.ts';
import { namedFile } from '../source.ts';
import { frameOf } from '../surface/sight.ts';
import { type Surface, surfaceBounds } from '../surface/surface.ts';

/** For the second to the seventh driver. The first wears the car's own skin. */
// prettier-ignore
const teamColours: Colour[] = [[30, 80, 210], [240, 200, 20], [20, 150, 70], [235, 235, 235], [130, 40, 170], [20, 190, 200]];

export const usesPaintSlot = ({ slot, ...others }: PaintOptions = {}): boolean =>
  slot === true || Object.values(others).some(Boolean);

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

const pixelOf = ({ data }: Image, pixel: number): Colour => [
  data[4 * pixel],
  data[4 * pixel + 1],
  data[4 * pixel + 2],
];

/** The commonest colour of the body, seen from above and to one side. */
function bodyColour(body: Surface): Colour {
  const { image, sight } = unlitPicture(body, frameOf(surfaceBounds(body), [1, 0.6, 0], 64));
  const colours = Array.from(sight.faces.keys())
    .filter((pixel) => sight.faces[pixel] >= 0)
    .map((pixel) => pixelOf(image, pixel));
  const binOf = ([red, green, blue]: Colour) => ((red >> 6) << 4) | ((green >> 6) << 2) | (blue >> 6);
  const counts = new Array<number>(64).fill(0);
  for (const colour of colours) counts[binOf(colour)]++;
  const commonest = colours.filter((colour) => binOf(colour) === counts.indexOf(Math.max(...counts)));
  return commonest[commonest.length >> 1] ?? [128, 128, 128];
}

/** Changes what is `from`, in any shade, to `to`, and leaves glass, lamps and trim alone. */
function recoloured(skin: Image, from: Colour, to: Colour): Image {
  const brightness = ([red, green, blue]: Colour) => red + green + blue + 30;
  return paintedImage(skin.width, skin.height, (x, y) => {
    const colour = pixelOf(skin, y * skin.width + x);
    const shade = brightness(colour) / brightness(from);
    const channels = [0, 1, 2] as const;
    const tinge =
      Math.max(...channels.map((i) => Math.abs((colour[i] + 10) / shade - from[i] - 10))) / brightness(from);
    const share = smoothStep(0.2, 0.1, tinge) * smoothStep(0.6, 0.4, Math.abs(shade - 1));
    const [red, green, blue] = channels.map((i) => mix(colour[i], to[i] * shade, share));
    return [red, green, blue];
  });
}

export interface PaintJob {
  car: string;
  body: Surface;
  /** What the model wears where the paint slot is. */
  modelled: Image;
  beside: ReadBeside;
  reporter: Reporter;
}

export async function paintMembers(
  { skin, damage, canvas, ai }: PaintOptions,
  job: PaintJob,
): Promise<Member[]> {
  const { car, reporter } = job;
  const names = carMembers(car);
  const picture = async (path: string) => decodeImage(await namedFile(job.beside, path));
  const aiFiles = Array.isArray(ai) ? ai : [];
  const firstFile = skin ?? aiFiles[0];
  const own = resizeImage(
    dropAlpha(firstFile ? await picture(firstFile) : job.modelled),
    SKIN_SIDE,
    SKIN_SIDE,
  );
  const members = [skinMember(names.skin, own)];
  reporter.note(
    `The chooser shows a paint slot in red until the skin is in the game's user folder; "paddock install" puts it there.`,
  );

  if (damage) {
    const overlay = damage === true ? scratches() : await picture(damage);
    if (transparencyOf(overlay) === 'opaque')
      reporter.warn(
        'The damage picture has no transparency, so it will hide the paint wherever the car is hit.',
      );
    members.push(
      textureFormat.toMember(
        names.damage,
        imageToTexture(overlay, { transparency: 'alpha', side: SKIN_SIDE }),
      ),
    );
  }
  if (canvas)
    members.push(
      canvasFormat.toMember(names.canvas, imageToCanvas(canvas === true ? own : await picture(canvas))),
    );
  if (ai) {
    if (skin && aiFiles[0] && skin !== aiFiles[0])
      reporter.warn(`The first driver always wears the car's skin, so ${aiFiles[0]} is not used.`);
    const paint = bodyColour(job.body);
    const base = resizeImage(dropAlpha(job.modelled), SKIN_SIDE, SKIN_SIDE);
    for (let driver = 1; driver < AI_DRIVERS; driver++) {
      const image = aiFiles[driver]
        ? await picture(aiFiles[driver])
        : recoloured(base, paint, teamColours[driver - 1]);
      members.push(skinMember(names.aiPaint(driver), image));
    }
    if (car.toLowerCase() !== PRIMARY_CAR)
      reporter.note(
        'The AI drives only the car called viper, so its paints show once this car takes that place.',
      );
  }
  return members;
}
