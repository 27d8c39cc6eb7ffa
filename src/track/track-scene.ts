import type { Vec2, Vec3 } from '../geometry/vector.ts';
import type { Image, Transparency } from '../media/image.ts';
import type { Mesh } from '../mesh/mesh.ts';

/**
 * A track before it is compiled. Every kind of input becomes one of these. All is in the game's frame,
 * and already moved near the origin.
 */
export interface TrackScene {
  /** As shown to people. */
  title: string;
  ground: GroundMesh;
  visuals: Visual[];
  billboards: Billboard[];
  solids: SolidShape[];
  signs: Sign[];
  obstacles: Obstacle[];
  /** A closed loop in driving order, a few metres between points, from the start line; not repeated. */
  centreline: CentrePoint[];
  /** Where on the centre line a stage finishes, and whether a one-lap race ends there. */
  finish?: { position: Vec3; endsRace: boolean };
  /** More are placed round the lap, wherever none of these is near. */
  cameras: Camera[];
  /** By member name, as in `pdroad.tex`. */
  textures: Map<string, TrackTexture>;
  /** A strip that covers 90 degrees and joins itself at the sides. */
  sky: Image;
  ai: AiSettings;
}

/** What cars stand on: triangles of either winding that do not overlap in plan view. */
export interface GroundMesh {
  /** Nine numbers for each triangle. */
  corners: Float32Array;
  surfaces: Int16Array;
}

/** Triangles of one texture, in any number: the compiler cuts and joins them to suit the game. */
export interface Visual extends Mesh {
  /** A key of `textures`, or empty for none. */
  texture: string;
  /** The colours are final. Otherwise the compiler bakes sunlight into them. */
  isLit?: boolean;
}

/** Turns to face the camera. Its vertices are relative to `position`, with the visible side toward +z. */
export interface Billboard {
  position: Vec3;
  /** Turns about the vertical only. */
  isUpright: boolean;
  visuals: Visual[];
}

export type SolidShape =
  | {
      kind: 'box';
      centre: Vec3;
      /** Unit right, up and forward directions. A wall runs along forward. */
      axes: [Vec3, Vec3, Vec3];
      halfExtents: Vec3;
      /** Where the next box of a wall carries on, so that cars do not snag on the joint. */
      openFront?: boolean;
      openBack?: boolean;
    }
  | { kind: 'sphere'; centre: Vec3; radius: number }
  /** A capsule round the segment between two points. */
  | { kind: 'tube'; from: Vec3; to: Vec3; radius: number };

/** A post that cars can knock over. Its vertices are upright, and relative to `foot`. */
export interface Sign {
  foot: Vec3;
  height: number;
  radius: number;
  visuals: Visual[];
}

/** A loose body, which the game drops onto the ground. Its vertices are relative to its own origin. */
export interface Obstacle {
  shape: 'ball' | 'cube' | 'prism';
  /** The member name of its mesh, as in `pdcone.mod`. Obstacles that share a name share the first one's mesh. */
  model: string;
  visuals: Visual[];
  position: Vec2;
  yawDegrees: number;
  massKilograms: number;
}

export interface CentrePoint {
  /** The middle of the road. */
  position: Vec3;
  /** Of the road, edge to edge. */
  width: number;
}

export interface Camera {
  position: Vec3;
  /** A fixed camera looks this way; without it the camera follows the car. */
  direction?: Vec3;
}

export interface TrackTexture {
  /** Any size; it is resized to suit the game. */
  image: Image;
  /** Chosen from the picture when absent. */
  transparency?: Transparency;
  clampU?: boolean;
  clampV?: boolean;
}

export interface AiSettings {
  /** Multiplies the target speeds; 1 when absent. */
  pace?: number;
  /** The author's own racing line, as a closed loop in plan view. */
  line?: Vec2[];
}
