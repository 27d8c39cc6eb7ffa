import type { Image } from '../../media/image.ts';
import type { TrackTexture } from '../track-scene.ts';
import * as built from './built-textures.ts';
import * as ground from './ground-textures.ts';
import { boundaryTexture, treeTexture } from './plant-textures.ts';
import type { Theme } from './themes.ts';

interface Recipe extends Omit<TrackTexture, 'image'> {
  /** For people who supply their own. */
  about: string;
  paint: (theme: Theme, title: string) => Image;
}

const cutOut = { transparency: 'keyed', clampV: true } as const;

/** Every texture of a generated track, by the name under which a project replaces it. */
export const recipes = {
  road: {
    about: 'The whole width of the road with its edge lines, 16 m of its length.',
    paint: ground.roadTexture,
    clampU: true,
  },
  asphalt: { about: 'Road with no lines, where two roads meet; 4 m square.', paint: ground.asphaltTexture },
  kerb: {
    about: 'The width of a kerb, road side on the left, and 3 m of its length.',
    paint: ground.kerbTexture,
    clampU: true,
  },
  startLine: { about: 'The start line; 1.6 m square.', paint: ground.chequerTexture },
  runOff: {
    about: 'The ground between road and barrier; 16 m square.',
    paint: (theme) => ground.landTexture(theme, true),
  },
  gravel: { about: 'Gravel traps; 6 m square.', paint: ground.gravelTexture },
  terrain: {
    about: 'The land beyond the barriers; 24 m square.',
    paint: (theme) => ground.landTexture(theme, false),
  },
  barrier: { about: 'The ordinary barrier; 4 m of it.', paint: built.barrierTexture, clampV: true },
  tyres: { about: 'The barrier behind gravel traps; 3 m of it.', paint: built.tyresTexture, clampV: true },
  hoarding: {
    about: 'The barrier along the start straight; 12 m of it.',
    paint: built.hoardingTexture,
    clampV: true,
  },
  fence: {
    about: 'The fence on top of the barriers, with transparency; 5 m of it.',
    paint: built.fenceTexture,
    ...cutOut,
  },
  tree: {
    about: 'The commoner tree, with transparency.',
    paint: (theme) => treeTexture(theme, 0),
    ...cutOut,
    clampU: true,
  },
  otherTree: {
    about: 'The rarer tree, with transparency.',
    paint: (theme) => treeTexture(theme, 1),
    ...cutOut,
    clampU: true,
  },
  boundary: {
    about: 'The woods round the edge of the world, with transparency; 80 m of them.',
    paint: boundaryTexture,
    ...cutOut,
  },
  banner: {
    about: 'The board on the start gantry, about five times as wide as high.',
    paint: (_, title) => built.bannerTexture(title),
    clampU: true,
    clampV: true,
  },
  crowd: { about: 'The seats of a grandstand; 10 m of its length.', paint: built.crowdTexture },
  pits: {
    about: 'One garage of the pit building, 7 m wide and high.',
    paint: built.pitsTexture,
    clampV: true,
  },
  paint: { about: 'Grid marks, and tinted for the gantry and roofs.', paint: built.plainTexture },
} satisfies Record<string, Recipe>;

export type TextureRole = keyof typeof recipes;
export const TEXTURE_ROLES = Object.keys(recipes) as TextureRole[];

/** A car's texture would hide a track's of the same name, so ours have a prefix. */
export const memberOf = (role: TextureRole): string => `pd${role.toLowerCase()}.tex`;

/** The theme's texture for a role, or the user's own picture with the same settings. */
export function themeTexture(role: TextureRole, theme: Theme, title: string, own?: Image): TrackTexture {
  const { paint, transparency = 'opaque', clampU, clampV }: Recipe = recipes[role];
  return { image: own ?? paint(theme, title), transparency, clampU, clampV };
}
