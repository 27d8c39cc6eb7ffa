import { compassDirection } from '../../geometry/camera.ts';
import { radians } from '../../geometry/scalar.ts';
import { UP, type Vec3, addScaled, scale } from '../../geometry/vector.ts';
import type { Colour } from '../../media/image.ts';

/** The light of a time of day. Its strengths are red, green and blue, where 1 leaves a colour as it is. */
export interface Daylight {
  /** Toward the sun, and of unit length. */
  sun: Vec3;
  /** On a surface that faces the sun. */
  sunlight: Vec3;
  /** On every surface in the open. */
  skylight: Vec3;
  /** What the sky's picture is blended toward, and by how much. */
  glow?: { zenith: Colour; horizon: Colour; share: number };
}

const sunAt = (bearing: number, elevation: number): Vec3 =>
  addScaled(scale(compassDirection(bearing), Math.cos(radians(elevation))), UP, Math.sin(radians(elevation)));

// By day, level ground comes out just under full brightness, so that slopes toward the sun still show.
export const daylights = {
  dawn: {
    sun: sunAt(80, 13),
    sunlight: [1.3, 0.98, 0.62],
    skylight: [0.48, 0.5, 0.59],
    glow: { zenith: [92, 112, 170], horizon: [255, 200, 176], share: 0.7 },
  },
  morning: {
    sun: sunAt(120, 32),
    sunlight: [0.7, 0.66, 0.54],
    skylight: [0.57, 0.59, 0.64],
    glow: { zenith: [110, 160, 224], horizon: [244, 236, 216], share: 0.35 },
  },
  noon: { sun: sunAt(180, 68), sunlight: [0.38, 0.38, 0.37], skylight: [0.63, 0.63, 0.64] },
  afternoon: { sun: sunAt(226, 40), sunlight: [0.51, 0.51, 0.51], skylight: [0.62, 0.62, 0.62] },
  evening: {
    sun: sunAt(265, 19),
    sunlight: [1.36, 0.98, 0.48],
    skylight: [0.52, 0.5, 0.56],
    glow: { zenith: [84, 108, 168], horizon: [255, 184, 108], share: 0.72 },
  },
  dusk: {
    sun: sunAt(290, 9),
    sunlight: [1.1, 0.55, 0.22],
    skylight: [0.38, 0.39, 0.52],
    glow: { zenith: [30, 38, 86], horizon: [232, 118, 84], share: 0.88 },
  },
} satisfies Record<string, Daylight>;

export type TimeOfDay = keyof typeof daylights;
export const TIMES_OF_DAY = Object.keys(daylights) as [TimeOfDay, ...TimeOfDay[]];
