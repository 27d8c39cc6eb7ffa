import type { Advice } from './advice.ts';
import { PaddockError, type Place } from './error.ts';
import { formatNumber } from './words.ts';

const MiB = 1024 * 1024;

/**
 * Paddock's own limits on input, set well above what users bring (docs/limits.md).
 * The games' limits are in `engine/`.
 */
export const inputLimits = {
  fileBytes: { most: 512 * MiB, what: 'bytes in one file' },
  textBytes: { most: 256 * MiB, what: 'bytes in one text file' },
  textLines: { most: 20_000_000, what: 'lines in one text file' },
  jsonValues: { most: 20_000_000, what: 'values in one JSON file' },
  xmlElements: { most: 20_000_000, what: 'elements in one XML file' },
  nesting: { most: 200, what: 'levels of nesting' },
  imagePixels: { most: 8192 * 8192, what: 'pixels in one picture' },
  soundSamples: { most: 48_000 * 60 * 20, what: 'samples in one sound' },
  triangles: { most: 3_000_000, what: 'triangles in one model' },
  modelBytes: { most: 512 * MiB, what: 'unpacked bytes in one model' },
  groundTriangles: { most: 500_000, what: 'triangles in one ground file' },
  // Millimetres no longer fit a float32 much further out.
  groundMetres: { most: 16_000, what: "metres from a ground file's origin to its corners" },
  sceneObjects: { most: 100_000, what: 'objects in one model' },
  outlinePoints: { most: 1_000_000, what: 'points in one outline' },
  outlinePieces: { most: 10_000, what: 'separate pieces in one lap' },
  packedMapBytes: { most: 32 * MiB, what: 'bytes in one .osm.pbf map' },
  mapBytes: { most: 128 * MiB, what: 'bytes in one map as text, or once unpacked' },
  mapNodes: { most: 6_000_000, what: 'nodes in one map' },
  mapWays: { most: 800_000, what: 'ways in one map' },
  lapMetres: { most: 100_000, what: 'metres in one lap' },
  raceLaps: { most: 100, what: 'laps in one race' },
  sceneMetres: { most: 1_000_000, what: "metres from a track's origin to its scenery" },
  edgeMetres: { most: 1_000_000, what: 'metres of wall, or of open edge of ground, in one track' },
  props: { most: 10_000, what: 'props in one project' },
  packFiles: { most: 20_000, what: 'files in one pack, archive or unpacked folder' },
  packBytes: { most: 2048 * MiB, what: 'unpacked bytes in one pack' },
  packMods: { most: 1000, what: 'mods in one pack' },
} as const;

type Limit = keyof typeof inputLimits;

/** A pack that grows past both is a decompression bomb. Real mods grow about threefold, and a small pack does no harm. */
export const packGrowth = { mostTimes: 200, harmlessBytes: 64 * MiB } as const;

/** Refuses an amount past its limit. Call it before allocating for that amount. */
export function enforceLimit(limit: Limit, amount: number, details?: Place & { remedy?: Advice }): void {
  const { most, what } = inputLimits[limit];
  if (amount <= most) return;
  if (!Number.isFinite(amount))
    throw new PaddockError(`The number of ${what} is damaged.`, { code: 'file/damaged', ...details });
  throw new PaddockError(
    `Paddock takes at most ${formatNumber(most)} ${what}, and this has ${formatNumber(amount)}.`,
    {
      code: 'limit/exceeded',
      remedy: 'Make it smaller or split it, then try again.',
      ...details,
    },
  );
}

export const CUT_OUT_A_MAP =
  'Cut out a few kilometres round the circuit, as with `osmium extract --bbox WEST,SOUTH,EAST,NORTH big.osm.pbf -o part.osm.pbf`, or Export at openstreetmap.org.';

export const enforceMapSize = (isPacked: boolean, bytes: number): void =>
  enforceLimit(isPacked ? 'packedMapBytes' : 'mapBytes', bytes, { remedy: CUT_OUT_A_MAP });

/**
 * Refuses a text in which the global pattern `mark` occurs too often. Call it before a parser, which needs
 * many times the text's size for what it builds.
 */
export function enforceCount(limit: Limit, text: string, mark: RegExp): void {
  if (text.length <= inputLimits[limit].most) return;
  let count = 0;
  while (mark.test(text)) count++;
  enforceLimit(limit, count);
}
