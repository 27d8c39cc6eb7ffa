import type { Vec2, Vec3 } from '../../geometry/vector.ts';
import type { Image } from '../../media/image.ts';
import type { OutlineFields } from '../project/schema.ts';
import type { Section } from '../project/section-schema.ts';
import type { TextureRole } from '../themes/textures.ts';
import type { CentrePoint } from '../track-scene.ts';

/** Each end is metres from the start line, or a place in the outline's frame after any resizing. */
export interface StretchSettings extends Pick<Section, 'side'> {
  from: number | Vec2;
  to: number | Vec2;
}

export type SectionSettings = Omit<Section, keyof StretchSettings> & StretchSettings;

/** What the project's own scenery, which is added later, will take. */
export interface Reservation {
  /** Of triangles or of vertices. */
  count: number;
  plots(centreline: CentrePoint[], shift: Vec3): Vec3[][];
  /** Those of signs, obstacles, solids and cameras, which a pit lane would swallow. */
  smallPlots?: Reservation['plots'];
}

/** Left out, these are up to the style. */
type StyleOverrides = 'runOff' | 'walls';

/** A project's fields with their defaults filled in, and its pictures read. */
export interface OutlineSettings
  extends
    Required<Omit<OutlineFields, StyleOverrides | 'sections' | 'pitLane' | 'measuredOn'>>,
    Pick<OutlineFields, StyleOverrides> {
  title: string;
  /** The side of the road that a real circuit's pits are on. */
  pitSide?: -1 | 1;
  /** A map's, which are laid over the sections. */
  mappedTunnels?: SectionSettings[];
  /** Where a stage finishes, and whether a one-lap race ends there. */
  finish?: { place: Vec2; endsRace: boolean };
  reserved?: Reservation;
  sections: SectionSettings[];
  pitLane: boolean | StretchSettings;
  textures: Partial<Record<TextureRole | 'sky', Image>>;
  /** By the paths that sections give. */
  adverts: Map<string, Image>;
}
