import type { Image } from '../../media/image.ts';
import type { TextureRole } from '../themes/textures.ts';
import type { ThemeName } from '../themes/themes.ts';

export const WALL_CHOICES = ['all', 'corners', 'outside', 'none'] as const;
export const RUN_OFF_METRES = { least: 3, most: 40 } as const;
export const STEEPEST_BANK_DEGREES = 35;

/** How an outline is dressed. docs/track-project.md explains each. */
export interface OutlineSettings {
  title: string;
  reverse: boolean;
  /** Metres from the outline's first point in the outline's own direction, or a place in its frame. */
  start: number | [east: number, north: number] | 'auto';
  /** The degrees that corners lean in by. */
  banking: number | 'auto';
  runOff: number;
  walls: (typeof WALL_CHOICES)[number];
  kerbs: boolean;
  /** Multiplies the theme's number of trees. */
  trees: number;
  buildings: boolean;
  brakingBoards: boolean;
  theme: ThemeName;
  textures: Partial<Record<TextureRole | 'sky', Image>>;
}

export const defaultSettings = {
  reverse: false,
  start: 'auto',
  banking: 'auto',
  runOff: 10,
  walls: 'all',
  kerbs: true,
  trees: 1,
  buildings: true,
  brakingBoards: true,
  theme: 'parkland',
  textures: {},
} as const satisfies Omit<OutlineSettings, 'title'>;
