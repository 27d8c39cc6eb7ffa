// What stands between each place and a light, as the height of the highest face along each of its rays.
import { sumBy } from '../../base/collections.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { Image } from '../../media/image.ts';
import type { Mesh } from '../../mesh/mesh.ts';

export interface Caster extends Mesh {
  /** Light passes where this picture is transparent. */
  cutOut?: Image;
}

const FINEST_CELL_METRES = 1.1;
/** Cells grow when there is more shadow than this many would hold, so that a big track takes no longer. */
const MOST_CELLS = 400_000;
const TILE_BITS = 4;
const TILE_SIDE = 1 << TILE_BITS;
const MOST_TILES_ACROSS = 1024;
/** A face nearer than this above a place is too low to shade it, or is the place's own. */
const BIAS_METRES = 0.45;

export class ShadowMap {
  readonly cellMetres: number;
  /** How far a ray moves east and north for each metre that it climbs. */
  readonly #east: number;
  readonly #north: number;
  readonly #west: number;
  readonly #south: number;
  #columns = 0;
  #rows = 0;
  /** For each tile, where its cells begin in `#heights`. Those with no shadow share the first. */
  readonly #tiles: Int32Array;
  #heights = new Float32Array(TILE_SIDE ** 2).fill(-Infinity);
  #used = TILE_SIDE ** 2;

