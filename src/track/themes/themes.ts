import type { Colour } from '../../media/image.ts';

export type TreeKind = 'broadleaf' | 'conifer' | 'cactus' | 'bush';

/** The colours and planting from which a track's textures and surroundings are made. */
export interface Theme {
  /** How the road is surfaced and marked. */
  road: 'circuit' | 'street' | 'oval' | 'dirt';
  /** The land is paved, and roofs line the horizon. */
  isTown: boolean;
  asphalt: Colour;
  dirt: Colour;
  kerbStripe: Colour;
  /** The land's two shades. */
  land: [Colour, Colour];
  /** How strongly the run-off is mown in stripes. */
  mowing: number;
  gravel: Colour;
  foliage: [Colour, Colour];
  trees: [TreeKind, TreeKind];
  treesPerKilometre: number;
  hillMetres: number;
  zenith: Colour;
  horizon: Colour;
  /** The share of the sky that is cloud. */
  cloud: number;
  farHills: Colour;
  /** How far up the sky the far hills reach, as a share of it. */
  farHillHeight: number;
}

const parkland: Theme = {
  road: 'circuit',
  isTown: false,
  asphalt: [88, 89, 94],
  dirt: [150, 124, 92],
  kerbStripe: [204, 38, 34],
  land: [
    [74, 116, 50],
    [104, 140, 62],
  ],
  mowing: 0.07,
  gravel: [196, 178, 140],
  foliage: [
    [66, 112, 44],
    [42, 86, 48],
  ],
  trees: ['broadleaf', 'conifer'],
  treesPerKilometre: 220,
  hillMetres: 16,
  zenith: [84, 138, 212],
  horizon: [198, 218, 236],
  cloud: 0.42,
  farHills: [92, 124, 112],
  farHillHeight: 0.13,
};

export const themes = {
  parkland,
  autumn: {
    ...parkland,
    kerbStripe: [36, 72, 168],
    land: [
      [108, 116, 54],
      [142, 132, 66],
    ],
    foliage: [
      [196, 112, 36],
      [168, 62, 34],
    ],
    trees: ['broadleaf', 'broadleaf'],
    zenith: [104, 132, 184],
    horizon: [240, 212, 176],
    cloud: 0.52,
    farHills: [132, 108, 88],
  },
  desert: {
    ...parkland,
    asphalt: [104, 100, 98],
    dirt: [172, 122, 84],
    land: [
      [192, 156, 106],
      [214, 184, 134],
    ],
    mowing: 0,
    gravel: [168, 122, 88],
    foliage: [
      [84, 122, 70],
      [124, 126, 72],
    ],
    trees: ['cactus', 'bush'],
    treesPerKilometre: 110,
    hillMetres: 22,
    zenith: [66, 128, 214],
    horizon: [230, 222, 204],
    cloud: 0.2,
    farHills: [172, 120, 92],
    farHillHeight: 0.2,
  },
  alpine: {
    ...parkland,
    asphalt: [78, 80, 88],
    dirt: [168, 166, 170],
    land: [
      [212, 222, 236],
      [242, 245, 250],
    ],
    mowing: 0,
    gravel: [160, 162, 168],
    foliage: [
      [40, 80, 58],
      [58, 92, 78],
    ],
    trees: ['conifer', 'conifer'],
    hillMetres: 34,
    zenith: [70, 122, 200],
    horizon: [208, 222, 240],
    cloud: 0.34,
    farHills: [150, 166, 194],
    farHillHeight: 0.38,
  },
} satisfies Record<string, Theme>;

export type ThemeName = keyof typeof themes;
export const THEME_NAMES = Object.keys(themes) as [ThemeName, ...ThemeName[]];
