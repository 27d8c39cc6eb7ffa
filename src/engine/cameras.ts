// The rows of `camera.tab` (docs/formats/viper-tracks.md).
import { type Table, newTable } from '../formats/viper/table.ts';
import { rotatedAbout } from '../geometry/rotation.ts';
import { degrees, radians } from '../geometry/scalar.ts';
import {
  type Vec3,
  add,
  distance,
  length,
  addScaled,
  normalised,
  scale,
  subtract,
} from '../geometry/vector.ts';

const COLUMN_WIDTHS = [13, 9, 9, 9, 9, 9, 9];

/** Any other type stops the game. */
export const CAMERA_TYPES: readonly string[] = ['fixed', 'pan', 'pan_zoom', 'chase'];

export interface TvCamera {
  /** In lower case. */
  type: string;
  position: Vec3;
  /** For `fixed`, a rotation vector in degrees; for the others, how the camera closes in on the car. */
  settings: Vec3;
}

export function readCameras({ rows }: Table): TvCamera[] {
  return rows.map(([type, ...cells]) => {
    const [x, y, z, a, b, c] = Array.from({ length: 6 }, (_, column) => parseFloat(cells[column]) || 0);
    return { type: type.trim().toLowerCase(), position: [x, y, z], settings: [a, b, c] };
  });
}

export function cameraTable(cameras: readonly TvCamera[]): Table {
  // Cells hold eight characters, and two decimals keep -5000 m inside that.
  const cell = (value: number) => value.toFixed(2).slice(0, 8);
  const rows = cameras.map(({ type, position, settings }) => [type, ...[...position, ...settings].map(cell)]);
  return newTable(COLUMN_WIDTHS, rows);
}

/** A camera that follows the car, with the zoom that shipped tracks use. */
export const followingCamera = (position: Vec3): TvCamera => ({
  type: 'pan_zoom',
  position,
  settings: [0.8, 5, 0],
});

/** A camera that looks one way, with a level horizon. */
export function fixedCamera(position: Vec3, direction: Vec3): TvCamera {
  const [x, y, z] = normalised(direction);
  const halfYaw = Math.atan2(x, z) / 2;
  const halfPitch = -Math.asin(y) / 2;
  // The quaternion of a pitch about x followed by a yaw about y.
  const axis: Vec3 = [
    Math.cos(halfYaw) * Math.sin(halfPitch),
    Math.sin(halfYaw) * Math.cos(halfPitch),
    -Math.sin(halfYaw) * Math.sin(halfPitch),
  ];
  const angle = 2 * Math.atan2(length(axis), Math.cos(halfYaw) * Math.cos(halfPitch));
  return { type: 'fixed', position, settings: scale(normalised(axis), degrees(angle)) };
}

/** The way that a `fixed` camera looks: +z, turned by its rotation vector. */
export function fixedDirection({ settings }: TvCamera): Vec3 {
  return rotatedAbout([0, 0, 1], normalised(settings), radians(length(settings)));
}

/** The TV view of a car, from the nearest camera after row 0, which serves another view. */
export function tvView(cameras: readonly TvCamera[], car: Vec3): { eye: Vec3; direction: Vec3 } | undefined {
  const [camera] = cameras.slice(1).sort((a, b) => distance(a.position, car) - distance(b.position, car));
  if (!camera) return undefined;
  const { type, position, settings } = camera;
  if (type === 'fixed') return { eye: position, direction: fixedDirection(camera) };
  const aim = subtract(add(car, [0, 1, 0]), position);
  const closer =
    type === 'pan_zoom' ? settings[0] * (length(aim) - settings[1]) : type === 'pan' ? settings[0] : 0;
  const direction = normalised(aim);
  return { eye: addScaled(position, direction, closer), direction };
}
