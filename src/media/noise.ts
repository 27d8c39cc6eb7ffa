import { hashToUnit } from '../base/random.ts';

const eased = (share: number) => share * share * (3 - 2 * share);

/** Smooth noise from 0 to 1, with features about 1 apart, that never repeats. */
export function noiseAt(x: number, y: number, seed: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const corner = seed + column * 7919 + row * 104_729;
  const across = eased(x - column);
  const upper = hashToUnit(corner) * (1 - across) + hashToUnit(corner + 7919) * across;
  const lower = hashToUnit(corner + 104_729) * (1 - across) + hashToUnit(corner + 112_648) * across;
  return upper + (lower - upper) * eased(y - row);
}

/** How many features fit across and down a picture, and how strong they are. */
export type NoiseLayer = readonly [across: number, down: number, strength: number];

/** One row of a lattice, whose `cells` values begin at the seed `first`, stretched smoothly over `row`. */
function stretchRow(row: Float32Array, first: number, cells: number): void {
  const step = cells / row.length;
  let left = hashToUnit(first);
  for (let cell = 0, x = 0; cell < cells; cell++) {
    const right = hashToUnit(cell + 1 < cells ? first + cell + 1 : first);
    for (; x * cells < (cell + 1) * row.length; x++)
      row[x] = left + (right - left) * eased(x * step - cell) - 0.5;
    left = right;
  }
}

function addRow(field: Float32Array, start: number, row: Float32Array, weight: number): void {
  for (let x = 0; x < row.length; x++) field[start + x] += row[x] * weight;
}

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
    const lattice = new Float32Array(down * width);
    const rows = Array.from({ length: down }, (_, row) => lattice.subarray(row * width, (row + 1) * width));
    rows.forEach((row, index) =>
      stretchRow(row, seed * 1_000_003 + layer * 100_003 + index * across, across),
    );
    for (let y = 0; y < height; y++) {
      const place = (y * down) / height;
      const share = eased(place % 1);
      addRow(field, y * width, rows[Math.floor(place)], strength * (1 - share));
      if (share > 0) addRow(field, y * width, rows[Math.ceil(place) % down], strength * share);
    }
  });
  return field;
}
