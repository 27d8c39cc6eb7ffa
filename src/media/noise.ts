import { scramble } from '../base/random.ts';

const eased = (share: number) => share * share * (3 - 2 * share);

/** Smooth noise from 0 to 1, with features about 1 apart, that never repeats. */
export function noiseAt(x: number, y: number, seed: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const corner = seed + column * 7919 + row * 104_729;
  const across = eased(x - column);
  const upper = scramble(corner) * (1 - across) + scramble(corner + 7919) * across;
  const lower = scramble(corner + 104_729) * (1 - across) + scramble(corner + 112_648) * across;
  return upper + (lower - upper) * eased(y - row);
}

/** How many features fit across and down a picture, and how strong they are. */
export type NoiseLayer = readonly [across: number, down: number, strength: number];

/** A value round 0 for each pixel of a picture that joins itself on all sides. A layer adds up to half its strength. */
export function tilingNoise(
  width: number,
  height: number,
  layers: readonly NoiseLayer[],
  seed: number,
): Float32Array {
  const field = new Float32Array(width * height);
  layers.forEach(([across, down, strength], layer) => {
    // Each row of the lattice is stretched once, and the pixels only blend two such rows.
    const rows = new Float32Array(width * down);
    for (let row = 0; row < down; row++) {
      const first = seed * 1_000_003 + layer * 100_003 + row * across;
      for (let x = 0; x < width; x++) {
        const place = (x * across) / width;
        const cell = Math.floor(place);
        const left = scramble(first + cell);
        const right = scramble(first + ((cell + 1) % across));
        rows[row * width + x] = strength * (left + (right - left) * eased(place - cell) - 0.5);
      }
    }
    for (let y = 0; y < height; y++) {
      const place = (y * down) / height;
      const share = eased(place % 1);
      const upper = Math.floor(place) * width;
      const lower = (upper + width) % rows.length;
      for (let x = 0; x < width; x++)
        field[y * width + x] += rows[upper + x] * (1 - share) + rows[lower + x] * share;
    }
  });
  return field;
}
