import { sumOver } from '../../base/collections.ts';
import { UP, type Vec3, faceNormal, moved, normalised } from '../../geometry/vector.ts';
import type { Colour } from '../../media/image.ts';
import { MeshBuilder } from '../../mesh/builder.ts';
import type { SolidShape, Visual } from '../track-scene.ts';

export type Box = Extract<SolidShape, { kind: 'box' }>;

/** Top left, top right, bottom right and bottom left, as seen from the side that shows. */
export type Quad = readonly [Vec3, Vec3, Vec3, Vec3];

export interface Finish {
  texture: string;
  /** The part of the texture: left, top, right and bottom. All of it when absent. */
  window?: readonly [number, number, number, number];
  colour?: Colour;
  /** Lit as if it faced this way, in place of the way it does. */
  normal?: Vec3;
}

export const WHITE: Colour = [255, 255, 255];

/** Collects faces into one visual for each texture. Every vertex needs a colour, a normal and a `uv`. */
export class Visuals {
  readonly #byTexture = new Map<string, MeshBuilder>();

  build(): Visual[] {
    return [...this.#byTexture].map(([texture, builder]) => ({ ...builder.build(), texture }));
  }

  /** Of triangles or of vertices, whichever there are more of. */
  get count(): number {
    const builders = [...this.#byTexture.values()];
    return Math.max(
      sumOver(builders, ({ faceCount }) => faceCount),
      sumOver(builders, ({ vertexCount }) => vertexCount),
    );
  }

  /** The mesh of a texture, to add to directly. */
  of(texture: string): MeshBuilder {
    const builder = this.#byTexture.get(texture) ?? new MeshBuilder();
    this.#byTexture.set(texture, builder);
    return builder;
  }

  addQuad(corners: Quad, { texture, window = [0, 0, 1, 1], colour = WHITE, normal }: Finish): void {
    const [left, top, right, bottom] = window;
    normal ??= normalised(faceNormal(corners[0], corners[2], corners[3]));
    this.of(texture).addPolygon(
      corners.map((position, i) => ({
        position,
        normal,
        colour,
        uv: [i % 3 ? right : left, i < 2 ? top : bottom],
      })),
    );
  }

  /** The game draws one side of a face, so a sheet needs two. Each reads from left to right. */
  addSheet(corners: Quad, finish: Finish): void {
    this.addQuad(corners, finish);
    this.addQuad([corners[1], corners[0], corners[3], corners[2]], finish);
  }

  /** Two-sided, with half the vertices of a sheet: the back shows the front's picture mirrored. */
  addCutOut(corners: Quad, finish: Finish): void {
    this.addQuad(corners, finish);
    const mesh = this.of(finish.texture);
    const first = mesh.vertexCount - 4;
    mesh.addFace(first, first + 2, first + 1);
    mesh.addFace(first, first + 3, first + 2);
  }

  /** `faces` gives some sides a finish of their own. The front is the side toward the box's forward axis. */
  addBox(box: Box, finish: Finish, faces: Partial<Record<keyof typeof boxFaces, Finish>> = {}): void {
    for (const [name, signs] of Object.entries(boxFaces)) {
      const [a, b, c, d] = signs.map((corner) => cornerOf(box, corner));
      this.addQuad([a, b, c, d], faces[name as keyof typeof boxFaces] ?? finish);
    }
  }
}

// prettier-ignore
const boxFaces = {
  back: [[-1, 1, -1], [1, 1, -1], [1, -1, -1], [-1, -1, -1]],
  front: [[1, 1, 1], [-1, 1, 1], [-1, -1, 1], [1, -1, 1]],
  left: [[-1, 1, 1], [-1, 1, -1], [-1, -1, -1], [-1, -1, 1]],
  right: [[1, 1, -1], [1, 1, 1], [1, -1, 1], [1, -1, -1]],
  top: [[-1, 1, 1], [1, 1, 1], [1, 1, -1], [-1, 1, -1]],
  bottom: [[-1, -1, -1], [1, -1, -1], [1, -1, 1], [-1, -1, 1]],
};

/** A place in a box, given from -1 to 1 along its right, up and forward axes. */
export function cornerOf({ centre, axes, halfExtents }: Box, shares: readonly number[]): Vec3 {
  return axes.reduce((place, axis, i) => moved(place, axis, shares[i] * halfExtents[i]), centre);
}

/** An upright box of a width, height and length, with the middle of its underside at `foot`. */
export function standingBox(foot: Vec3, forward: Vec3, [width, height, length]: Vec3): Box {
  return {
    kind: 'box',
    centre: moved(foot, UP, height / 2),
    axes: [[forward[2], 0, -forward[0]], UP, forward],
    halfExtents: [width / 2, height / 2, length / 2],
  };
}
