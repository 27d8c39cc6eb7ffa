// What a worker hands to the page to draw: plain data, in the game's frame.
import type { Graphics, MeshNode } from '../../../formats/viper/graphics.ts';
import type { Bounds, Vec3 } from '../../../geometry/vector.ts';
import type { Material } from '../../../media/scene.ts';
import type { Transform } from '../../../mesh/transform.ts';
import type { Paint } from '../../../render/paint.ts';
import type { Mesh } from '../../../mesh/mesh.ts';

/** Triangles that are drawn in one go. Those with normals are lit; the others show their colours as they are. */
export interface Batch extends Mesh, Partial<Pick<Material, 'colour' | 'doubleSided'>> {
  paint: Paint;
  /** The name that a click on it gives. */
  texture?: string;
  isShiny?: boolean;
  /** For each vertex of a billboard: the x, y and z that it turns about, and its mode. */
  pivots?: Float32Array;
  /** The nodes that `indices` came from, in order, where the game's walk decides which are drawn. */
  runs?: { node: MeshNode; count: number }[];
  /** The middle of the wheel that it belongs to. */
  hub?: Vec3;
  /** Of a thing that cars can knock about: its `propName`, and where its positions have it. */
  prop?: Transform & { name: string };
}

/** A wobble goes by its id, and an obstacle by its place among those that have a mesh. */
export const propName = (kind: 'wobble' | 'obstacle', number: number) => `${kind} ${number}`;

/** Red, green and blue from 0 to 1. */
export type Rgb = readonly [number, number, number];

/** Something that the game knows of but does not draw. */
export interface Layer {
  name: string;
  /** Pairs of points, each pair a stroke, with a colour for each point. */
  strokes: { positions: Float32Array; colours: Float32Array };
  /** Laid over the ground. */
  sheets: Batch[];
  labels: { text: string; position: Vec3 }[];
  legend: { text: string; colour: Rgb }[];
}

export interface Display {
  batches: Batch[];
  layers: Layer[];
  /** What the first view frames. */
  bounds: Bounds;
  /** A place to travel over, rather than a thing to turn round. */
  isLand?: boolean;
  /** Its front is at -z, as a POD car's is. */
  facesSouth?: boolean;
  /** A track's tree, which says what the game draws from where. */
  graphics?: Graphics;
  /** Round the origin; it travels with the camera. */
  sky?: { batches: Batch[]; background: Rgb };
  /** The centre line, on the ground. */
  lap?: Vec3[];
  /** The driver's eye, in a cockpit. */
  eye?: Vec3;
  /** What else there is to see of a car. */
  car?: { levelsOfDetail: number; hasCockpit: boolean; hasWing: boolean; hasBrakeGlow: boolean };
}
