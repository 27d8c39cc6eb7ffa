import { Surface } from '../../engine/surfaces.ts';
import type { TextureRole } from '../themes/textures.ts';

interface GroundMaterial {
  texture: TextureRole;
  surface: number;
  /** How much ground one repeat of the texture covers. */
  metres: number;
  /** `stretched` spans its strip once, and `tiled` repeats across it. Without it, it is laid square to the map. */
  across?: 'stretched' | 'tiled';
  /** The share of a stretched picture that is left out, on the road's side. */
  cropped?: number;
  /** How far its brightness wanders. */
  mottling: number;
}

const { road, kerb, dirt, grass, smoothGrass, water } = Surface;

// Only the lap itself has the road's code, so that the AI treats all other paving as off the road.
const materials = {
  startLine: { texture: 'startLine', surface: road, metres: 1.6, mottling: 0 },
  paint: { texture: 'paint', surface: road, metres: 4, mottling: 0 },
  road: { texture: 'road', surface: road, metres: 16, across: 'stretched', mottling: 0.08 },
  junction: { texture: 'asphalt', surface: road, metres: 4, mottling: 0.08 },
  kerb: { texture: 'kerb', surface: kerb, metres: 3, across: 'stretched', mottling: 0 },
  pitLane: { texture: 'pitLane', surface: kerb, metres: 7, across: 'stretched', mottling: 0.05 },
  apron: { texture: 'apron', surface: kerb, metres: 8, across: 'stretched', mottling: 0.08 },
  gravel: { texture: 'gravel', surface: dirt, metres: 6, mottling: 0.1 },
  asphalt: { texture: 'asphalt', surface: kerb, metres: 4, mottling: 0.08 },
  pavement: { texture: 'pavement', surface: kerb, metres: 3, across: 'tiled', mottling: 0.1 },
  shoulder: { texture: 'shoulder', surface: dirt, metres: 6, across: 'stretched', mottling: 0.12 },
  bank: {
    texture: 'shoulder',
    surface: smoothGrass,
    metres: 16,
    across: 'stretched',
    cropped: 0.3,
    mottling: 0.2,
  },
  dirt: { texture: 'dirt', surface: dirt, metres: 6, mottling: 0.15 },
  lawn: { texture: 'runOff', surface: grass, metres: 16, across: 'tiled', mottling: 0.12 },
  rough: { texture: 'rough', surface: smoothGrass, metres: 6, mottling: 0.28 },
  terrain: { texture: 'terrain', surface: grass, metres: 24, mottling: 0.28 },
  rock: { texture: 'rock', surface: grass, metres: 28, mottling: 0.3 },
  masonry: { texture: 'stone', surface: grass, metres: 4, mottling: 0 },
  forest: { texture: 'forest', surface: grass, metres: 48, mottling: 0.3 },
  water: { texture: 'water', surface: water, metres: 30, mottling: 0.1 },
} satisfies Record<string, GroundMaterial>;

export type MaterialName = keyof typeof materials;

/** What the ground can be made of. Where two overlap, the earlier shows. */
export const groundMaterials: Record<MaterialName, GroundMaterial> = materials;
export const MATERIAL_NAMES = Object.keys(materials) as MaterialName[];
