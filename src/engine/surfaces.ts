import { camelToWords } from '../base/words.ts';

/** The codes that have a known use. */
export const Surface = { road: 0, grass: 10, smoothGrass: 11, water: 14, kerb: 16, dirt: 20 } as const;

/** As in `smooth grass`, for a code that has a known use. */
export function surfaceName(code: number): string | undefined {
  const name = Object.entries(Surface).find(([, known]) => known === code)?.[0];
  return name && camelToWords(name);
}

export interface SurfaceEffect {
  /** Multiplies tyre friction. Water has none: wheels do not touch it. */
  grip: number;
  /** A force of this times the wheel load, at 57.8 m/s and above; less in proportion below. */
  drag: number;
  /** Multiplies the random kicks to the suspension. */
  bump: number;
}

const effects = {
  road: { grip: 1, drag: 0, bump: 0 },
  water: { grip: 0, drag: 0, bump: 0 },
  grass: { grip: 0.8, drag: 2.5, bump: 9 },
  smoothGrass: { grip: 0.8, drag: 2.5, bump: 3 },
  dusty: { grip: 0.9, drag: 0.2, bump: 3 },
  other: { grip: 0.9, drag: 0.1, bump: 3 },
};

/** What a surface code does to a wheel (docs/formats/viper-tracks.md). */
export function surfaceEffect(code: number): Readonly<SurfaceEffect> {
  if (code === Surface.road) return effects.road;
  if (code === Surface.water) return effects.water;
  if (code === Surface.grass) return effects.grass;
  if (code === 11 || code === 13 || code === 15) return effects.smoothGrass;
  return code === 21 ? effects.dusty : effects.other;
}
