// The size of a picture that a game draws pixel for pixel, such as a stamp.
import type { NamedFile } from '../base/files.ts';
import { type Reporter, silent } from '../base/reporter.ts';
import { ENOUGH_FOR_TEXTURES, decodeImage } from '../media/image-file.ts';
import { type Image, blankImage, rowsOf } from '../media/image.ts';
import { resizeImage } from '../media/resize.ts';
import { frameHeightOf } from './stamp.ts';

type Size = Pick<Image, 'width' | 'height'>;

/** Of any screen mode that Viper Racing can be patched to. */
const LONGEST_SIDE = 2048;
const MENU_SCREEN = { width: 640, height: 480 };

export interface ScreenOptions {
  /** The width that the user asked for. */
  width?: number;
  frameCount?: number;
  /** What each frame is shrunk to fit, if the picture is far larger than any screen. */
  within?: Size;
  reporter?: Reporter;
}

/** Frame by frame, so that none bleeds into the next. */
function resizeFrames(image: Image, frameCount: number, { width, height }: Size): Image {
  const result = blankImage(width, frameCount * height);
  const rows = image.height / frameCount;
  for (let index = 0; index < frameCount; index++) {
    const frame = rowsOf(image, Math.floor(index * rows), Math.max(1, Math.floor(rows)));
    result.data.set(resizeImage(frame, width, height).data, 4 * width * height * index);
  }
  return result;
}

function scaleFor(frame: Size, { width, frameCount = 1, within = MENU_SCREEN }: ScreenOptions): number {
  if (width !== undefined) return width / frame.width;
  // A long strip may be meant to scroll, and small frames may be many.
  const isVast =
    Math.max(frame.width, frame.height) > LONGEST_SIDE &&
    frame.width * frame.height * frameCount > LONGEST_SIDE ** 2;
  return isVast ? Math.min(1, within.width / frame.width, within.height / frame.height) : 1;
}

/** A picture at its own size, unless another width is asked for or no screen could show it. */
export async function decodeForScreen(file: NamedFile, options: ScreenOptions): Promise<Image> {
  const { width: asked, frameCount = 1, within, reporter = silent } = options;
  const quick = await decodeImage(file, Math.max(ENOUGH_FOR_TEXTURES, 2 * (asked ?? within?.width ?? 0)));
  const from = quick.sizeInFile ?? quick;
  const frame = { width: from.width, height: frameHeightOf(from.height, frameCount) };
  const scale = scaleFor(frame, options);
  if (scale === 1) return quick.sizeInFile ? decodeImage(file) : quick;
  const [width, height] = [frame.width, frame.height].map((side) => Math.max(1, Math.round(scale * side)));
  if (asked === undefined) {
    const change = `${from.width} x ${from.height} to ${width} x ${frameCount * height} pixels`;
    reporter.note(
      `Resized from ${change}, since the game draws it pixel for pixel and no screen is as large.`,
      {
        code: 'image/larger-than-screen',
        remedy: 'For another size, resize the picture first.',
      },
    );
  }
  // A large progressive JPEG comes at an eighth of its size, whatever was asked for.
  const isCoarse = quick.sizeInFile && width > Math.max(quick.width, MENU_SCREEN.width);
  return resizeFrames(isCoarse ? await decodeImage(file) : quick, frameCount, { width, height });
}
