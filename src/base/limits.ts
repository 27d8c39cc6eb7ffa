import { PaddockError } from './error.ts';

const MiB = 1024 * 1024;

/** Paddock's own limits on input, set well above what users bring. The games' limits are in `engine/`. */
export const inputLimits = {
  fileBytes: { most: 512 * MiB, what: 'bytes in one file' },
  textBytes: { most: 256 * MiB, what: 'bytes in one text file' },
  nesting: { most: 200, what: 'levels of nesting' },
  imagePixels: { most: 8192 * 8192, what: 'pixels in one picture' },
  soundSamples: { most: 48_000 * 60 * 20, what: 'samples in one sound' },
  triangles: { most: 3_000_000, what: 'triangles in one model' },
  sceneObjects: { most: 100_000, what: 'objects in one model' },
  outlinePoints: { most: 1_000_000, what: 'points in one outline' },
  lapMetres: { most: 100_000, what: 'metres in one lap' },
  packFiles: { most: 20_000, what: 'files in one pack' },
  packBytes: { most: 2048 * MiB, what: 'unpacked bytes in one pack' },
} as const;

/** Refuses an amount past its limit. Call it before allocating for that amount. */
export function enforceLimit(limit: keyof typeof inputLimits, amount: number): void {
  const { most, what } = inputLimits[limit];
  if (amount <= most) return;
  const figure = (value: number) => Math.round(value).toLocaleString('en-US');
  throw new PaddockError(`Paddock takes at most ${figure(most)} ${what}, and this has ${figure(amount)}.`, {
    remedy: 'Make it smaller or split it, then try again.',
  });
}
