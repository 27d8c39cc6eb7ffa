import type { Box, Visuals } from '../scenery/visuals.ts';
import type { Theme } from '../themes/themes.ts';
import type { SolidShape } from '../track-scene.ts';
import type { Roadway } from './roadway.ts';
import type { Ground } from './ground.ts';
import type { OutlineSettings } from './settings.ts';
import type { Verges } from './verges.ts';

/** A track with its ground laid, on which barriers, buildings and trees are put up in turn. */
export interface Site {
  settings: OutlineSettings;
  theme: Theme;
  road: Roadway;
  verges: Verges;
  ground: Ground;
  visuals: Visuals;
  solids: SolidShape[];
  /** Where no tree may grow. */
  buildings: Box[];
}
