// What can lie beside the road. A style gives a `Roadside` for every place, and a project's sections override it.
import type { TextureRole } from '../themes/textures.ts';
import type { MaterialName } from './ground-materials.ts';

/** One strip of a verge. */
export interface Band {
  material: MaterialName;
  /** How far from the road it ends, in a verge of some width. */
  reach: (width: number) => number;
  /** Of its far edge above the road's, in metres. */
  rise?: number;
}

const rest = (material: MaterialName, rise = 0): Band => ({ material, reach: (width) => width, rise });
const shoulder: Band = { material: 'shoulder', reach: (width) => Math.min(1.2, 0.3 * width) };
const ditch: Band = { material: 'rough', reach: (width) => 0.62 * width, rise: -0.45 };

/** Every verge has three bands from the road outward, so that any can blend into any other. The first two may be absent. */
type Bands = [Band | undefined, Band | undefined, Band];

export const VERGES = {
  grass: [undefined, undefined, rest('lawn')],
  gravel: [
    { material: 'gravel', reach: (width) => Math.max(width - 2, 0.7 * width) },
    undefined,
    rest('lawn'),
  ],
  asphalt: [undefined, undefined, rest('asphalt')],
  apron: [{ material: 'apron', reach: (width) => Math.min(6, width) }, undefined, rest('lawn')],
  pavement: [undefined, undefined, rest('pavement')],
  dirt: [undefined, undefined, rest('dirt')],
  bank: [shoulder, undefined, rest('rough', 1.5)],
  ditch: [shoulder, ditch, rest('rough', 0.3)],
} satisfies Record<string, Bands>;

/** With those for very long laps, in which the first band has taken in the next. */
export const ALL_VERGES = {
  ...VERGES,
  wideGravel: [rest('gravel'), undefined, rest('lawn')],
  earthBank: [rest('bank', 1), undefined, rest('rough', 1)],
  earthDitch: [{ ...ditch, material: 'bank' }, undefined, rest('rough', 0.3)],
} satisfies Record<string, Bands>;

/** The picture of each barrier, its height, and how many metres of it the picture covers. */
export const BARRIERS = {
  rail: { texture: 'barrier', top: 1.1, repeatMetres: 4 },
  concrete: { texture: 'concrete', top: 1.1, repeatMetres: 8 },
  tyres: { texture: 'tyres', top: 1.1, repeatMetres: 3 },
  boards: { texture: 'hoarding', top: 1.1, repeatMetres: 12 },
  fence: { texture: 'timber', top: 1.2, repeatMetres: 3 },
  stone: { texture: 'parapet', top: 0.8, repeatMetres: 4 },
  hedge: { texture: 'hedge', top: 2, repeatMetres: 5 },
} satisfies Record<string, { texture: TextureRole; top: number; repeatMetres: number }>;

/** One side of the road at one place. */
export interface Roadside {
  /** Metres from the road's edge to the barrier, where there is room for them. */
  verge: number;
  surface: keyof typeof ALL_VERGES;
  kerbs: boolean | 'corners' | 'tightCorners';
  barrier: keyof typeof BARRIERS | 'none';
  /** Metres of wire fence on top of the barrier. */
  catchFence: number;
  /** Metres of pavement behind the barrier. */
  pavement: number;
  /** Multiplies the theme's number of trees. */
  trees: number;
  buildings: 'none' | 'stands' | 'town';
  /** Keys of the settings' `adverts`, shown in turn along the barrier. */
  adverts?: string[];
  tunnel?: boolean;
  /** The pit garages stand in place of a barrier. */
  isGarage?: boolean;
  /** A section chose the barrier, so it stands however short it is, and whatever `walls` says. */
  isBarrierChosen?: boolean;
  /** The index of the section that chose the buildings, which then come before a map's. */
  buildingsSection?: number;
  /** A section chose the trees, so they grow whether or not a map has a wood there. */
  areTreesChosen?: boolean;
}
