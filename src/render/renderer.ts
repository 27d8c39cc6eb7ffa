import type { Mesh } from '../mesh/mesh.ts';
import { PaddockError } from '../base/error.ts';
import { enforceLimit } from '../base/limits.ts';
import type { Image } from '../media/image.ts';
import { type Transform, inverse } from '../mesh/transform.ts';
import { type Camera, cameraAxes, halfViewSlope } from '../geometry/camera.ts';
import { CORNER_SIZE, DEPTH, RED, U, V, WEIGHT, X, Y } from './faces.ts';
import type { Paint } from './paint.ts';
import { Raster } from './raster.ts';

/** Triangles of one paint, in the world. Only their front sides are drawn. */
export interface DrawCall extends Omit<Mesh, 'colours'> {
  /** As a mesh's, but lighting may take them past 255. */
  colours?: Uint8Array | Float32Array;
  paint: Paint;
}

export interface PictureSize {
  width: number;
  height: number;
}

const NEAREST_METRES = 0.05;
/** A view without perspective sorts what lies within this distance. */
const FLAT_REACH_METRES = 5000;

/** The sides of the view that a corner lies beyond. */
const Beyond = { near: 1, left: 2, right: 4, top: 8, bottom: 16 } as const;

/** A picture being drawn from one camera. */
export class Renderer {
  private readonly raster: Raster;
  private readonly toCamera: Transform;
  private readonly isFlat: boolean;
  /** Samples for each metre: at a distance of 1 m, or everywhere when flat. */
  private readonly zoom: number;
  /** Room for the up to four corners of a face that the near plane cuts. */
  private readonly cut = new Float64Array(4 * CORNER_SIZE);

  /** `background` is a pixel word. */
  constructor(camera: Camera, { width, height }: PictureSize, background: number) {
    if (![width, height].every((value) => Number.isInteger(value) && value > 0)) {
      throw new PaddockError(`A picture cannot be ${width} x ${height} pixels.`, { code: 'image/bad-size' });
    }
    enforceLimit('imagePixels', 4 * width * height);
    this.raster = new Raster(width, height, background);
    this.toCamera = inverse({ position: camera.position, axes: cameraAxes(camera) });
    this.isFlat = camera.flatMetres !== undefined;
    this.zoom = this.raster.height / (camera.flatMetres ?? 2 * halfViewSlope(camera));
  }

  /** Makes all that is drawn so far a backdrop, which anything covers. */
  forgetDepths(): void {
    this.raster.depths.fill(0);
  }

  /** As in the game, blended surfaces come last and nothing is sorted by depth. */
  draw(surfaces: readonly DrawCall[]): void {
    for (const surface of surfaces) if (surface.paint.transparency !== 'alpha') this.drawSurface(surface);
    for (const surface of surfaces) if (surface.paint.transparency === 'alpha') this.drawSurface(surface);
  }

  private drawSurface(surface: DrawCall): void {
    const { indices, paint } = surface;
    const seen = this.cornersFromCamera(surface);
    const projected = seen.slice();
    const beyond = new Uint8Array(seen.length / CORNER_SIZE);
    for (let vertex = 0; vertex < beyond.length; vertex++)
      beyond[vertex] = this.project(projected, vertex * CORNER_SIZE);
    for (let at = 0; at < indices.length; at += 3) {
      const a = indices[at];
      const b = indices[at + 1];
      const c = indices[at + 2];
      if (beyond[a] & beyond[b] & beyond[c]) continue;
      if ((beyond[a] | beyond[b] | beyond[c]) & Beyond.near) this.drawCut(seen, [a, b, c], paint);
      else this.raster.fillTriangle(projected, a * CORNER_SIZE, b * CORNER_SIZE, c * CORNER_SIZE, paint);
    }
  }

  /** Each vertex as a corner, with X, Y and DEPTH in metres right of, above and ahead of the camera. */
  private cornersFromCamera({ positions, uvs, colours }: DrawCall): Float64Array {
    const { position, axes } = this.toCamera;
    const [x, y, z] = axes;
    const corners = new Float64Array((positions.length / 3) * CORNER_SIZE);
    for (let vertex = 0, from = 0, to = 0; to < corners.length; vertex++, from += 3, to += CORNER_SIZE) {
      for (let axis = 0; axis < 3; axis++) {
        corners[to + axis] =
          position[axis] +
          positions[from] * x[axis] +
          positions[from + 1] * y[axis] +
          positions[from + 2] * z[axis];
      }
      corners[to + WEIGHT] = 1;
      corners[to + U] = uvs ? uvs[2 * vertex] : 0;
      corners[to + V] = uvs ? uvs[2 * vertex + 1] : 0;
      for (let channel = 0; channel < 4; channel++)
        corners[to + RED + channel] = colours ? colours[4 * vertex + channel] : 255;
    }
    return corners;
  }

  /** Projects a corner in place, and says which sides of the view it lies beyond. */
  private project(corners: Float64Array, at: number): number {
    const { width, height } = this.raster;
    const ahead = corners[at + DEPTH];
    if (ahead < NEAREST_METRES) return Beyond.near;
    const weight = this.isFlat ? 1 : 1 / ahead;
    const x = (corners[at + X] = (width - 1) / 2 + corners[at + X] * weight * this.zoom);
    const y = (corners[at + Y] = (height - 1) / 2 - corners[at + Y] * weight * this.zoom);
    corners[at + DEPTH] = this.isFlat ? Math.max(0, FLAT_REACH_METRES - ahead) : weight;
    for (let i = WEIGHT; i < CORNER_SIZE; i++) corners[at + i] *= weight;
    return (
      (x < 0 ? Beyond.left : x > width ? Beyond.right : 0) |
      (y < 0 ? Beyond.top : y > height ? Beyond.bottom : 0)
    );
  }

  /** Draws the part of a face that lies ahead of the near plane. */
  private drawCut(seen: Float64Array, vertices: number[], paint: Paint): void {
    const { cut } = this;
    let end = 0;
    vertices.forEach((vertex, index) => {
      const [from, to] = [vertex * CORNER_SIZE, vertices[(index + 1) % 3] * CORNER_SIZE];
      const [fromLead, toLead] = [seen[from + DEPTH] - NEAREST_METRES, seen[to + DEPTH] - NEAREST_METRES];
      const shares = [
        ...(fromLead >= 0 ? [0] : []),
        ...(fromLead >= 0 !== toLead >= 0 ? [fromLead / (fromLead - toLead)] : []),
      ];
      for (const share of shares) {
        for (let i = 0; i < CORNER_SIZE; i++)
          cut[end + i] = seen[from + i] + share * (seen[to + i] - seen[from + i]);
        cut[end + DEPTH] = Math.max(NEAREST_METRES, cut[end + DEPTH]);
        this.project(cut, end);
        end += CORNER_SIZE;
      }
    });
    for (let last = 2 * CORNER_SIZE; last < end; last += CORNER_SIZE) {
      this.raster.fillTriangle(cut, 0, last - CORNER_SIZE, last, paint);
    }
  }

  toImage(): Image {
    return this.raster.toImage();
  }
}
