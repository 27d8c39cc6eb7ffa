import { sumBy } from '../../base/collections.ts';
import { UP, type Vec3, faceNormal, addScaled, normalised, rightOf } from '../../geometry/vector.ts';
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
const WHOLE_TEXTURE = [0, 0, 1, 1] as const;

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
      sumBy(builders, ({ faceCount }) => faceCount),
      sumBy(builders, ({ vertexCount }) => vertexCount),
    );
  }

  /** The mesh of a texture, to add to directly. */
  of(texture: string): MeshBuilder {
    let builder = this.#byTexture.get(texture);
    if (!builder) this.#byTexture.set(texture, (builder = new MeshBuilder()));
    return builder;
  }

  addQuad(corners: Quad, { texture, window = WHOLE_TEXTURE, colour = WHITE, normal }: Finish): void {
    normal ??= normalised(faceNormal(corners[0], corners[2], corners[3]));
    const mesh = this.of(texture);
    const first = mesh.vertexCount;
    for (let i = 0; i < 4; i++)
      mesh.addVertex({
        position: corners[i],
        uv: [window[i % 3 ? 2 : 0], window[i < 2 ? 1 : 3]],
        colour,
        normal,
      });
    mesh.addFace(first, first + 1, first + 2, first + 3);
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
    const corners = boxCorners.map((shares) => cornerOf(box, shares));
    for (const name of BOX_SIDES) {
      const at = boxFaces[name];
      this.addQuad([corners[at[0]], corners[at[1]], corners[at[2]], corners[at[3]]], faces[name] ?? finish);
    }
  }
}

/** Bits 0, 1 and 2 of a corner's number put it to the right, at the top and in front. */
const boxCorners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => [1, 2, 4].map((bit) => (corner & bit ? 1 : -1)));
const boxFaces = {
  back: [2, 3, 1, 0],
  front: [7, 6, 4, 5],
  left: [6, 2, 0, 4],
  right: [3, 7, 5, 1],
  top: [6, 7, 3, 2],
  bottom: [0, 1, 5, 4],
};
const BOX_SIDES = Object.keys(boxFaces) as (keyof typeof boxFaces)[];

/** A place in a box, given from -1 to 1 along its right, up and forward axes. */
export function cornerOf({ centre, axes, halfExtents }: Box, shares: readonly number[]): Vec3 {
  const across = addScaled(centre, axes[0], shares[0] * halfExtents[0]);
  return addScaled(
    addScaled(across, axes[1], shares[1] * halfExtents[1]),
    axes[2],
    shares[2] * halfExtents[2],
  );
}

/** An upright box of a width, height and length, with the middle of its underside at `foot`. */
export function standingBox(foot: Vec3, forward: Vec3, [width, height, length]: Vec3): Box {
  return {
    kind: 'box',
    centre: addScaled(foot, UP, height / 2),
    axes: [rightOf(forward), UP, forward],
    halfExtents: [width / 2, height / 2, length / 2],
  };
}
