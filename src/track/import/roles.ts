import { Surface } from '../../engine/surfaces.ts';

export const NAMED_SURFACES = {
  road: Surface.road,
  grass: Surface.grass,
  dirt: Surface.dirt,
  water: Surface.water,
  kerb: Surface.kerb,
} as const;

/** What an object can be besides ground (docs/guides/track-from-blender.md). */
export const OTHER_ROLES = [
  'wall',
  'scenery',
  'billboard',
  'sign',
  'obstacle',
  'solid',
  'auto',
  'start',
  'camera',
  'centreline',
  'racingline',
  'sky',
  'ignore',
] as const;

export type Role = 'ground' | (typeof OTHER_ROLES)[number];

export const ROLE_WORDS = [...Object.keys(NAMED_SURFACES), ...OTHER_ROLES];
