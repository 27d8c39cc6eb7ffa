import { type Vec3, add, addScaled } from '../geometry/vector.ts';
import { OPAQUE } from '../media/pixel.ts';
import { SKY_INSET } from '../assets/sky.ts';
import { compassDirection } from '../geometry/camera.ts';
import type { Paint } from './paint.ts';

const PANELS = 16;
const RADIUS = 500;
const TOP = 200;
/** The game lowers it for two of its own tracks, by name. */
const BOTTOM = -25;
const LID_HALF_SIDE = 707.1;
const LID_UV = 0.0128;

const quad = (corners: Vec3[], uvs: number[], paint: Paint) => ({
  positions: new Float32Array(corners.flat()),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  uvs: new Float32Array(uvs),
  paint,
});

/** The sky as the game builds it round the camera: four tiles four times over, and a lid from the first one's corner. */
export function skyRing(tiles: readonly Paint[], centre: Vec3) {
  const [low, high] = [SKY_INSET, 1 - SKY_INSET];
  const corner = (edge: number, height: number) =>
    addScaled(add(centre, [0, height, 0]), compassDirection(((edge - 0.5) * 360) / PANELS), RADIUS);
  const panels = Array.from({ length: PANELS }, (_, panel) =>
    quad(
      [corner(panel, TOP), corner(panel + 1, TOP), corner(panel + 1, BOTTOM), corner(panel, BOTTOM)],
      [low, low, high, low, high, high, low, high],
      tiles[panel % tiles.length],
    ),
  );
  // prettier-ignore
  const lidCorners = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
  const lid = lidCorners.map(([x, z]) => add(centre, [x * LID_HALF_SIDE, TOP, z * LID_HALF_SIDE]));
  return [...panels, quad(lid, Array<number>(8).fill(LID_UV), tiles[0])];
}

/** The one texel of the first tile that the game clears the screen with. */
export const backgroundOf = ({ levels: [top] }: Paint): number =>
  top[Math.min(0x81, top.length - 1)] | OPAQUE;
