import type { Vec3 } from '../../geometry/vector.ts';
import type { Footprints } from '../scenery/footprints.ts';
import type { Visuals } from '../scenery/visuals.ts';
import type { Theme } from '../themes/themes.ts';
import type { SolidShape, TrackTexture } from '../track-scene.ts';
import type { Ground } from './ground.ts';
import type { Land } from './land.ts';
import type { Roadway, Side } from './roadway.ts';
import type { OutlineSettings, SectionSettings } from './settings.ts';
import type { Style } from './styles.ts';
import type { CrossSection } from './verges.ts';

/** Scenery that is built only if the game's budget allows. */
export interface OptionalScenery {
  /** Metres from the road. The furthest goes first. */
  distance: number;
  build(): void;
}

/** A track with its ground laid, on which barriers, buildings and trees are put up in turn. */
export interface Site {
  settings: OutlineSettings;
  style: Style;
  theme: Theme;
  road: Roadway;
  verges: CrossSection;
  ground: Ground;
  visuals: Visuals;
  solids: SolidShape[];
  /** Land that is taken. */
  footprints: Footprints;
  /** The part of it that the project's own scenery takes. */
  ownPlots: Vec3[][];
  optional: OptionalScenery[];
  /** Barriers keep cars from all scenery, which then need not be solid. */
  isEnclosed: boolean;
}

/** A real place round the road. */
export interface Surroundings {
  tunnels: SectionSettings[];
  pitSide(road: Roadway): Side | undefined;
  land(road: Roadway, verges: CrossSection, usual: Land, theme: Theme): Land;
  /** In place of the style's stands, town and trees. */
  build(site: Site): void;
  /** Those of its own, by member name. */
  textures: Map<string, TrackTexture>;
}
