import type { Theme } from '../themes/themes.ts';
import type { Roadside } from './roadside.ts';

/** Parts of the roadside that a style may dress differently. A later one overrides an earlier. */
export const ZONES = [
  'patches',
  'outside',
  'outsideBlocks',
  'slowCorners',
  'grid',
  'outsideGrid',
  'corners',
  'hairpins',
  'hairpinRunOff',
  'viewpoints',
] as const;
export type Zone = (typeof ZONES)[number];

/** An AI car never reverses, so after a spin it needs room to turn round. A project's own `runOff` leaves these out. */
export const TURNING_ZONES: readonly Zone[] = ['slowCorners', 'hairpinRunOff'];

export interface Style {
  /** Of a road that is given no width. */
  widthMetres: number;
  /** The degrees that corners lean in by, on an oval and on any other lap. */
  banking: { oval: number; other: number };
  /** The least verge inside a tight corner. AI cars aim at least 20 m ahead, so they cut it. */
  cuttingMetres: number;
  roadside: Roadside;
  zones: Partial<Record<Zone, Partial<Roadside>>>;
  hasPitLane: boolean;
  hasBrakingBoards: boolean;
  /** The road is cut into a steep slope, which walls hold back. */
  isMountain?: boolean;
  stands: { heightMetres: number; depthMetres: number; hasRoof: boolean };
  /** How far behind the barrier trees grow, and the share of that land that is left open. */
  woods: { nearestMetres: number; deepestMetres: number; clearings: number };
  /** Laid over the theme. */
  look: Partial<Theme>;
}

const circuit: Style = {
  widthMetres: 12,
  banking: { oval: 2, other: 2 },
  cuttingMetres: 7,
  roadside: {
    verge: 10,
    surface: 'grass',
    kerbs: 'corners',
    barrier: 'rail',
    catchFence: 1.9,
    pavement: 0,
    trees: 1,
    buildings: 'none',
  },
  zones: {
    slowCorners: { verge: 19 },
    grid: { verge: 5, barrier: 'boards' },
    outsideGrid: { buildings: 'stands' },
    corners: { verge: 22, surface: 'gravel', barrier: 'tyres' },
    hairpinRunOff: { verge: 32 },
    viewpoints: { buildings: 'stands' },
  },
  hasPitLane: true,
  hasBrakingBoards: true,
  stands: { heightMetres: 11, depthMetres: 13, hasRoof: true },
  woods: { nearestMetres: 7, deepestMetres: 110, clearings: 0.42 },
  look: {},
};

const street: Style = {
  ...circuit,
  widthMetres: 11,
  banking: { oval: 0, other: 0 },
  cuttingMetres: 4,
  roadside: {
    verge: 0.9,
    surface: 'asphalt',
    kerbs: 'corners',
    barrier: 'concrete',
    catchFence: 2.4,
    pavement: 6,
    trees: 0.3,
    buildings: 'town',
  },
  zones: {
    grid: { barrier: 'boards' },
    outsideGrid: { buildings: 'stands' },
    corners: { verge: 2.5, barrier: 'tyres' },
    hairpins: { verge: 4.5 },
  },
  hasBrakingBoards: false,
  woods: { nearestMetres: 3.2, deepestMetres: 50, clearings: 0.45 },
  look: { road: 'street', isTown: true, hillMetres: 0 },
};

const speedway: Style = {
  ...circuit,
  widthMetres: 17,
  banking: { oval: 18, other: 4 },
  roadside: {
    verge: 15,
    surface: 'apron',
    kerbs: false,
    barrier: 'concrete',
    catchFence: 0,
    pavement: 0,
    trees: 0.15,
    buildings: 'none',
  },
  zones: {
    outside: { verge: 0.7, surface: 'asphalt', catchFence: 4.5, trees: 0.6 },
    outsideBlocks: { buildings: 'stands' },
    outsideGrid: { barrier: 'boards' },
    hairpins: { verge: 15 },
  },
  hasBrakingBoards: false,
  stands: { heightMetres: 19, depthMetres: 26, hasRoof: false },
  woods: { nearestMetres: 12, deepestMetres: 110, clearings: 0.42 },
  look: { road: 'oval', hillMetres: 5 },
};

const rally: Style = {
  ...circuit,
  widthMetres: 7,
  cuttingMetres: 6,
  roadside: {
    verge: 4.5,
    surface: 'bank',
    kerbs: false,
    barrier: 'none',
    catchFence: 0,
    pavement: 0,
    trees: 3,
    buildings: 'none',
  },
  zones: {
    patches: { surface: 'ditch' },
    grid: { surface: 'ditch', barrier: 'fence', trees: 1.5 },
    corners: { verge: 6, surface: 'bank' },
    viewpoints: { surface: 'ditch', barrier: 'fence' },
  },
  hasPitLane: false,
  hasBrakingBoards: false,
  woods: { nearestMetres: 1.5, deepestMetres: 60, clearings: 0.2 },
  look: { road: 'dirt', mowing: 0 },
};

const mountain: Style = {
  ...rally,
  widthMetres: 7.5,
  banking: { oval: 0, other: 0 },
  cuttingMetres: 7,
  roadside: { ...rally.roadside, verge: 1.4, surface: 'dirt', barrier: 'stone', trees: 0.8 },
  zones: { patches: { barrier: 'rail' }, corners: { verge: 2.5, barrier: 'stone' } },
  isMountain: true,
  woods: { nearestMetres: 4, deepestMetres: 90, clearings: 0.45 },
  look: {
    road: 'street',
    mowing: 0,
    dirt: [138, 130, 112],
    trees: ['conifer', 'conifer'],
    farHillHeight: 0.4,
  },
};

export const styles = { circuit, street, speedway, rally, mountain };

export type StyleName = keyof typeof styles;
export const STYLE_NAMES = Object.keys(styles) as [StyleName, ...StyleName[]];
