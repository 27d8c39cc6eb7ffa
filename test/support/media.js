import { expect } from 'vitest';
import { PaddockError } from '../../src/base/error.ts';
import { paintedImage } from '../../src/media/image.ts';
import { newMaterial } from '../../src/media/parts.ts';
import { lacks, run } from './run.js';

export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];
export const WHITE = [255, 255, 255, 255];

export const pixelAt = ({ width, data }, x, y) => [
  ...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1)),
];

/** Red and green above, blue and white below, so that any flip or turn shows. */
export const quarters = (width, height = width) =>
  paintedImage(width, height, (x, y) => [RED, GREEN, BLUE, WHITE][(2 * x >= width) + 2 * (2 * y >= height)]);

/** A square that faces -z, with its texture upright and unmirrored as seen from there. */
export const wallPart = ({ z = 0, half = 1, ...changes } = {}) => ({
  positions: Float32Array.of(-half, half, z, half, half, z, half, -half, z, -half, -half, z),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  uvs: Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1),
  material: newMaterial('wall'),
  ...changes,
});

/** The largest difference between two lists of numbers, which must be equally long. */
export function largestDifference(actual, expected) {
  expect(actual.length).toBe(expected.length);
  return actual.reduce((most, value, at) => Math.max(most, Math.abs(value - expected[at])), 0);
}

/** The same for pictures, where the colour of a wholly transparent pixel does not count. */
export function pictureDifference(actual, expected) {
  const shown = ({ data }) => data.map((byte, at) => (data[at | 3] === 0 ? 0 : byte));
  return largestDifference(shown(actual), shown(expected));
}

/** Damages one byte or cuts the file short; `read` must then give a value or Paddock's own error. */
export async function expectSurvivesDamage(bytes, [place, value, isCut], read) {
  const damaged = isCut ? bytes.slice(0, place % bytes.length) : bytes.with(place % bytes.length, value);
  await read(damaged).catch((error) => expect(error).toBeInstanceOf(PaddockError));
}

export const lacksFfmpeg = lacks('ffmpeg', ['-version']);

/** What ffmpeg writes to its standard output. */
export function ffmpeg(args) {
  const { status, stdout, stderr } = run('ffmpeg', ['-v', 'error', ...args], { encoding: 'buffer' });
  expect(status, String(stderr)).toBe(0);
  return new Uint8Array(stdout);
}

export const lacksLibjpeg = lacks('jpegtran', ['-version']);

/** What cjpeg, djpeg or jpegtran makes of `input`. */
export function libjpeg(program, args, input) {
  const { status, stdout, stderr } = run(program, args, { input, encoding: 'buffer', maxBuffer: 2 ** 28 });
  expect(status, String(stderr)).toBe(0);
  return new Uint8Array(stdout);
}

export const lacksBlender = lacks('blender');

/** Runs Python in an empty Blender scene, with `bpy` imported. */
export function blender(script, cwd) {
  // Blender 3.4's importer needs a name that newer numpy dropped.
  const start = 'import bpy, numpy\nnumpy.bool = bool\nbpy.ops.wm.read_factory_settings(use_empty=True)\n';
  const args = ['-b', '--factory-startup', '--python-exit-code', '1', '--python-expr', start + script];
  const { status, stderr } = run('blender', args, { cwd });
  expect(status, stderr).toBe(0);
}
