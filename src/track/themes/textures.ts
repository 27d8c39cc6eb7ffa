import { memoise } from '../../base/memoise.ts';
import type { Image } from '../../media/image.ts';
import type { TrackTexture } from '../track-scene.ts';
import { boundaryTexture, hedgeTexture, treeTexture, treeTopTexture } from './plant-textures.ts';
import { rockTexture, stoneTexture } from './stone-textures.ts';
import type { Theme } from './themes.ts';
import * as built from './built-textures.ts';
import * as ground from './ground-textures.ts';
import * as town from './town-textures.ts';

interface Recipe extends Omit<TrackTexture, 'image'> {
  /** For people who supply their own. */
  about: string;
  paint: (theme: Theme, title: string) => Image;
}

const clamped = { clampU: true, clampV: true } as const;
const cutOut = { transparency: 'keyed', clampV: true } as const;
const sprite = { ...cutOut, ...clamped };

/** Every texture of a generated track, by the name under which a project replaces it. */
export const recipes = {
  road: {
    about: 'The whole width of the road with its edge lines, 16 m of its length.',
    paint: ground.roadTexture,
    clampU: true,
  },
  asphalt: {
    about: 'Road with no lines, for junctions and verges; 4 m square.',
    paint: ground.asphaltTexture,
  },
  kerb: {
    about: 'The width of a kerb, road side on the left, and 3 m of its length.',
    paint: ground.kerbTexture,
    clampU: true,
  },
  apron: {
    about: "A speedway's apron, road side on the left; 8 m of it.",
    paint: ground.apronTexture,
    clampU: true,
  },
  pitLane: {
    about: 'The width of the pit lane, wall on the left; 7 m of it.',
    paint: ground.pitLaneTexture,
    clampU: true,
  },
  pavement: { about: 'Pavements; 3 m square.', paint: ground.pavementTexture },
  shoulder: {
    about: 'The edge of a dirt road, road side on the left; 6 m of it.',
    paint: ground.shoulderTexture,
    clampU: true,
  },
  dirt: { about: 'Dirt verges; 6 m square.', paint: ground.dirtTexture },
  rough: { about: 'Banks and ditches; 6 m square.', paint: ground.roughTexture },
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
  forest: { about: "The ground in a map's woods; 48 m square.", paint: ground.forestTexture },
  rock: { about: 'Steep mountainsides; 28 m square.', paint: rockTexture },
  stone: { about: 'Retaining walls; 4 m square.', paint: () => stoneTexture() },
  parapet: { about: 'A low stone wall; 4 m of it.', paint: () => stoneTexture(32), clampV: true },
  water: { about: "A map's sea and lakes; 30 m square.", paint: ground.waterTexture },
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
  catchFence: { about: 'The same, where it is over 2 m high.', paint: built.catchFenceTexture, ...cutOut },
  concrete: { about: 'A concrete barrier; 8 m of it.', paint: built.concreteTexture, clampV: true },
  timber: { about: 'A wooden fence, with transparency; 3 m of it.', paint: built.timberTexture, ...cutOut },
  hedge: { about: 'A hedge, with transparency; 5 m of it.', paint: hedgeTexture, ...cutOut },
  tree: {
    about: 'The commoner tree, with transparency.',
    paint: (theme) => treeTexture(theme, 0),
    ...sprite,
  },
  otherTree: {
    about: 'The rarer tree, with transparency.',
    paint: (theme) => treeTexture(theme, 1),
    ...sprite,
  },
  treeTop: {
    about: 'A tree from above, in grey, with transparency.',
    paint: treeTopTexture,
    ...sprite,
  },
  boundary: {
    about: 'The woods or town round the edge of the world, with transparency; 80 m of it.',
    paint: (theme) => (theme.isTown ? town.skylineTexture : boundaryTexture)(theme),
    ...cutOut,
  },
  banner: {
    about: 'The board on the start gantry, about five times as wide as high.',
    paint: (_, title) => built.bannerTexture(title),
    ...clamped,
  },
  finish: {
    about: "The same, at a stage's finish.",
    paint: () => built.bannerTexture('Finish'),
    ...clamped,
  },
  crowd: { about: 'The seats of a grandstand; 10 m of its length.', paint: built.crowdTexture },
  pits: {
    about: 'One garage of the pit building, 7 m wide and high.',
    paint: built.pitsTexture,
    clampV: true,
  },
  shops: {
    about: "The ground floor of a town's buildings; 14 m of it.",
    paint: town.shopsTexture,
    clampV: true,
  },
  flats: { about: 'One window of one storey, tinted for each building.', paint: town.flatsTexture },
  balconies: { about: 'The same, for a second kind of building.', paint: town.balconiesTexture },
  brickFlats: { about: 'The same, not tinted, for a third.', paint: town.brickFlatsTexture },
  offices: { about: 'The same, for the tallest.', paint: town.officesTexture },
  tunnel: { about: "A tunnel's wall; 8 m of it.", paint: town.tunnelTexture, clampV: true },
  paint: { about: 'Grid marks, and tinted for the gantry and roofs.', paint: built.plainTexture },
} satisfies Record<string, Recipe>;

export type TextureRole = keyof typeof recipes;
export const TEXTURE_ROLES = Object.keys(recipes) as TextureRole[];

/** A car's texture would hide a track's of the same name, so ours have a prefix. */
export const memberOf = memoise((role: TextureRole) => `pd${role.toLowerCase().slice(0, 9)}.tex`);

/** The theme's texture for a role, or the user's own picture with the same settings. */
export function themeTexture(role: TextureRole, theme: Theme, title: string, own?: Image): TrackTexture {
  const { paint, transparency = 'opaque', clampU, clampV }: Recipe = recipes[role];
  return { image: own ?? paint(theme, title), transparency, clampU, clampV };
}