  /** Only faces that are turned from the light cast shadows: every solid has some, and most ground has none. */
  constructor(casters: readonly Caster[], toLight: Vec3) {
    [this.#east, this.#north] = [toLight[0] / toLight[1], toLight[2] / toLight[1]];
    const projected = casters.map((caster) => this.#projected(caster));
    const area = sumBy(projected, (each) => each.area);
    const box = Float64Array.of(Infinity, Infinity, -Infinity, -Infinity);
    for (const { places, faces } of projected) growBox(box, places, faces);
    const sizes = [box[2] - box[0], box[3] - box[1]].map((metres) => Math.max(0, metres));
    this.cellMetres = Math.max(
      FINEST_CELL_METRES,
      Math.sqrt(area / MOST_CELLS),
      Math.max(...sizes) / (MOST_TILES_ACROSS * TILE_SIDE),
    );
    if (area > 0)
      [this.#columns, this.#rows] = sizes.map((metres) => ((metres / this.cellMetres + 4) >> TILE_BITS) + 1);
    this.#west = box[0] - 2 * this.cellMetres;
    this.#south = box[1] - 2 * this.cellMetres;
    this.#tiles = new Int32Array(this.#columns * this.#rows);
    projected.forEach(({ places, faces }, k) => {
      this.#toCells(places);
      for (let i = 0; i < faces.length; i += 3)
        this.#draw(casters[k], places, faces[i], faces[i + 1], faces[i + 2]);
    });
  }

  #toCells(places: Float64Array): void {
    for (let i = 0; i < places.length; i++)
      places[i] = (places[i] - (i & 1 ? this.#south : this.#west)) / this.cellMetres;
  }

  /** Where the ray through each vertex is at height 0, and the faces that are turned from the light. */
  #projected({ positions, indices }: Caster) {
    const places = new Float64Array((2 * positions.length) / 3);
    for (let i = 0, k = 0; i < positions.length; i += 3) {
      places[k++] = positions[i] - positions[i + 1] * this.#east;
      places[k++] = positions[i + 2] - positions[i + 1] * this.#north;
    }
    const faces: number[] = [];
    let area = 0;
    for (let i = 0; i < indices.length; i += 3) {
      const twice = twiceArea(places, indices[i], indices[i + 1], indices[i + 2]);
      if (!(twice > 0.05)) continue;
      area += twice / 2;
      faces.push(indices[i], indices[i + 1], indices[i + 2]);
    }
    return { places, faces, area };
  }

  #draw({ positions, uvs, cutOut }: Caster, places: Float64Array, a: number, b: number, c: number): void {
    const ax = places[2 * a];
    const az = places[2 * a + 1];
    const bx = places[2 * b] - ax;
    const bz = places[2 * b + 1] - az;
    const cx = places[2 * c] - ax;
    const cz = places[2 * c + 1] - az;
    const scale = 1 / (bx * cz - bz * cx);
    const west = Math.ceil(ax + Math.min(0, bx, cx)) | 0;
    const east = (ax + Math.max(0, bx, cx)) | 0;
    const north = (az + Math.max(0, bz, cz)) | 0;
    for (let row = Math.ceil(az + Math.min(0, bz, cz)) | 0; row <= north; row++) {
      for (let column = west, hasEntered = false; column <= east; column++) {
        const toB = ((column - ax) * cz - (row - az) * cx) * scale;
        const toC = ((row - az) * bx - (column - ax) * bz) * scale;
        const toA = 1 - toB - toC;
        if (toA < 0 || toB < 0 || toC < 0) {
          if (hasEntered) break;
          continue;
        }
        hasEntered = true;
        if (cutOut && uvs) {
          const u = toA * uvs[2 * a] + toB * uvs[2 * b] + toC * uvs[2 * c];
          const v = toA * uvs[2 * a + 1] + toB * uvs[2 * b + 1] + toC * uvs[2 * c + 1];
          if (isClearAt(cutOut, u, v)) continue;
        }
        this.#raise(
          column,
          row,
          toA * positions[3 * a + 1] + toB * positions[3 * b + 1] + toC * positions[3 * c + 1],
        );
      }
    }
  }

  #raise(column: number, row: number, height: number): void {
    const tile = (row >> TILE_BITS) * this.#columns + (column >> TILE_BITS);
    if (this.#tiles[tile] === 0) {
      if (this.#used === this.#heights.length) {
        const grown = new Float32Array(2 * this.#used).fill(-Infinity, this.#used);
        grown.set(this.#heights);
        this.#heights = grown;
      }
      this.#tiles[tile] = this.#used;
      this.#used += TILE_SIDE ** 2;
    }
    const cell = this.#cellAt(column, row);
    if (height > this.#heights[cell]) this.#heights[cell] = height;
  }

  #cellAt(column: number, row: number): number {
    const first = this.#tiles[(row >> TILE_BITS) * this.#columns + (column >> TILE_BITS)];
    return first + ((row & (TILE_SIDE - 1)) << TILE_BITS) + (column & (TILE_SIDE - 1));
  }

  /** From 0 in the light to 1 in shadow, with soft edges. */
  shadeAt(x: number, y: number, z: number): number {
    const across = (x - y * this.#east - this.#west) / this.cellMetres;
    const along = (z - y * this.#north - this.#south) / this.cellMetres;
    const isOnMap =
      across >= 0 &&
      along >= 0 &&
      across < this.#columns * TILE_SIDE - 1 &&
      along < this.#rows * TILE_SIDE - 1;
    if (!isOnMap) return 0;
    let shade = 0;
    for (let corner = 0; corner < 4; corner++) {
      const column = (across | 0) + (corner & 1);
      const row = (along | 0) + (corner >> 1);
      if (this.#heights[this.#cellAt(column, row)] > y + BIAS_METRES)
        shade += (1 - Math.abs(across - column)) * (1 - Math.abs(along - row));
    }
    return shade;
  }
}

/** Widens west, south, east and north to hold these vertices. */
function growBox(box: Float64Array, places: Float64Array, vertices: readonly number[]): void {
  for (let i = 0; i < 2 * vertices.length; i++) {
    const axis = i & 1;
    const place = places[2 * vertices[i >> 1] + axis];
    box[axis] = Math.min(box[axis], place);
    box[2 + axis] = Math.max(box[2 + axis], place);
  }
}

/** Positive for a face that is turned from the light. */
const twiceArea = (places: Float64Array, a: number, b: number, c: number) =>
  (places[2 * b] - places[2 * a]) * (places[2 * c + 1] - places[2 * a + 1]) -
  (places[2 * b + 1] - places[2 * a + 1]) * (places[2 * c] - places[2 * a]);

function isClearAt({ width, height, data }: Image, u: number, v: number): boolean {
  const pixel = (((v - Math.floor(v)) * height) | 0) * width + (((u - Math.floor(u)) * width) | 0);
  return data[4 * pixel + 3] < 128;
}
