import type { Vec3 } from '../geometry/vector.ts';
import type { Mesh } from './mesh.ts';

/** Every vertex of one mesh must have the same attributes. */
export interface Vertex {
  position: Readonly<Vec3>;
  normal?: Readonly<Vec3>;
  uv?: readonly number[];
  /** Red, green, blue and perhaps alpha, from 0 to 255. */
  colour?: readonly [number, number, number, number?] | readonly number[];
}

/** Collects vertices and faces into a mesh. */
export class MeshBuilder {
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #uvs: number[] = [];
  readonly #colours: number[] = [];
  readonly #indices: number[] = [];

  get vertexCount(): number {
    return this.#positions.length / 3;
  }

  get faceCount(): number {
    return this.#indices.length / 3;
  }

  /** Returns its index. */
  addVertex({ position, normal, uv, colour }: Vertex): number {
    if (normal) this.#normals.push(normal[0], normal[1], normal[2]);
    if (uv) this.#uvs.push(uv[0], uv[1]);
    if (colour) this.#colours.push(colour[0], colour[1], colour[2], colour[3] ?? 255);
    return this.#positions.push(position[0], position[1], position[2]) / 3 - 1;
  }

  /** A triangle or a convex polygon, as a fan from its first corner. */
  addFace(...corners: number[]): void {
    for (let at = 2; at < corners.length; at++) this.#indices.push(corners[0], corners[at - 1], corners[at]);
  }

  /** A face with vertices of its own. */
  addPolygon(vertices: readonly Vertex[]): void {
    this.addFace(...vertices.map((vertex) => this.addVertex(vertex)));
  }

  build(): Mesh {
    return {
      positions: new Float32Array(this.#positions),
      indices: new Uint32Array(this.#indices),
      ...(this.#normals.length > 0 && { normals: new Float32Array(this.#normals) }),
      ...(this.#uvs.length > 0 && { uvs: new Float32Array(this.#uvs) }),
      ...(this.#colours.length > 0 && {
        colours: new Uint8Array(new Uint8ClampedArray(this.#colours).buffer),
      }),
    };
  }
}
