import type { Vec3 } from '../../geometry/vector.ts';
import { fillRectangle, filledImage } from '../../media/draw.ts';
import { drawText } from '../../media/lettering.ts';
import type { Sign, TrackTexture } from '../track-scene.ts';
import { Visuals, standingBox } from './visuals.ts';

const BOARD_HEIGHT_METRES = 1.2;
const POST_HEIGHT_METRES = 0.6;

/** Longer text gets a wider board. */
const aspectOf = (text: string) => (text.length <= 4 ? 1.5 : text.length <= 10 ? 3 : 4);

/** Black lettering on a white board with a red rim. */
export function signTexture(text: string): TrackTexture {
  const [width, height] = [64 * aspectOf(text), 64];
  const image = filledImage(width, height, [200, 36, 32]);
  fillRectangle(image, [4, 4], width - 8, height - 8, [246, 246, 240]);
  drawText(image, text, [width / 2, height / 2], {
    size: 38,
    colour: [20, 20, 24],
    align: 'centre',
    weight: 0.2,
    mostWidth: width - 16,
  });
  return { image, transparency: 'opaque', clampU: true, clampV: true };
}

/**
 * A board on a post that cars knock down, lettered on both sides. `texture` is the member name under which
 * `signTexture(text)` is stored, and `facing` is level and of unit length.
 */
export function letteredSign(text: string, texture: string, foot: Vec3, facing: Vec3): Sign {
  const width = BOARD_HEIGHT_METRES * aspectOf(text);
  const visuals = new Visuals();
  const rim = { texture, window: [0.01, 0.01, 0.02, 0.02] } as const;
  const board = standingBox([0, POST_HEIGHT_METRES, 0], facing, [width, BOARD_HEIGHT_METRES, 0.1]);
  visuals.addBox(board, rim, { front: { texture, normal: [0, 1, 0] }, back: { texture, normal: [0, 1, 0] } });
  visuals.addBox(standingBox([0, 0, 0], facing, [0.14, POST_HEIGHT_METRES, 0.08]), {
    ...rim,
    colour: [70, 255, 255],
  });
  return { foot, height: POST_HEIGHT_METRES + BOARD_HEIGHT_METRES, radius: 0.4, visuals: visuals.build() };
}
